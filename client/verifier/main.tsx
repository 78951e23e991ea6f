import { startPage } from "../ui/index.ts";
import { VerifierPage } from "./verifier-page.tsx";

startPage(VerifierPage);
