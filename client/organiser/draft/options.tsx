import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { fold } from "../../../files/text.ts";
import { locale } from "../../i18n/index.ts";
import {
  announce,
  Button,
  Checkbox,
  Dialog,
  Form,
  NumberField,
  TextField,
} from "../../ui/index.ts";
import { Pager } from "../pager.tsx";
import { t } from "../texts.ts";
import { CandidateDialog } from "./candidate-dialog.tsx";
import { moved, type OptionForm } from "./form.ts";
import type { PartProps } from "./question-card.tsx";

/** Only one page of rows exists at a time, so that 2,000 options type as quickly as ten. */
const pageLength = 10;

function sorted(options: readonly OptionForm[]): OptionForm[] {
  const collator = new Intl.Collator(locale(), { numeric: true });
  return options.toSorted(
    (a, b) => collator.compare(a.group ?? "", b.group ?? "") || collator.compare(a.name, b.name),
  );
}

/** A question's options. `faulty` lists those with a problem. */
export function Options(props: PartProps & { faulty: number[] }): JSX.Element {
  const { question, errorOf, onChange, faulty } = props;
  const { options } = question;
  const [search, setSearch] = useState("");
  const [wantedPage, setPage] = useState(0);
  const [typed, setTyped] = useState("");
  const [pasting, setPasting] = useState(false);
  const [detailed, setDetailed] = useState<number>();
  const [groupsAsked, setGroupsAsked] = useState(false);
  // The row being edited stays among the matches, whatever its name becomes.
  const [touched, setTouched] = useState<number>();

  const wanted = fold(search);
  const matches = [...options.keys()].filter(
    (index) =>
      !wanted ||
      index === touched ||
      fold(`${options[index].name} ${options[index].group ?? ""}`).includes(wanted),
  );
  const pages = Math.max(1, Math.ceil(matches.length / pageLength));
  const page = Math.min(wantedPage, pages - 1);
  const shown = matches.slice(page * pageLength, (page + 1) * pageLength);
  const hasGroups = options.some(({ group }) => group !== undefined);
  const grouped = hasGroups || groupsAsked;
  const hiddenFault = faulty.find((index) => !shown.includes(index));

  const reveal = (index: number): void => {
    setSearch("");
    setPage(Math.floor(index / pageLength));
  };
  const change = (index: number, fields: Partial<OptionForm>): void => {
    setTouched(index);
    if ("group" in fields) setGroupsAsked(true);
    onChange({ options: options.with(index, { ...options[index], ...fields }) });
  };
  const add = (): void => {
    if (!typed.trim()) return;
    onChange({ options: [...options, { name: typed.trim(), group: options.at(-1)?.group }] });
    announce(t("option.added", { number: options.length + 1 }));
    setTyped("");
    reveal(options.length);
  };
  // A name that was typed must not be lost on the way to the next step. Another window can wait.
  const addOnLeaving = ({ currentTarget, relatedTarget }: FocusEvent): void => {
    const stays = (currentTarget as Node).contains(relatedTarget as Node | null);
    if (!stays && document.hasFocus()) add();
  };
  const find = (text: string): void => {
    setSearch(text);
    setTouched(undefined);
    setPage(0);
  };
  const remove = (index: number): void => {
    setTouched(undefined);
    onChange({ options: options.toSpliced(index, 1) }, t("option.removed", { number: index + 1 }));
  };

  return (
    <div class="stack question-part">
      <div class="row spread">
        <h4>{t("options", { count: options.length })}</h4>
        <Button size="small" icon="upload" onClick={() => setPasting(true)}>
          {t("candidates")}
        </Button>
      </div>
      {(options.length > pageLength || search) && (
        <TextField
          type="search"
          label={t("options.search")}
          hideLabel
          placeholder={t("options.search")}
          value={search}
          onChange={find}
        />
      )}
      {matches.length === 0 && search && (
        <p class="muted" role="status">
          {t("noMatch")}
        </p>
      )}
      {shown.length > 0 && (
        <ol class="plain stack tight">
          {shown.map((index) => (
            <OptionRow
              key={index}
              {...props}
              index={index}
              grouped={grouped}
              onEdit={(fields) => change(index, fields)}
              onDetails={() => setDetailed(index)}
              onRemove={() => remove(index)}
            />
          ))}
        </ol>
      )}
      <Pager page={page} hasNext={page < pages - 1} onPage={setPage} />
      {hiddenFault !== undefined && (
        <Button size="small" kind="danger" onClick={() => reveal(hiddenFault)}>
          {t("option.fault", { number: hiddenFault + 1 })}
        </Button>
      )}
      <Form onSubmit={add}>
        <div class="field-with-button" onFocusOut={addOnLeaving}>
          <TextField
            label={t("option.new")}
            value={typed}
            error={errorOf("options")}
            onChange={setTyped}
          />
          <Button submit icon="plus">
            {t("option.add")}
          </Button>
        </div>
      </Form>
      {options.length > 2 && (
        <div class="row">
          {!hasGroups && (
            <Checkbox label={t("options.groups")} value={groupsAsked} onChange={setGroupsAsked} />
          )}
          <Button
            size="small"
            kind="quiet"
            onClick={() => onChange({ options: sorted(options) }, t("options.sorted"))}
          >
            {t("options.sort")}
          </Button>
          <Button
            size="small"
            kind="quiet"
            onClick={() => onChange({ options: [] }, t("options.cleared"))}
          >
            {t("options.clear")}
          </Button>
        </div>
      )}
      {pasting && (
        <CandidateDialog
          existing={options.length}
          onTake={(candidates, replace) => {
            const removed = replace ? t("options.replaced") : undefined;
            onChange({ options: replace ? candidates : [...options, ...candidates] }, removed);
          }}
          onClose={() => setPasting(false)}
        />
      )}
      {detailed !== undefined && (
        <OptionDetails
          {...props}
          index={detailed}
          onEdit={(fields) => change(detailed, fields)}
          onClose={(position) => {
            if (position !== detailed) {
              onChange({ options: moved(options, detailed, position) });
              reveal(position);
            }
            setDetailed(undefined);
          }}
        />
      )}
    </div>
  );
}

