import type { ComponentChildren, JSX } from "preact";
import { translateFailure } from "../i18n/index.ts";
import { Icon } from "./icon.tsx";
import { t } from "./texts.ts";

export type Tone = "info" | "success" | "warning" | "danger";

interface NoticeProps {
  tone?: Tone;
  title?: string;
  /** Has screen readers say it as it appears. Danger always does. */
  live?: boolean;
  children?: ComponentChildren;
}

/** Something that the reader must not miss. */
export function Notice({ tone = "info", title, live, children }: NoticeProps): JSX.Element {
  return (
    <div class={`notice ${tone}`} role={live || tone === "danger" ? "alert" : undefined}>
      <Icon name={tone} />
      <div class="notice-body">
        {title && <p class="notice-title">{title}</p>}
        {children}
      </div>
    </div>
  );
}

/** A failure as a sentence in the page's language. */
export function explain(error: unknown): string {
  return translateFailure(error) ?? t("failure");
}

/** Explains a failure, with its own English message beneath. Shows nothing if there is none. */
export function ErrorNotice(props: {
  error: unknown;
  title?: string;
  children?: ComponentChildren;
}): JSX.Element | null {
  if (!props.error) return null;
  const { message } = props.error as { message?: unknown };
  const sentence = explain(props.error);
  return (
    <Notice tone="danger" title={props.title}>
      <p>{sentence}</p>
      {typeof message === "string" && message !== sentence && (
        <p class="small" lang="en">
          {message}
        </p>
      )}
      {props.children}
    </Notice>
  );
}

/** A state in a word or two. */
export function Badge(props: { tone?: Tone; children: ComponentChildren }): JSX.Element {
  return <span class={`badge ${props.tone ?? "neutral"}`}>{props.children}</span>;
}
