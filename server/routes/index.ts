import type { allRoutes } from "../../api/routes/index.ts";
import type { Context } from "../context.ts";
import type { Handlers } from "../http/handler.ts";
import { startElectionJobs } from "../services/schedule.ts";
import { operationHandlers } from "./operation.ts";
import { organiserHandlers } from "./organiser.ts";
import { publicHandlers } from "./public.ts";
import { trusteeHandlers } from "./trustee.ts";

/** Sets up every part of the server, with its hooks and jobs, and gathers the handlers. */
export async function createHandlers(context: Context): Promise<Handlers<typeof allRoutes>> {
  await Promise.resolve();
  startElectionJobs(context);
  return {
    ...publicHandlers(context),
    ...trusteeHandlers(context),
    ...organiserHandlers(context),
    ...operationHandlers(context),
  };
}
