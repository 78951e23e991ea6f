import { createClient } from "../../api/client.ts";
import { accountRoutes } from "../../api/routes/accounts.ts";
import { mailRoutes } from "../../api/routes/mail.ts";
import { organiserRoutes } from "../../api/routes/organiser.ts";
import { publicRoutes } from "../../api/routes/public.ts";
import { voterRoutes } from "../../api/routes/voters.ts";
import { codeOf } from "../i18n/index.ts";

const client = createClient({
  ...accountRoutes,
  ...mailRoutes,
  ...organiserRoutes,
  ...publicRoutes,
  ...voterRoutes,
});

/** Fires "expired" whenever the server finds that nobody is signed in. */
export const sessionEvents = new EventTarget();

type Call = (...values: unknown[]) => Promise<unknown>;

function watched(call: Call): Call {
  return async (...values) => {
    try {
      return await call(...values);
    } catch (error) {
      if (codeOf(error) === "not-signed-in") sessionEvents.dispatchEvent(new Event("expired"));
      throw error;
    }
  };
}

/** The API that scripts use too; here the session's cookie stands for the token. */
export const api = Object.fromEntries(
  Object.entries(client).map(([name, call]) => [name, watched(call as Call)]),
) as typeof client;
