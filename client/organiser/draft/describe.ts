// A question's rules in words.
import { formatList } from "../../i18n/index.ts";
import { isolate } from "../../ui/index.ts";
import { type QuestionForm, seatsOf } from "./form.ts";
import { t } from "../texts.ts";

/** What a voter may answer, and who does. */
export function describeAnswer(question: QuestionForm): string {
  const { maxPerOption, categories } = question;
  const [min, max] = [question.min ?? 0, question.max ?? 0];
  const values = { min, max, each: maxPerOption ?? 0, count: question.options.length };
  const range = min === max ? "exactly" : "between";
  return [
    t(maxPerOption === 1 ? `describe.choose.${range}` : `describe.points.${range}`, values),
    question.blank && t("describe.blank"),
    categories?.length && t("describe.categories", { names: formatList(categories.map(isolate)) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Who wins. */
export function describeCounting(question: QuestionForm): string {
  const { majority, blank, countBlanks, quorum } = question;
  const seats = seatsOf(question);
  const kind = majority === "simple" || majority === "absolute" ? majority : "qualified";
  const measured = seats !== 0 && blank && kind !== "simple";
  return [
    seats === 0 ? t("describe.totals") : t(`describe.${kind}`, { seats, share: majority }),
    measured && t(countBlanks ? "describe.withBlanks" : "describe.withoutBlanks"),
    quorum && t("describe.quorum", { share: quorum }),
  ]
    .filter(Boolean)
    .join(" ");
}
