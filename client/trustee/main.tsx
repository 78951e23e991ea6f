import { startPage } from "../ui/index.ts";
import { Application } from "./application.tsx";
import "./trustee.css";

// Another link opened in this tab changes only the fragment, and must not inherit a key.
addEventListener("hashchange", () => location.reload());
startPage(Application);
