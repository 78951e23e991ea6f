import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedVoter } from "../../../api/routes/voters.ts";
import { isolate, NumberField, TextField } from "../../ui/index.ts";
import { ActionDialog } from "../action-dialog.tsx";
import { api } from "../api.ts";
import { t } from "../texts.ts";
import type { SectionProps } from "../workspace.ts";

interface DialogProps extends SectionProps {
  onClose: () => void;
}

/** The best that the list has to call a voter by. */
export function nameOf({ name, email, id }: ListedVoter): string {
  return name || email || id;
}

/** Adds one voter to a draft's list. */
export function AddVoter({ workspace, onClose }: DialogProps): JSX.Element {
  const [voter, setVoter] = useState({ name: "", email: "", id: "", category: "" });
  const [weight, setWeight] = useState<number | undefined>(1);
  const add = async (): Promise<void> => {
    await api.addVoter({ election: workspace.election, body: { ...voter, weight } });

    workspace.refresh();
  };
  const incomplete = !(voter.email || voter.id) || weight === undefined;
  return (
    <ActionDialog
      title={t("voter.add")}
      done={t("voter.added")}
      disabled={incomplete}
      onConfirm={add}
      onClose={onClose}
    >
      <p class="muted">{t("voter.add.text")}</p>
      {(["name", "email", "id", "category"] as const).map((field) => (
        <TextField
          label={t(`voter.${field}`)}
          type={field === "email" ? "email" : "text"}
          autocomplete="off"
          value={voter[field]}
          onChange={(text) => setVoter({ ...voter, [field]: text })}
        />
      ))}
      <NumberField label={t("voter.weight")} min={1} value={weight} onChange={setWeight} />
    </ActionDialog>
  );
}

/** Corrects a voter's address. */
export function CorrectAddress({
  workspace,
  voter,
  onClose,
}: DialogProps & { voter: ListedVoter }): JSX.Element {
  const { election, overview, refresh } = workspace;
  const [email, setEmail] = useState(voter.email);
  const correct = async (): Promise<void> => {
    await api.correctAddress({ election, voter: voter.position, body: { email } });

    refresh();
  };
  return (
    <ActionDialog
      title={t("voter.correct.label", { name: isolate(nameOf(voter)) })}
      action={t("voter.correct.save")}
      done={t("voter.corrected")}
      onConfirm={correct}
      onClose={onClose}
    >
      <TextField
        label={t("email")}
        type="email"
        autocomplete="off"
        required
        value={email}
        onChange={setEmail}
      />
      <p>{t(overview.logSize > 0 ? "voter.correct.published" : "voter.correct.draft")}</p>
    </ActionDialog>
  );
}

/** Removes a voter from a draft's list. */
export function RemoveVoter({
  workspace,
  voter,
  onClose,
}: DialogProps & { voter: ListedVoter }): JSX.Element {
  const remove = async (): Promise<void> => {
    await api.removeVoter({ election: workspace.election, voter: voter.position });
    workspace.refresh();
  };
  return (
    <ActionDialog title={t("voter.remove")} danger onConfirm={remove} onClose={onClose}>
      <p>{t("voter.remove.text", { name: isolate(nameOf(voter)) })}</p>
    </ActionDialog>
  );
}
