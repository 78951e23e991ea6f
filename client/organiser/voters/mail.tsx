import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { pathOf } from "../../../api/client.ts";
import type { MailSettings } from "../../../api/routes/mail.ts";
import { voterRoutes } from "../../../api/routes/voters.ts";
import { formatTime, languageNames, voterLanguages } from "../../i18n/index.ts";
import {
  Button,
  Card,
  Checkbox,
  Disclosure,
  ErrorNotice,
  Form,
  LinkButton,
  Notice,
  SelectField,
  TextField,
  useAction,
  useLeaveWarning,
  UserText,
  Waiting,
} from "../../ui/index.ts";
import { ActionDialog } from "../action-dialog.tsx";
import { api } from "../api.ts";
import { Figures } from "../figures.tsx";
import { Pager, usePages } from "../pager.tsx";
import { linkTo } from "../routing.ts";
import { t } from "../texts.ts";
import type { SectionProps } from "../workspace.ts";
import { Registrar } from "./registrar.tsx";
import { VoterTable } from "./voter-table.tsx";

/** Getting each voter their link: by mail, by mail merge or on paper. */
export function Mail({ workspace }: SectionProps): JSX.Element {
  const { overview, editor, mail } = workspace;
  if (editor.credentials === "registrar") {
    return (
      <>
        <Notice>{t("mail.registrar")}</Notice>
        <Registrar workspace={workspace} />
      </>
    );
  }
  const { phase } = overview;
  if (phase === "closed" || phase === "finished") return <Notice>{t("mail.over")}</Notice>;
  const running = phase === "scheduled" || phase === "open";
  return (
    <>
      {mail.delivery === "outbox" && (
        <Notice tone="warning" title={t("outbox.title")}>
          {t("outbox.text")}
        </Notice>
      )}
      {mail.outage && (
        <Notice tone="danger" title={t("mail.outage")}>
          <p>{t("mail.outage.text")}</p>
          <p class="small" lang="en">
            {mail.outage}
          </p>
        </Notice>
      )}
      {running ? (
        <>
          <Sending workspace={workspace} />
          <OtherWays workspace={workspace} />
        </>
      ) : (
        <Notice>{t("mail.early")}</Notice>
      )}
      <Settings workspace={workspace} />
      {running && <VoterTable workspace={workspace} />}
    </>
  );
}

function Sending({ workspace }: SectionProps): JSX.Element {
  const { election, overview, mail, summary, zone, refresh } = workspace;
  const [reminding, setReminding] = useState(false);
  const [outboxOpenings, setOutboxOpenings] = useState(0);
  const { none, queued, retrying, sent, failed } = mail.voters;
  const unsent = Math.max(0, none - summary.withoutEmail);
  const invite = useAction(async () => {
    await api.sendInvitations({ election });
    refresh();
  });
  const remind = async (): Promise<void> => {
    await api.sendReminders({ election });
    refresh();
  };
  return (
    <Card level={3} title={t("mail.title")}>
      <Figures
        items={[
          [t(mail.delivery === "smtp" ? "mail.sent" : "mail.inOutbox"), sent],
          [t("mail.queued"), queued + retrying],
          [t("mail.failed"), failed],
          [t("mail.none"), none],
        ]}
      />
      {mail.queueing && <Waiting>{t("mail.queueing")}</Waiting>}
      {failed > 0 && <Notice tone="warning">{t("mail.failed.text", { count: failed })}</Notice>}
      <div class="row">
        <Button
          kind={unsent > 0 ? "primary" : "secondary"}
          icon="mail"
          busy={invite.busy}
          disabled={mail.queueing || unsent + failed === 0}
          onClick={invite.run}
        >
          {t("mail.invite")}
        </Button>
        <Button
          icon="clock"
          disabled={overview.phase !== "open"}
          onClick={() => setReminding(true)}
        >
          {t("mail.remind")}
        </Button>
      </div>
      <ErrorNotice error={invite.error} />
      {mail.remindedAt && (
        <p class="muted small" role="status">
          {t("mail.reminded", { time: formatTime(mail.remindedAt, zone) })}
        </p>
      )}
      {mail.delivery === "outbox" && (
        <Disclosure summary={t("outbox.read")} onOpen={() => setOutboxOpenings(outboxOpenings + 1)}>
          {outboxOpenings > 0 && <Outbox key={outboxOpenings} election={election} />}
        </Disclosure>
      )}
      {reminding && (
        <ActionDialog
          title={t("mail.remind")}
          onConfirm={remind}
          onClose={() => setReminding(false)}
        >
          <p>{t("mail.remind.text", { count: overview.voters - overview.ballots })}</p>
        </ActionDialog>
      )}
    </Card>
  );
}

