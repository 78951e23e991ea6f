import type { ComponentChildren, JSX } from "preact";
import { Heading, Hex, Icon, type IconName, isolate, type Tone } from "../../ui/index.ts";
import type { Session } from "../session.ts";
import { t } from "../texts.ts";

interface OutcomeProps {
  tone: Tone;
  icon: IconName;
  title: string;
  level?: 1 | 2;
  children?: ComponentChildren;
}

/** Where the voter stands, said once and large. */
export function Outcome({ tone, icon, title, level = 2, children }: OutcomeProps): JSX.Element {
  return (
    <section class={`card stack outcome ${tone}`}>
      <span class="outcome-mark">
        <Icon name={icon} />
      </span>
      <Heading level={level} step={icon} fromTop>
        {title}
      </Heading>
      {children}
    </section>
  );
}

/** A tracker under its name. */
export function Tracker({ value }: { value: string }): JSX.Element {
  return (
    <div class="stack tight tracker" role="group" aria-label={t("tracker")}>
      <strong>{t("tracker")}</strong>
      <Hex value={value} large />
    </div>
  );
}

/** How to reach the organiser, if the manifest has passed its checks and says so. */
export function Contact({ session }: { session: Session }): JSX.Element | null {
  const contact = (session.election as Session["election"] | undefined)?.manifest.definition
    .contact;
  return contact ? <p>{t("contact", { contact: isolate(contact) })}</p> : null;
}

/** The election's public board, which looks a tracker up if given one. */
export function boardLink(session: Session, tracker?: string): string {
  return `/board?election=${session.election.manifest.id}${tracker ? `#${tracker}` : ""}`;
}
