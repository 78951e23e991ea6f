import { useRef, useState } from "preact/hooks";
import type { Problem } from "../../api/error.ts";
import type { MailStatus } from "../../api/routes/mail.ts";
import type { Checklist, Overview } from "../../api/routes/organiser.ts";
import type { VoterSummary } from "../../api/routes/voters.ts";
import { useLoaded, usePolled } from "../ui/index.ts";
import { api } from "./api.ts";
import type { Standing } from "./checklist.ts";
import { type Editor, useEditor } from "./draft/editor.ts";
import { knownZone } from "./draft/times.ts";

/** All that the sections of one election show. */
export interface Workspace {
  election: string;
  overview: Overview;
  editor: Editor;
  checklist: Checklist;
  summary: VoterSummary;
  mail: MailStatus;
  standing: Standing;
  /** The zone in which times are shown. */
  zone: string;
  /** Counts the calls of `refresh`, for sections that load more. */
  changes: number;
  /** Loads everything again, after a change. */
  refresh: () => void;
}

export interface SectionProps {
  workspace: Workspace;
}

/** The editor knows the draft's own problems sooner than the server; these are the others. */
function obstaclesOf({ problems, storedProblems }: Editor, checklist: Checklist): Problem[] {
  const known = new Set([...problems, ...storedProblems].map(({ message }) => message));
  return [...problems, ...checklist.obstacles.filter(({ message }) => !known.has(message))];
}

/** Loads an election and keeps it current. */
export function useWorkspace(
  election: string,
  section?: string,
): { workspace?: Workspace; error?: unknown } {
  const [changes, setChanges] = useState(0);
  const timesSeen = useRef(false);
  timesSeen.current ||= section === "rules";
  const overview = usePolled(() => api.getOverview({ election }), [changes], 2000);
  const { phase, ceremony } = overview.value ?? {};
  const mail = usePolled(() => api.getMailStatus({ election }), [changes, phase], 4000);
  const { editor, error } = useEditor(election);
  const checklist = useLoaded(
    () => api.getChecklist({ election }),
    [changes, phase, ceremony?.step, editor?.revision, !overview.error],
  );
  const summary = useLoaded(() => api.getVoterSummary({ election }), [changes, !overview.error]);

  const failure = overview.error ?? error ?? checklist.error ?? summary.error ?? mail.error;
  if (!overview.value || !editor || !checklist.value || !summary.value || !mail.value) {
    return { error: failure };
  }
  const mailed = mail.value.voters;
  const standing: Standing = {
    phase: overview.value.phase,
    obstacles: obstaclesOf(editor, checklist.value),
    timesSettled: timesSeen.current || editor.form.closesAt !== undefined,
    voters: checklist.value.electorate.reduce((sum, { voters }) => sum + voters, 0),
    keyMade: ceremony?.step === "done",
    invited:
      overview.value.credentials === "registrar" ||
      overview.value.ballots > 0 ||
      (mail.value.delivery === "smtp" && mailed.queued + mailed.retrying + mailed.sent > 0),
  };
  const workspace: Workspace = {
    election,
    overview: overview.value,
    editor,
    checklist: checklist.value,
    summary: summary.value,
    mail: mail.value,
    standing,
    zone: knownZone(editor.form.timeZone),
    changes,
    refresh: () => setChanges((count) => count + 1),
  };
  return { workspace, error: failure };
}
