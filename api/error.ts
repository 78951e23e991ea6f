import * as v from "valibot";

/** Where a fault lies: a question, an option, a row, a field. */
const placeSchema = v.record(v.string(), v.union([v.string(), v.number()]));
export type Place = v.InferOutput<typeof placeSchema>;

/** A fault as it travels: pages translate `code`, and `message` is its English wording. */
export const problemSchema = v.object({
  code: v.string(),
  message: v.string(),
  place: v.optional(placeSchema),
});
export type Problem = v.InferOutput<typeof problemSchema>;

/** The body of every answer that is not a success. */
export const errorSchema = v.object({ error: problemSchema });

/** A refusal: thrown by the server's handlers, and again by the client that receives it. */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status, or 0 where no answer came. */
  readonly status: number;
  readonly code: string;
  readonly place: Place | undefined;
  /** Seconds, from the Retry-After header. */
  readonly retryAfter: number | undefined;

  constructor(
    status: number,
    code: string,
    message: string,
    details: { place?: Place; retryAfter?: number; cause?: unknown } = {},
  ) {
    super(message, { cause: details.cause });
    this.status = status;
    this.code = code;
    this.place = details.place;
    this.retryAfter = details.retryAfter;
  }

  /** Whether the same request may succeed later: the server is away or busy. */
  get temporary(): boolean {
    return [0, 408, 429, 502, 503, 504].includes(this.status);
  }
}
