import type { JSX } from "preact";
import type { Phase } from "../../api/status.ts";
import { Badge, type Tone } from "../ui/index.ts";
import { t } from "./texts.ts";

const tones: Record<Phase, Tone | undefined> = {
  draft: undefined,
  freezing: "warning",
  approving: "warning",
  scheduled: "info",
  open: "success",
  closed: "warning",
  finished: "info",
};

/** Where an election stands, in a word or two. */
export function PhaseBadge({ phase }: { phase: Phase }): JSX.Element {
  return <Badge tone={tones[phase]}>{t(`phase.${phase}`)}</Badge>;
}
