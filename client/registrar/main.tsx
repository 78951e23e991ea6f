import { startPage } from "../ui/index.ts";
import { RegistrarPage } from "./registrar-page.tsx";

startPage(RegistrarPage);
