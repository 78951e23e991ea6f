import { operationRoutes } from "./operation.ts";

/** Every route of the server. Pages import only the tables that they call. */
export const allRoutes = {
  ...operationRoutes,
};
