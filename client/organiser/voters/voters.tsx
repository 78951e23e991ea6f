import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../i18n/index.ts";
import {
  Button,
  Card,
  Disclosure,
  Notice,
  RadioGroup,
  Table,
  Time,
  UserText,
} from "../../ui/index.ts";
import { ActionDialog } from "../action-dialog.tsx";
import type { Credentials } from "../draft/saver.ts";
import { Figures } from "../figures.tsx";
import { t } from "../texts.ts";
import { currentWarnings, WarningList } from "../warning-list.tsx";
import type { SectionProps } from "../workspace.ts";
import { History } from "./history.tsx";
import { Registrar } from "./registrar.tsx";
import { VoterCopy } from "./voter-copy.tsx";
import { AddVoter } from "./voter-dialogs.tsx";
import { VoterImport } from "./voter-import.tsx";
import { VoterTable } from "./voter-table.tsx";

/** Who votes, and who makes their credentials. */
export function Voters({ workspace }: SectionProps): JSX.Element {
  const { overview, editor, summary, standing, zone } = workspace;
  const isDraft = overview.phase === "draft";
  return (
    <>
      {isDraft && <CredentialMaker workspace={workspace} />}
      {standing.voters > 0 && <Electorate workspace={workspace} />}
      {isDraft && (
        <WarningList
          warnings={currentWarnings(workspace).filter(({ step }) => step === "voters")}
        />
      )}
      {editor.credentials === "registrar" ? (
        <Registrar workspace={workspace} />
      ) : (
        <>
          {summary.erasedAt !== null && (
            <Notice title={t("erased")}>
              <Time value={summary.erasedAt} zone={zone} />
            </Notice>
          )}
          {summary.erasedAt === null && <VoterList workspace={workspace} />}
          <History workspace={workspace} />
        </>
      )}
    </>
  );
}

function CredentialMaker({ workspace }: SectionProps): JSX.Element {
  const { editor, standing } = workspace;
  const [asked, setAsked] = useState<Credentials>();
  const wouldDropRoll = editor.credentials === "registrar" && standing.voters > 0;
  return (
    <Card>
      <RadioGroup
        label={t("credentials")}
        value={editor.credentials}
        options={(["server", "registrar"] as const).map((value) => ({
          value,
          label: t(`credentials.${value}`),
          hint: t(`credentials.${value}.hint`),
        }))}
        onChange={wouldDropRoll ? setAsked : editor.setCredentials}
      />
      {asked && (
        <ActionDialog
          title={t("credentials.change")}
          danger
          onConfirm={() => editor.setCredentials(asked)}
          onClose={() => setAsked(undefined)}
        >
          <p>{t("registrar.replace.text")}</p>
        </ActionDialog>
      )}
    </Card>
  );
}

function Electorate({ workspace }: SectionProps): JSX.Element {
  const { checklist, standing, summary, editor } = workspace;
  const { electorate } = checklist;
  const weight = electorate.reduce((sum, category) => sum + category.weight, 0);
  const figures: [string, number][] = [[t("step.voters"), standing.voters]];
  if (weight !== standing.voters) figures.push([t("voters.weight"), weight]);
  if (editor.credentials === "server" && summary.erasedAt === null) {
    figures.push([t("voters.withoutEmail"), summary.withoutEmail]);
  }
  return (
    <Card>
      <Figures items={figures} />
      {electorate.some(({ name }) => name) && (
        <Disclosure
          summary={t("voters.categories", { count: electorate.length })}
          open={electorate.length <= 8 || undefined}
        >
          <Table
            caption={t("field.categories")}
            hideCaption
            rows={electorate}
            columns={[
              {
                header: t("voter.category"),
                cell: ({ name }) => <UserText>{name || t("voters.noCategory")}</UserText>,
              },
              {
                header: t("step.voters"),
                numeric: true,
                cell: ({ voters }) => formatNumber(voters),
              },
              {
                header: t("voter.weight"),
                numeric: true,
                cell: (category) => formatNumber(category.weight),
              },
            ]}
          />
        </Disclosure>
      )}
    </Card>
  );
}

function VoterList({ workspace }: SectionProps): JSX.Element {
  const { overview, summary } = workspace;
  const [replacing, setReplacing] = useState(false);
  const [dialog, setDialog] = useState<"add" | "copy">();
  const close = (): void => setDialog(undefined);
  const isDraft = overview.phase === "draft";
  const importing = isDraft && (replacing || summary.voters === 0);
  return (
    <>
      {importing && <VoterImport workspace={workspace} onDone={() => setReplacing(false)} />}
      {summary.voters > 0 && <VoterTable workspace={workspace} />}
      {isDraft && (
        <div class="row">
          <Button icon="plus" onClick={() => setDialog("add")}>
            {t("voter.add")}
          </Button>
          {summary.voters === 0 && (
            <Button icon="copy" onClick={() => setDialog("copy")}>
              {t("voters.copy")}
            </Button>
          )}
          {!importing && (
            <Button icon="upload" onClick={() => setReplacing(true)}>
              {t("voters.replace")}
            </Button>
          )}
        </div>
      )}
      {dialog === "add" && <AddVoter workspace={workspace} onClose={close} />}
      {dialog === "copy" && <VoterCopy workspace={workspace} onClose={close} />}
    </>
  );
}
