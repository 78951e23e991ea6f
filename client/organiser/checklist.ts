// The organiser's steps, which of them are done, and which comes next.
import type { Problem } from "../../api/error.ts";
import { type Phase, phases } from "../../api/status.ts";

export const steps = [
  "questions",
  "rules",
  "voters",
  "trustees",
  "freeze",
  "mail",
  "voting",
  "result",
] as const;
export type Step = (typeof steps)[number];

/** What the checklist is worked out from. */
export interface Standing {
  phase: Phase;
  /** What is wrong with the draft, and whatever else stops freezing. */
  obstacles: readonly Problem[];
  /** Times are optional, so having looked at them settles them as well as a closing time does. */
  timesSettled: boolean;
  voters: number;

  keyMade: boolean;
  /** Whether the voters' links have gone out, or are somebody else's to send. */
  invited: boolean;
}

const ruleFields = [
  "opensAt",
  "closesAt",
  "timeZone",
  "curve",
  "layout",
  "teeth",
  "tables",
  "minimumBallots",
  "ballotsPerVoter",
];

/** The step at which a problem can be mended. */
export function stepOfProblem({ code, place }: Problem): Step {
  if (place?.question !== undefined) return "questions";
  if (ruleFields.includes(String(place?.field))) return "rules";
  if (/trustee|ceremony|threshold|key/.test(code)) return "trustees";
  return /voter|roll|weight|categor|registrar/.test(code) ? "voters" : "questions";
}

/** Whether the election has come this far. */
export function hasReached(phase: Phase, milestone: Phase): boolean {
  return phases.indexOf(phase) >= phases.indexOf(milestone);
}

/** Whether a step needs nothing more. */
export function isDone(step: Step, standing: Standing): boolean {
  const { phase, voters } = standing;
  if (step === "result") return phase === "finished";
  if (step === "voting") return hasReached(phase, "closed");
  if (step === "freeze") return hasReached(phase, "scheduled");
  if (step === "mail") {
    return hasReached(phase, "closed") || (hasReached(phase, "scheduled") && standing.invited);
  }
  if (phase !== "draft") return true;
  if (standing.obstacles.some((problem) => stepOfProblem(problem) === step)) return false;
  if (step === "voters") return voters > 0;
  if (step === "trustees") return standing.keyMade;
  return step === "questions" || standing.timesSettled || standing.keyMade;
}

/** The first step that is not done; in the end, the result. */
export function nextStep(standing: Standing): Step {
  return steps.find((step) => !isDone(step, standing)) ?? "result";
}
