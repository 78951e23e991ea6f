import { ApiError } from "../../api/error.ts";

/** How the server answers a call: "409 closed", or "accepted". */
export async function outcomeOf(call) {
  try {
    await call;
    return "accepted";
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return `${error.status} ${error.code}`;
  }
}
