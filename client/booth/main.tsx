import { startPage } from "../ui/index.ts";
import { VoterApplication } from "./application.tsx";

startPage(VoterApplication);
