// `combvote/protocol`: what another booth or verifier needs.
export type { Answer } from "./answers.ts";
export { auditedFingerprint, rebuildAudited } from "./audit.ts";
export type { Definition, Option, Question } from "./definition.ts";
export { Failure, type FailureData, type Place } from "./failure.ts";
export type { Manifest } from "./manifest.ts";
export { readReceipt, type Receipt } from "./receipt.ts";
export type { Report } from "./report.ts";
export type { QuestionResult, Result } from "./result.ts";
export { verifyRecord } from "./verifier.ts";
