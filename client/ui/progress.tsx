import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { formatNumber } from "../i18n/index.ts";
import { Icon } from "./icon.tsx";
import { t } from "./texts.ts";

/** Where the reader is in a fixed sequence. `current` counts from 0; past the end, all are done. */
export function Steps(props: { steps: readonly string[]; current: number }): JSX.Element {
  return (
    <ol class="steps" aria-label={t("steps")}>
      {props.steps.map((name, index) => {
        const done = index < props.current;
        return (
          <li
            class={done ? "done" : undefined}
            aria-current={index === props.current ? "step" : undefined}
          >
            <span class="step-mark" aria-hidden="true">
              {done ? <Icon name="check" /> : index + 1}
            </span>
            <span class="step-name">{name}</span>
            {done && <span class="visually-hidden">{t("steps.done")}</span>}
          </li>
        );
      })}
    </ol>
  );
}

function timeLeft(seconds: number): string {
  if (seconds < 55) return t("left.seconds", { count: Math.ceil(seconds / 5) * 5 });
  if (seconds < 5400) return t("left.minutes", { count: Math.round(seconds / 60) });
  return t("left.hours", { count: Math.round(seconds / 3600) });
}

/** A bar for long work. It estimates the time left from its own pace so far. */
export function Progress(props: { label: string; done: number; total: number }): JSX.Element {
  const { label, done, total } = props;
  const id = useId();
  const now = performance.now();
  const start = useRef({ time: now, done });
  if (done < start.current.done) start.current = { time: now, done };
  const seconds = (now - start.current.time) / 1000;
  const pace = (done - start.current.done) / seconds;
  const fraction = total > 0 ? Math.min(done / total, 1) : 0;
  return (
    <div class="progress">
      <label for={id}>{label}</label>
      <span class="muted small">
        {formatNumber(Math.floor(fraction * 100) / 100, { style: "percent" })}
        {seconds > 1 && pace > 0 && done < total && ` · ${timeLeft((total - done) / pace)}`}
      </span>
      <progress id={id} value={fraction} />
    </div>
  );
}

/** A wait of unknown length. */
export function Waiting({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <p class="waiting" role="status">
      <span class="spinner" />
      {children ?? t("loading")}
    </p>
  );
}
