import type { JSX } from "preact";
import { formatNumber } from "../i18n/index.ts";

/** A few numbers in large type, each with its name. */
export function Figures(props: {
  items: readonly (readonly [string, number | string])[];
}): JSX.Element {
  return (
    <dl class="key-figures">
      {props.items.map(([name, value]) => (
        <div key={name}>
          <dt class="muted small">{name}</dt>
          <dd class="figure">{typeof value === "number" ? formatNumber(value) : value}</dd>
        </div>
      ))}
    </dl>
  );
}