interface OptionProps extends PartProps {
  index: number;
  onEdit: (fields: Partial<OptionForm>) => void;
}

function OptionRow(
  props: OptionProps & { grouped: boolean; onDetails: () => void; onRemove: () => void },
): JSX.Element {
  const { index, errorOf, onEdit } = props;
  const { name, group } = props.question.options[index];
  const number = index + 1;
  return (
    <li class="option-editor">
      <span class="muted small numeric" aria-hidden="true">
        {number}
      </span>
      <div class="option-fields">
        <TextField
          label={t("option.number", { number })}
          hideLabel
          value={name}
          error={errorOf("name", index) ?? errorOf("link", index) ?? errorOf("description", index)}
          onChange={(text) => onEdit({ name: text })}
        />
        {props.grouped && (
          <TextField
            label={t("option.group", { number })}
            hideLabel
            placeholder={t("field.group")}
            value={group ?? ""}
            error={errorOf("group", index)}
            onChange={(text) => onEdit({ group: text || undefined })}
          />
        )}
      </div>
      <Button
        kind="quiet"
        icon="edit"
        label={t("option.details", { number })}
        onClick={props.onDetails}
      />
      <Button
        kind="quiet"
        icon="trash"
        label={t("option.remove", { number })}
        onClick={props.onRemove}
      />
    </li>
  );
}

function OptionDetails(props: OptionProps & { onClose: (position: number) => void }): JSX.Element {
  const { index, errorOf, onEdit } = props;
  const { options } = props.question;
  const option = options[index];
  const [position, setPosition] = useState<number | undefined>(index + 1);
  const close = (): void =>
    props.onClose(Math.min(Math.max(Math.round(position ?? index + 1), 1), options.length) - 1);
  return (
    <Dialog title={t("option.details", { number: index + 1 })} onClose={close}>
      <TextField
        label={t("field.name")}
        value={option.name}
        error={errorOf("name", index)}
        onChange={(name) => onEdit({ name })}
      />
      <TextField
        label={t("field.group")}
        hint={t("field.group.hint")}
        value={option.group ?? ""}
        error={errorOf("group", index)}
        onChange={(text) => onEdit({ group: text || undefined })}
      />
      <TextField
        label={t("field.description")}
        rows={4}
        value={option.description ?? ""}
        error={errorOf("description", index)}
        onChange={(text) => onEdit({ description: text || undefined })}
      />
      <TextField
        label={t("field.link")}
        type="url"
        placeholder="https://"
        value={option.link ?? ""}
        error={errorOf("link", index)}
        onChange={(text) => onEdit({ link: text || undefined })}
      />
      <NumberField
        label={t("option.position")}
        min={1}
        max={options.length}
        value={position}
        onChange={setPosition}
      />
      <Button kind="primary" onClick={close}>
        {t("done")}
      </Button>
    </Dialog>
  );
}
