import { startPage } from "../ui/index.ts";
import { App } from "./app.tsx";
import "./organiser.css";

startPage(App);
