import type { JSX } from "preact";
import { Button, ErrorNotice, Waiting } from "../../ui/index.ts";
import type { Session } from "../session.ts";
import { t } from "../texts.ts";
import { Contact, Outcome, Tracker } from "./parts.tsx";

/** The ballot is on its way. */
export function SendingScreen(props: { tracker: string; retrying?: boolean }): JSX.Element {
  return (
    <Outcome tone="warning" icon="upload" title={t("sending.title")}>
      <p>{t("sending.text")}</p>
      <Waiting>{t(props.retrying ? "retrying" : "sending")}</Waiting>
      <Tracker value={props.tracker} />
    </Outcome>
  );
}

/** The ballot was sent, but no receipt that passes its check has come back. */
export function UnconfirmedScreen(props: {
  session: Session;
  tracker: string;
  error: unknown;
}): JSX.Element {
  return (
    <Outcome tone="danger" icon="warning" title={t("unconfirmed.title")}>
      <ErrorNotice error={props.error} />
      <p>{t("unconfirmed.text")}</p>
      <Button kind="primary" size="large" onClick={() => props.session.resend()}>
        {t("unconfirmed.again")}
      </Button>
      <p class="muted">{t("unconfirmed.tell")}</p>
      <Contact session={props.session} />
      <Tracker value={props.tracker} />
    </Outcome>
  );
}