function Outbox({ election }: { election: string }): JSX.Element {
  const { value, error, pager } = usePages((after) => api.listOutbox({ election, after }), []);
  if (!value) return error ? <ErrorNotice error={error} /> : <Waiting />;
  if (value.messages.length === 0) return <p class="muted">{t("nothingYet")}</p>;
  return (
    <>
      <ul class="plain">
        {value.messages.map((message) => (
          <li class="person">
            <Disclosure summary={message.to}>
              <Message {...message} />
            </Disclosure>
          </li>
        ))}
      </ul>
      <Pager {...pager} />
    </>
  );
}

function Message({ subject, text }: { subject: string; text: string }): JSX.Element {
  return (
    <div class="message stack tight">
      <strong class="user-text">
        <UserText>{subject}</UserText>
      </strong>
      <UserText block>{text}</UserText>
    </div>
  );
}

function OtherWays({ workspace }: SectionProps): JSX.Element {
  const { election, summary } = workspace;
  return (
    <Card level={3} title={t("paper")}>
      <p class="muted">{t("paper.text")}</p>
      {summary.withoutEmail > 0 && (
        <Notice>{t("paper.needed", { count: summary.withoutEmail })}</Notice>
      )}
      <div class="row">
        <LinkButton icon="print" href={linkTo(election, "letters")}>
          {t("letters")}
        </LinkButton>
        <LinkButton
          icon="download"
          download=""
          href={pathOf(voterRoutes.exportMailMerge, { election })}
        >
          {t("paper.merge")}
        </LinkButton>
      </div>
    </Card>
  );
}

function Settings({ workspace }: SectionProps): JSX.Element {
  const { election, overview, mail, refresh } = workspace;
  const [settings, setSettings] = useState(mail.settings);
  const [saved, setSaved] = useState(mail.settings);
  const save = useAction(async () => {
    await api.setMailSettings({ election, body: settings });
    setSaved(settings);
    refresh();
  });
  const change = (fields: Partial<MailSettings>): void => setSettings({ ...settings, ...fields });
  const unsaved = settings !== saved;
  useLeaveWarning(unsaved);
  // Going to another step must not lose a change. Safari ticks a box without giving it the focus.
  const saveRest = useRef<() => void>(undefined);
  saveRest.current = () => void (unsaved && save.run());
  useLayoutEffect(() => () => saveRest.current?.(), []);
  const saveOnLeaving = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    if (!(currentTarget as Node).contains(relatedTarget as Node | null)) saveRest.current?.();
  };
  return (
    <div onFocusOut={saveOnLeaving}>
      <Card level={3} title={t("mail.settings")}>
        <Form onSubmit={save.run}>
          <TextField
            label={t("mail.message")}
            hint={t("mail.message.hint")}
            rows={3}
            value={settings.message}
            onChange={(message) => change({ message })}
          />
          <SelectField
            label={t("mail.language")}
            hint={t("mail.language.hint")}
            value={settings.language ?? ""}
            options={[
              { value: "" as const, label: t("mail.language.same") },
              ...voterLanguages.map((value) => ({ value, label: languageNames[value] })),
            ]}
            onChange={(language) => change({ language: language || null })}
          />
          <div>
            {overview.logSize === 0 && (
              <Checkbox
                label={t("mail.automatic")}
                value={settings.invite}
                onChange={(invite) => change({ invite })}
              />
            )}
            <Checkbox
              label={t("mail.receipts")}
              hint={t("mail.receipts.hint")}
              value={settings.receipts}
              onChange={(receipts) => change({ receipts })}
            />
          </div>
          <ErrorNotice error={save.error} />
          <div class="row">
            <Button submit busy={save.busy} disabled={!unsaved}>
              {t("mail.save")}
            </Button>
            <span class="muted small" role="status">
              {!unsaved && t("mail.saved")}
            </span>
          </div>
        </Form>
        <Disclosure summary={t("mail.preview")}>
          <Message {...mail.preview} />
        </Disclosure>
      </Card>
    </div>
  );
}
