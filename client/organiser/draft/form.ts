// A draft as the editor holds it: an election file that may be incomplete or wrong.
import * as v from "valibot";
import { curveNames } from "../../../curves/group.ts";
import { defaultLayout } from "../../../precompute/table.ts";

/** Ways to ask the protocol's one kind of question. */
export const kinds = ["one", "several", "approval", "points"] as const;
export type Kind = (typeof kinds)[number];

// Scripts can store anything as a draft, so each field falls back to what the editor can show.
const filled = v.fallback(v.string(), "");
const optional = v.fallback(v.optional(v.string()), undefined);
const flag = v.fallback(v.boolean(), false);

/** Null is a field that has been emptied; it is refused, where an absent one takes its default. */
function number(standard: number | null): v.GenericSchema<unknown, number | null> {
  return v.fallback(v.nullable(v.number()), standard);
}

const asObject = v.pipe(
  v.unknown(),
  v.transform((value): object =>
    typeof value === "string" ? { name: value } : { ...(value as object) },
  ),
);

const optionSchema = v.object({
  name: filled,
  group: optional,
  description: optional,
  link: optional,
});

const questionSchema = v.object({
  title: filled,
  description: optional,
  link: optional,
  min: number(1),
  max: number(1),
  maxPerOption: number(1),
  blank: flag,
  shuffle: flag,
  categories: v.fallback(v.optional(v.array(v.string())), undefined),
  seats: number(null),
  majority: v.fallback(v.string(), "simple"),
  countBlanks: flag,
  quorum: optional,
  options: v.fallback(
    v.array(
      v.pipe(
        asObject,
        v.transform((option) => v.parse(optionSchema, option)),
      ),
    ),
    [],
  ),
});

const formSchema = v.object({
  title: filled,
  description: optional,
  contact: optional,
  language: optional,
  curve: v.fallback(v.picklist(curveNames), "p224-28"),
  layout: v.fallback(v.object({ teeth: v.number(), tables: v.number() }), defaultLayout),
  opensAt: optional,
  closesAt: optional,
  timeZone: optional,
  minimumBallots: number(3),
  ballotsPerVoter: number(20),
  questions: v.fallback(v.array(asObject), []),
});

export type OptionForm = v.InferOutput<typeof optionSchema>;
type QuestionFields = v.InferOutput<typeof questionSchema>;

/** These fields are the editor's own, and stay out of the file. */
export interface QuestionForm extends QuestionFields {
  key: number;
  kind: Kind;
  /** Most councils have as many seats as a voter has choices, until the organiser says otherwise. */
  seatsFollow: boolean;
}

export interface ElectionForm extends Omit<v.InferOutput<typeof formSchema>, "questions"> {
  questions: QuestionForm[];
}

let lastKey = 0;

function kindOf(question: QuestionFields): Kind {
  const { min, max, maxPerOption, blank, options } = question;
  if (maxPerOption !== 1) return "points";
  if (min === 1 && max === 1) return "one";
  // Approval raises `max` with each new option, so "up to 5" with 5 options so far must not pass for it.
  const isUnbounded = max === options.length && min === Number(blank) && seatsOf(question) !== max;
  return isUnbounded ? "approval" : "several";
}

/** The seats, or their default while that field is empty. */
export function seatsOf({ seats, max }: QuestionFields): number {
  return seats ?? (max === 1 ? 1 : 0);
}

/** A question of an election file, or a copy of one in the editor, with a key of its own. */
export function questionFormOf(question: object): QuestionForm {
  const fields = v.parse(questionSchema, question);
  const seats = seatsOf(fields);
  return {
    ...fields,
    seats,
    key: ++lastKey,
    kind: kindOf(fields),
    seatsFollow: seats === 1 && fields.max === 1,
  };
}

/** Opens any stored draft. */
export function formOf(file: unknown): ElectionForm {
  const form = v.parse(formSchema, v.parse(asObject, file));
  return { ...form, questions: form.questions.map(questionFormOf) };
}

/** The election file that a form stands for. */
export function fileOf(form: ElectionForm): object {
  const questions = form.questions.map((question) => ({
    ...v.parse(v.omit(questionSchema, ["options"]), question),
    options: question.options.map((option) =>
      option.group || option.description || option.link ? option : option.name,
    ),
  }));
  return { version: 1, ...form, questions };
}

function presetOf(kind: Kind, { blank, options }: QuestionForm): Partial<QuestionForm> {
  switch (kind) {
    case "one":
      return { min: 1, max: 1, maxPerOption: 1 };
    case "several":
      return { min: 1, max: options.length === 1 ? 1 : 2, maxPerOption: 1 };
    case "approval":
      return { min: blank ? 1 : 0, maxPerOption: 1 };
    case "points":
      return { min: 1, max: 5, maxPerOption: 3 };
  }
}

/** A question after a change, with the fields that follow from it. */
export function changeQuestion(before: QuestionForm, change: Partial<QuestionForm>): QuestionForm {
  const question = { ...before, ...(change.kind && presetOf(change.kind, before)), ...change };
  if (question.kind === "approval") question.max = question.options.length;
  if (change.blank && question.min === 0) question.min = 1;
  if ("seats" in change) question.seatsFollow = false;
  if (question.seatsFollow && ["one", "several"].includes(question.kind)) {
    question.seats = question.max;
  }
  return question;
}

/** A new question of a kind. */
export function newQuestion(kind: Kind, options: string[] = []): QuestionForm {
  return changeQuestion(questionFormOf({ options }), { kind });
}

/** A list with one item moved to another index. */
export function moved<Item>(items: readonly Item[], from: number, to: number): Item[] {
  return items.toSpliced(from, 1).toSpliced(to, 0, items[from]);
}
