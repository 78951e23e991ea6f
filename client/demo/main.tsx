import { startPage } from "../ui/index.ts";
import { DemoPage } from "./demo.tsx";

startPage(DemoPage);
