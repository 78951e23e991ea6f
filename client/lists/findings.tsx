import type { JSX } from "preact";
import type { Finding, FindingCode, Report } from "../../files/problems.ts";
import type { VoterColumn } from "../../files/voters/cells.ts";
import { formatNumber } from "../i18n/index.ts";
import { Disclosure, isolate, Notice } from "../ui/index.ts";
import { t } from "./texts.ts";

const shownAtOnce = 5;

function sentenceOf({ code, row, column, value = "", other = "" }: Finding): string {
  const isLimit = /^\d{1,3}(,\d{3})+$/.test(other);
  const sentence = t(`finding.${code}`, {
    value: code === "column-twice" ? t(`column.${value as VoterColumn}`) : isolate(value),
    other: isLimit ? formatNumber(Number(other.replaceAll(",", ""))) : isolate(other),
  });
  if (row && column) return t("place.cell", { row, column, sentence });
  if (row) return t("place.row", { row, sentence });
  return column ? t("place.column", { column, sentence }) : sentence;
}

function Sentences({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <ul class="findings">
      {findings.map((finding) => (
        <li>{sentenceOf(finding)}</li>
      ))}
    </ul>
  );
}

/** The first few of each kind in view, so that a thousand of one kind hide no other. */
function FindingList(props: { findings: Finding[]; unlisted: Report["unlisted"] }): JSX.Element {
  const counts = new Map<FindingCode, number>();
  const [first, rest]: Finding[][] = [[], []];
  for (const finding of props.findings) {
    const count = (counts.get(finding.code) ?? 0) + 1;
    counts.set(finding.code, count);
    (count <= shownAtOnce ? first : rest).push(finding);
  }
  const unlisted = [...counts.keys()].reduce((sum, code) => sum + (props.unlisted[code] ?? 0), 0);
  return (
    <>
      <Sentences findings={first} />
      {rest.length > 0 && (
        <Disclosure summary={t("more", { count: rest.length + unlisted })}>
          <Sentences findings={rest} />
          {unlisted > 0 && <p>{t("unlisted", { count: unlisted })}</p>}
        </Disclosure>
      )}
    </>
  );
}

/** What a reader of lists found, in the page's language. Shows nothing if it found nothing. */
export function Findings({ report }: { report: Report }): JSX.Element {
  const { problems, notes, unlisted } = report;
  return (
    <>
      {problems.length > 0 && (
        <Notice tone="danger" title={t("problems")}>
          <FindingList findings={problems} unlisted={unlisted} />
        </Notice>
      )}
      {notes.length > 0 && (
        <Notice tone="warning" title={t("notes")}>
          <FindingList findings={notes} unlisted={unlisted} />
        </Notice>
      )}
    </>
  );
}
