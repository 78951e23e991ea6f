import * as v from "valibot";
import type { Routes } from "../route.ts";
import { electionId } from "../values.ts";

/** Apart from the other routes for mail, so that voters' pages load nothing else. */
export const lostLinkRoutes = {
  requestLink: {
    method: "POST",
    path: "/link-requests",
    summary:
      "Ask for a voting link again, in one election or in all that are open. " +
      "The answer is the same whether or not the address is on a list",
    access: "public",
    body: v.strictObject({
      email: v.pipe(
        v.string(),
        v.trim(),
        v.maxLength(254),
        v.regex(/^[^\s\p{Cc}@]+@[^\s\p{Cc}@]+$/u, "Expected an e-mail address"),
      ),
      election: v.optional(electionId),
    }),
  },
} as const satisfies Routes;
