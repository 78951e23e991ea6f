import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ErrorNotice, SelectField, useLoaded } from "../../ui/index.ts";
import { ActionDialog } from "../action-dialog.tsx";
import { api } from "../api.ts";
import { t } from "../texts.ts";
import type { SectionProps } from "../workspace.ts";

/** Gives a draft that has no voters those of another election. */
export function VoterCopy({
  workspace,
  onClose,
}: SectionProps & { onClose: () => void }): JSX.Element {
  const { election, editor, refresh } = workspace;
  const list = useLoaded(() => api.listElections(), []);
  const others = list.value?.elections.filter(({ id }) => id !== election) ?? [];
  const [chosen, setChosen] = useState<string>();
  const from = chosen ?? others.at(0)?.id ?? "";
  const copy = async (): Promise<void> => {
    await editor.flush();
    await api.copyVoters({ election, body: { from } });
    refresh();
  };
  return (
    <ActionDialog
      title={t("voters.copy")}
      action={t("voters.copy.take")}
      disabled={!from}
      onConfirm={copy}
      onClose={onClose}
    >
      <ErrorNotice error={list.error} />
      {list.value && !from ? (
        <p>{t("voters.copy.none")}</p>
      ) : (
        <SelectField
          label={t("voters.copy.from")}
          value={from}
          options={others.map(({ id, title }) => ({ value: id, label: title || t("untitled") }))}
          onChange={setChosen}
        />
      )}
    </ActionDialog>
  );
}
