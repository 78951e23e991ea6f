import type { JSX } from "preact";
import {
  Button,
  CopyButton,
  Heading,
  LinkButton,
  Notice,
  qrCapacity,
  QrCode,
} from "../../ui/index.ts";
import { t } from "../texts.ts";
import { Tracker } from "./parts.tsx";

/** A ballot that has been given up, for another device to rebuild. */
export function AuditScreen(props: {
  tracker: string;
  fragment: string;
  onDone: () => void;
}): JSX.Element {
  const link = `${location.origin}/audit#${props.fragment}`;
  return (
    <>
      <Heading level={2} fromTop>
        {t("audit.title")}
      </Heading>
      <Notice tone="warning" title={t("notCast.title")} live>
        <p>{t("audit.spent")}</p>
      </Notice>
      <div class="stack">
        <section class="card columns">
          {link.length <= qrCapacity && <QrCode text={link} label={t("audit.qr")} />}
          <div class="stack">
            <p>{t("audit.scan")}</p>
            <Tracker value={props.tracker} />
          </div>
        </section>
        <p class="hint">{t("audit.private")}</p>
        <div class="row">
          <CopyButton text={link} label={t("audit.copy")} />
          <LinkButton size="small" icon="external" href={link} newTab>
            {t("audit.open")}
          </LinkButton>
        </div>
        <div class="action-bar single">
          <Button kind="primary" size="large" onClick={props.onDone}>
            {t("audit.done")}
          </Button>
        </div>
      </div>
    </>
  );
}
