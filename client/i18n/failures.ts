import { lookUp } from "./catalogue.ts";

/** The code of a failure, whether it was thrown here or came from a worker or the server. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

/** The sentence under `failure.CODE` in any of the page's catalogues, if there is one. */
export function translateFailure(error: unknown): string | undefined {
  return lookUp(`failure.${codeOf(error)}`);
}
