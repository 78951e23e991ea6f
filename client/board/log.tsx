import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { pathOf } from "../../api/client.ts";
import { publicRoutes } from "../../api/routes/public.ts";
import type { Status } from "../../api/status.ts";
import { formatNumber } from "../i18n/index.ts";
import {
  announce,
  Badge,
  Button,
  Card,
  ErrorNotice,
  Form,
  NumberField,
  Table,
  useLoaded,
} from "../ui/index.ts";
import { api } from "./data.ts";
import { t } from "./texts.ts";
import { shortTime } from "./turnout.tsx";

const PAGE = 20;

type Entry = Awaited<ReturnType<typeof api.listEntries>>["entries"][number];

function Kind({ entry: { type, ballot } }: { entry: Entry }): JSX.Element {
  if (!ballot) return <>{t(`entry.${type}`)}</>;
  const { replacedBy, castAt } = ballot;
  return (
    <>
      {t("entry.ballot")}{" "}
      {replacedBy !== null && <Badge>{t("log.replaced", { index: String(replacedBy) })}</Badge>}
      <div class="muted small">{shortTime(castAt)}</div>
    </>
  );
}

/** The log, a page at a time. Entries are numbered from 0, as the verifier names them. */
export function Log({ status: { id, logSize } }: { status: Status }): JSX.Element {
  const [from, setFrom] = useState(0);
  const [wanted, setWanted] = useState<number>();
  const page = useLoaded(
    () => api.listEntries({ election: id, from, count: PAGE }),
    [from, logSize],
  );
  const rangeOf = (first: number): string =>
    t("log.range", {
      first: String(first),
      last: String(Math.min(first + PAGE, logSize) - 1),
      size: formatNumber(logSize),
    });
  const showEntry = (index: number): void => {
    const first = PAGE * Math.floor(Math.max(0, Math.min(index, logSize - 1)) / PAGE);
    setFrom(first);
    announce(rangeOf(first));
  };
  const download = ({ index }: Entry): JSX.Element => (
    <a
      href={pathOf(publicRoutes.getEntry, { election: id, index })}
      download={`entry-${index}.bin`}
      aria-label={t("log.download", { index: String(index) })}
    >
      {index}
    </a>
  );
  const [isFirst, isLast] = [from === 0, from + PAGE >= logSize];
  return (
    <Card title={t("log")}>
      <p class="hint">{t("log.text")}</p>
      {logSize > PAGE && (
        <nav class="row spread log-pages" aria-label={t("log.pages")}>
          <div class="row">
            <Button size="small" disabled={isFirst} onClick={() => showEntry(0)}>
              {t("log.first")}
            </Button>
            <Button
              size="small"
              icon="back"
              label={t("log.previous")}
              disabled={isFirst}
              onClick={() => showEntry(from - PAGE)}
            />
            <Button
              size="small"
              icon="next"
              label={t("log.next")}
              disabled={isLast}
              onClick={() => showEntry(from + PAGE)}
            />
            <Button size="small" disabled={isLast} onClick={() => showEntry(logSize)}>
              {t("log.last")}
            </Button>
          </div>
          <Form onSubmit={() => showEntry(wanted ?? 0)}>
            <div class="row">
              <NumberField label={t("log.entry")} min={0} value={wanted} onChange={setWanted} />
              <Button size="small" submit>
                {t("log.go")}
              </Button>
            </div>
          </Form>
        </nav>
      )}
      <ErrorNotice error={page.error}>
        <Button onClick={page.reload}>{t("retry")}</Button>
      </ErrorNotice>
      {page.value && (
        <div class="log">
          <Table
            caption={rangeOf(page.value.entries[0]?.index ?? 0)}
            rows={page.value.entries}
            columns={[
              { header: t("log.entry"), cell: download },
              { header: t("log.kind"), cell: (entry) => <Kind entry={entry} /> },
              {
                header: t("log.hash"),
                cell: ({ ballot, leaf }) => (
                  <code class={ballot ? undefined : "muted"}>{ballot?.tracker ?? leaf}</code>
                ),
              },
            ]}
          />
        </div>
      )}
    </Card>
  );
}
