import type { allRoutes } from "../../api/routes/index.ts";
import type { Context } from "../context.ts";
import type { Handlers } from "../http/handler.ts";
import { openOffice } from "../office/index.ts";
import { startElectionJobs } from "../services/schedule.ts";
import { accountHandlers } from "./accounts.ts";
import { mailHandlers } from "./mail.ts";
import { demoHandlers } from "./demo.ts";
import { operationHandlers } from "./operation.ts";
import { organiserHandlers } from "./organiser.ts";
import { publicHandlers } from "./public.ts";
import { registrarHandlers } from "./registrar.ts";
import { trusteeHandlers } from "./trustee.ts";
import { voterHandlers } from "./voters.ts";

/** Sets up every part of the server, with its hooks and jobs, and gathers the handlers. */
export async function createHandlers(context: Context): Promise<Handlers<typeof allRoutes>> {
  await openOffice(context);
  startElectionJobs(context);
  return {
    ...publicHandlers(context),
    ...trusteeHandlers(context),
    ...organiserHandlers(context),
    ...accountHandlers(context),
    ...voterHandlers(context),
    ...mailHandlers(context),
    ...registrarHandlers(context),
    ...demoHandlers(context),
    ...operationHandlers(context),
  };
}
