import type { ComponentType, JSX } from "preact";
import { useEffect } from "preact/hooks";
import {
  Button,
  ErrorNotice,
  Heading,
  Icon,
  LinkButton,
  Notice,
  UserText,
  Waiting,
} from "../ui/index.ts";
import { isDone, nextStep, type Step, steps } from "./checklist.ts";
import { Questions } from "./draft/questions.tsx";
import { Rules } from "./draft/rules.tsx";
import { SaveState, SaveTrouble } from "./draft/save-state.tsx";
import { Freeze } from "./freeze.tsx";
import { PhaseBadge } from "./phase-badge.tsx";
import { linkTo } from "./routing.ts";
import { Minutes } from "./running/minutes.tsx";
import { ResultSection } from "./running/result.tsx";
import { Voting } from "./running/voting.tsx";
import { t } from "./texts.ts";
import { Trustees } from "./trustees.tsx";
import { LetterSheets } from "./voters/letter-sheets.tsx";
import { Mail } from "./voters/mail.tsx";
import { Voters } from "./voters/voters.tsx";
import { type SectionProps, useWorkspace } from "./workspace.ts";

const sections: Record<Step, ComponentType<SectionProps>> = {
  questions: Questions,
  rules: Rules,
  voters: Voters,
  trustees: Trustees,
  freeze: Freeze,
  mail: Mail,
  voting: Voting,
  result: ResultSection,
};

/** One election: the checklist, beside the section of one step. */
export function ElectionScreen(props: { election: string; section?: string }): JSX.Element {
  const { election, section } = props;
  const { workspace, error } = useWorkspace(election, section);
  const next = workspace && nextStep(workspace.standing);
  // The address is pinned, so that finishing a step does not take the page from under the reader.
  useEffect(() => {
    if (next && !section) location.replace(linkTo(election, next));
  }, [next, section]);

  if (!workspace || !next) {
    return error ? (
      <>
        <Heading>{t("election.failed")}</Heading>
        <ErrorNotice error={error} />
        <Button onClick={() => location.reload()}>{t("retry")}</Button>
      </>
    ) : (
      <Waiting />
    );
  }
  if (section === "minutes") return <Minutes workspace={workspace} />;
  if (section === "letters") return <LetterSheets workspace={workspace} />;

  const { editor, overview } = workspace;
  const current = steps.find((step) => step === section) ?? next;
  const Section = sections[current];
  return (
    <>
      <div class="row spread">
        <div class="row election-name">
          <h1>
            <UserText>{editor.form.title.trim() || t("untitled")}</UserText>
          </h1>
          <PhaseBadge phase={overview.phase} />
        </div>
        {overview.phase === "draft" && <SaveState editor={editor} />}
      </div>
      <div class="workspace">
        <ChecklistNavigation workspace={workspace} current={current} next={next} />
        <div class="stack loose">
          <div class="stack tight">
            <Heading level={2} step={current}>
              {t(`step.${current}`)}
            </Heading>
            <p class="muted">{t(`step.${current}.text`)}</p>
          </div>
          {overview.readOnly && <Notice tone="warning">{t("election.readOnly")}</Notice>}
          <SaveTrouble editor={editor} />
          {!editor.saveError && <ErrorNotice error={error} title={t("election.stale")} />}
          <Section workspace={workspace} />
          {next !== current && (
            <LinkButton kind="primary" icon="next" href={linkTo(election, next)}>
              {t("next.link", { step: t(`step.${next}`) })}
            </LinkButton>
          )}
        </div>
      </div>
    </>
  );
}

function ChecklistNavigation(props: SectionProps & { current: Step; next: Step }): JSX.Element {
  const { election, standing } = props.workspace;
  return (
    <nav class="checklist no-print" aria-label={t("checklist")}>
      <ol>
        {steps.map((step, index) => {
          const done = isDone(step, standing);
          return (
            <li key={step}>
              <a
                href={linkTo(election, step)}
                class={done ? "done" : undefined}
                aria-current={step === props.current ? "page" : undefined}
              >
                <span class="step-mark" aria-hidden="true">
                  {done ? <Icon name="check" /> : index + 1}
                </span>
                <span>
                  {t(`step.${step}`)}{" "}
                  {done && <span class="visually-hidden">{t("checklist.done")}</span>}
                  {!done && step === props.next && (
                    <span class="next-mark">{t("checklist.next")}</span>
                  )}
                </span>
              </a>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
