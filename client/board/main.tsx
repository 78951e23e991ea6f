import { startPage } from "../ui/index.ts";
import { BoardPage } from "./board-page.tsx";

startPage(BoardPage);
