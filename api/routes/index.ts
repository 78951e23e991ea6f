import { operationRoutes } from "./operation.ts";
import { organiserRoutes } from "./organiser.ts";
import { publicRoutes } from "./public.ts";
import { trusteeRoutes } from "./trustee.ts";

/** Every route of the server. Pages import only the tables that they call. */
export const allRoutes = {
  ...publicRoutes,
  ...trusteeRoutes,
  ...organiserRoutes,
  ...operationRoutes,
};
