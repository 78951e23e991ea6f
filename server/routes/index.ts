import type { allRoutes } from "../../api/routes/index.ts";
import type { Context } from "../context.ts";
import type { Handlers } from "../http/handler.ts";
import { operationHandlers } from "./operation.ts";

/** Sets up every part of the server, with its hooks and jobs, and gathers the handlers. */
export async function createHandlers(context: Context): Promise<Handlers<typeof allRoutes>> {
  await Promise.resolve();
  return {
    ...operationHandlers(context),
  };
}
