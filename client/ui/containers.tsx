import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { LiveRegion } from "./announce.tsx";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";
import { t } from "./texts.ts";

interface CardProps {
  title?: ComponentChildren;
  level?: 2 | 3;
  /** Shown beside the title: a badge or a small button. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** A section on a surface of its own. */
export function Card({ title, level = 2, aside, children }: CardProps): JSX.Element {
  const Title = `h${level}` as const;
  return (
    <section class="card stack">
      {title && (
        <div class="card-head">
          <Title>{title}</Title>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

interface DisclosureProps {
  summary: ComponentChildren;
  open?: boolean;
  onOpen?: () => void;
  children: ComponentChildren;
}

/** Detail that most readers can pass over. */
export function Disclosure({ summary, open, onOpen, children }: DisclosureProps): JSX.Element {
  return (
    <details
      class="disclosure"
      open={open}
      onToggle={(event) => event.currentTarget.open && onOpen?.()}
    >
      <summary>
        <Icon name="down" />
        {summary}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

/** Names and their values. Entries that are `false` are left out. */
export function Facts(props: {
  items: readonly (readonly [string, ComponentChildren] | false)[];
}): JSX.Element {
  return (
    <dl class="facts">
      {props.items
        .filter((item) => item !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

interface TableProps<Row> {
  caption: string;
  hideCaption?: boolean;
  columns: readonly {
    header: ComponentChildren;
    cell: (row: Row, index: number) => ComponentChildren;
    numeric?: boolean;
  }[];
  rows: readonly Row[];
}

/** A table, which scrolls sideways by itself where the screen is too narrow. */
export function Table<Row>({ caption, hideCaption, columns, rows }: TableProps<Row>): JSX.Element {
  const classes = columns.map(({ numeric }) => (numeric ? "numeric" : undefined));
  return (
    <div class="table" role="group" aria-label={caption} tabIndex={0}>
      <table>
        <caption class={hideCaption ? "visually-hidden" : undefined}>{caption}</caption>
        <thead>
          <tr>
            {columns.map(({ header }, column) => (
              <th scope="col" class={classes[column]}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr>
              {columns.map(({ cell }, column) => (
                <td class={classes[column]}>{cell(row, index)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface DialogProps {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. The focus then returns to where it was. */
export function Dialog({ title, wide, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  const cancel = (event: Event): void => {
    // A file picker that is dismissed inside the dialog fires an event of the same name.
    if (event.target === dialog.current) onClose();
  };
  return (
    <dialog ref={dialog} class={wide ? "wide" : undefined} aria-labelledby={id} onCancel={cancel}>
      <div class="stack">
        <div class="card-head">
          <h2 id={id}>{title}</h2>
          <Button kind="quiet" icon="close" label={t("close")} onClick={onClose} />
        </div>
        {children}
      </div>
      <LiveRegion />
    </dialog>
  );
}
