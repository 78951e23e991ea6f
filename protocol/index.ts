// `combvote/protocol`: what another booth or verifier needs.
import type { ByteSource } from "./record.ts";
import type { Report } from "./report.ts";
import { verifyRecord as verify, type VerifyOptions } from "./verifier.ts";

export type { Answer } from "./answers.ts";
export {
  auditBallot,
  type Ballot,
  invitedFingerprint,
  openVoter,
  type Published,
  type Voter,
} from "./client.ts";
export { Failure } from "./failure.ts";
export type { Manifest } from "./manifest.ts";
export type { Receipt } from "./receipt.ts";
export type { Result } from "./result.ts";
export type { Report };

/** Checks everything in a record, whole or in chunks, on the calling thread. */
export const verifyRecord: (
  source: ByteSource,
  options?: Omit<VerifyOptions, "checker">,
) => Promise<Report> = verify;
