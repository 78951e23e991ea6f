// What is wrong with a draft, in the page's language.
import type { Place, Problem } from "../../../api/error.ts";
import { lookUp, translateFailure } from "../../i18n/index.ts";
import { t } from "../texts.ts";

/** `bad-field` stands for every rule of the schema, and only its message says which was broken. */
function fieldRule({ message, place }: Problem): string | undefined {
  const range = /whole number from (\d+) to (\d+)/.exec(message);
  if (range) return t("problem.range", { least: Number(range[1]), most: Number(range[2]) });
  const length = /at most (\d+) characters/.exec(message);
  if (length) return t("problem.length", { most: Number(length[1]) });
  if (message.includes("control characters")) return t("problem.control");
  const empty = message.includes("must not be empty") ? t("problem.empty") : undefined;
  return lookUp(`problem.field.${place?.field}`) ?? empty;
}

/** A problem as a sentence to show at its place. */
function wordProblem(problem: Problem): string {
  const worded =
    problem.code === "bad-field"
      ? fieldRule(problem)
      : lookUp(`problem.${problem.code}`, { field: problem.place?.field });
  return worded ?? translateFailure(problem) ?? problem.message;
}

/** A problem with its place in front, for a list. */
export function wordPlacedProblem(problem: Problem): string {
  const { question, option, field } = problem.place ?? {};
  const place = [
    question !== undefined && t("question.number", { number: Number(question) + 1 }),
    option !== undefined && t("option.number", { number: Number(option) + 1 }),
    problem.code === "bad-field" && lookUp(`field.${field}`),
  ].filter(Boolean);
  const text = wordProblem(problem);
  return place.length > 0 ? t("problem.placed", { place: place.join(" · "), text }) : text;
}

/** Gives the sentence for a field, if it has a problem. */
export type ErrorOf = (field: string, option?: number) => string | undefined;

/** The problems of one question, or without a number those of the election itself. */
export function errorsAt(problems: readonly Problem[], question?: number): ErrorOf {
  const own = problems.filter(({ place }) => place?.question === question);
  return (field, option) => {
    const isHere = (place?: Place): boolean => place?.field === field && place.option === option;
    const problem = own.find(({ place }) => isHere(place));
    return problem && wordProblem(problem);
  };
}
