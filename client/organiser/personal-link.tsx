import type { ComponentChildren, JSX } from "preact";
import { CopyButton } from "../ui/index.ts";
import { t } from "./texts.ts";

/** A link to pass on. It is shown as text, since it is not for the organiser to follow. */
export function PersonalLink(props: { link: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="stack tight">
      <code class="personal-link" translate={false}>
        {props.link}
      </code>
      <div class="row">
        <CopyButton text={props.link} label={t("copyLink")} />
        {props.children}
      </div>
    </div>
  );
}
