import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pathOf } from "../../../api/client.ts";
import { publicRoutes } from "../../../api/routes/public.ts";
import { formatBytes, formatTime } from "../../i18n/index.ts";
import { Results } from "../../results/results.tsx";
import {
  Button,
  Card,
  Checkbox,
  ErrorNotice,
  LinkButton,
  Notice,
  saveFile,
  useAction,
  useLoaded,
  Waiting,
} from "../../ui/index.ts";
import { ActionDialog } from "../action-dialog.tsx";
import { api } from "../api.ts";
import { fileName } from "../draft/election-file.tsx";
import { linkTo } from "../routing.ts";
import { t } from "../texts.ts";
import { TrusteeList } from "../trustee-list.tsx";
import type { SectionProps } from "../workspace.ts";
import { loadOutcome, type Outcome } from "./outcome.ts";
import { resultCsv } from "./result-csv.ts";
import { runOffQuestions } from "./run-off.ts";

/** The wait for the trustees' decryptions, then the result and what follows from it. */
export function ResultSection({ workspace }: SectionProps): JSX.Element {
  const { phase, trustees, threshold } = workspace.overview;
  if (phase === "finished") return <Finished workspace={workspace} />;
  if (phase !== "closed") return <Notice>{t("result.early")}</Notice>;
  const missing = threshold - trustees.filter(({ decrypted }) => decrypted).length;
  return (
    <Card level={3} title={t("decryption")}>
      {missing > 0 ? (
        <Notice live title={t("decryption.missing", { count: missing })}>
          {t("decryption.text")}
        </Notice>
      ) : (
        <Waiting>{t("decryption.counting")}</Waiting>
      )}
      <TrusteeList workspace={workspace} task="decrypt" />
    </Card>
  );
}

function Finished({ workspace }: SectionProps): JSX.Element {
  const { election, overview, changes } = workspace;
  const { value: outcome, error } = useLoaded(() => loadOutcome(election), [changes]);
  if (!outcome) return error ? <ErrorNotice error={error} /> : <Waiting />;
  const { manifest, result } = outcome;
  const { definition } = manifest;
  const saveCsv = (): void =>
    saveFile(fileName(definition.title, ".csv"), resultCsv(definition, result), "text/csv");
  return (
    <>
      <div class="row">
        <LinkButton kind="primary" icon="print" href={linkTo(election, "minutes")}>
          {t("minutes")}
        </LinkButton>
        <Button icon="download" onClick={saveCsv}>
          {t("result.csv")}
        </Button>
        <LinkButton icon="download" download="" href={pathOf(publicRoutes.getRecord, { election })}>
          {t("result.record", { size: formatBytes(overview.recordBytes) })}
        </LinkButton>
        <LinkButton icon="shield" newTab href={`/verify?election=${election}`}>
          {t("result.verify")}
        </LinkButton>
      </div>
      <Results definition={definition} result={result} level={3} />
      <RunOff workspace={workspace} outcome={outcome} />
      {manifest.credentials === "server" && <Erasure workspace={workspace} />}
    </>
  );
}

function RunOff({ workspace, outcome }: SectionProps & { outcome: Outcome }): JSX.Element | null {
  const { election, summary } = workspace;
  const { definition, credentials } = outcome.manifest;
  const questions = runOffQuestions(definition, outcome.result);
  const keepsVoters = credentials === "server" && summary.erasedAt === null;
  const draft = useAction(async () => {
    const { id } = await api.copyElection({ election });
    const title = t("runOff.name", { title: definition.title });
    const second = { ...definition, title, opensAt: undefined, closesAt: undefined, questions };
    await api.saveDraft({ election: id, body: { definition: second } });
    if (keepsVoters) await api.copyVoters({ election: id, body: { from: election } });
    location.hash = linkTo(id, "questions");
  });
  if (questions.length === 0) return null;
  return (
    <Card level={3} title={t("runOff")}>
      <p>
        {t("runOff.text", { count: questions.length })}{" "}
        {t(keepsVoters ? "runOff.sameVoters" : "runOff.newVoters")}
      </p>
      <ErrorNotice error={draft.error} />
      <Button icon="copy" busy={draft.busy} onClick={draft.run}>
        {t("runOff.draft")}
      </Button>
    </Card>
  );
}

function Erasure({ workspace }: SectionProps): JSX.Element {
  const { election, summary, zone, refresh } = workspace;
  const [asking, setAsking] = useState(false);
  const [understood, setUnderstood] = useState(false);
  const erase = async (): Promise<void> => {
    await api.erasePersonalData({ election });
    refresh();
  };
  return (
    <Card level={3} title={t("erase.title")}>
      {summary.erasedAt === null ? (
        <>
          <p>{t("erase.text")}</p>
          <Button kind="danger" icon="trash" onClick={() => setAsking(true)}>
            {t("erase")}
          </Button>
        </>
      ) : (
        <Notice tone="success" live title={t("erased")}>
          {formatTime(summary.erasedAt, zone)}
        </Notice>
      )}
      {asking && (
        <ActionDialog
          title={t("erase")}
          danger
          disabled={!understood}
          onConfirm={erase}
          onClose={() => setAsking(false)}
        >
          <p>{t("erase.text")}</p>
          <Checkbox label={t("erase.understood")} value={understood} onChange={setUnderstood} />
        </ActionDialog>
      )}
    </Card>
  );
}
