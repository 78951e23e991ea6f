// Straight-line programs on signed integers of 32 and 64 bits. Every value carries the range that
// it can take, and an operation whose range does not fit its register is refused, so a program that
// exists cannot overflow. There is no branch and no computed address: execution is regular.

/** The least and the greatest that a value can be. */
export interface Range {
  readonly min: bigint;
  readonly max: bigint;
}

/** A place in memory, counted in limbs from a parameter, or from the start of the scratch space. */
export interface Address {
  readonly parameter?: number;
  readonly offset: number;
}

type Operation =
  | "constant"
  | "load"
  | "widen"
  | "narrow"
  | "add"
  | "subtract"
  | "multiply"
  | "shiftLeft"
  | "shiftRight"
  | "and"
  | "or"
  | "xor"
  | "isZero"
  | "select";

/** One register, written once. It has 64 bits if it is wide, and 32 otherwise. */
export interface Value extends Range {
  readonly kind: "value";
  readonly id: number;
  readonly operation: Operation;
  readonly operands: readonly Value[];
  readonly wide: boolean;
  /** How far a shift goes. */
  readonly bits?: number;
  /** Where a load reads. */
  readonly address?: Address;
}

/** One step of a program. */
export type Statement =
  | Value
  | { readonly kind: "store"; readonly address: Address; readonly operands: readonly [Value] }
  | { readonly kind: "call"; readonly name: string; readonly addresses: readonly Address[] };

/** A schedule that could lose bits for some input. */
export class OverflowError extends Error {}

/** What a 32-bit register holds. */
export const int32: Range = { min: -(2n ** 31n), max: 2n ** 31n - 1n };
const int64: Range = { min: -(2n ** 63n), max: 2n ** 63n - 1n };

/** Whether every value of `inner` is one of `outer`. */
export function within(inner: Range, outer: Range): boolean {
  return inner.min >= outer.min && inner.max <= outer.max;
}

/** Throws unless every value of `inner` is one of `outer`. */
export function requireWithin(inner: Range, outer: Range, what: string): void {
  if (within(inner, outer)) return;
  throw new OverflowError(
    `${what} lies in ${inner.min}..${inner.max}, but must lie in ${outer.min}..${outer.max}.`,
  );
}

function spanning(...values: bigint[]): Range {
  return {
    min: values.reduce((least, value) => (value < least ? value : least)),
    max: values.reduce((most, value) => (value > most ? value : most)),
  };
}

/** The range of a sum. */
export function sumRange(a: Range, b: Range): Range {
  return { min: a.min + b.min, max: a.max + b.max };
}

/** The range of a product. */
export function productRange(a: Range, b: Range): Range {
  return spanning(a.min * b.min, a.min * b.max, a.max * b.min, a.max * b.max);
}

/** Collects the statements of one routine. */
export class Program {
  readonly #statements: Statement[] = [];
  readonly #constants = new Map<bigint, Value>();
  readonly #resized = new Map<Value, Value>();

  #define(
    operation: Operation,
    operands: Value[],
    { min, max }: Range,
    details: Partial<Pick<Value, "wide" | "bits" | "address">> = {},
  ): Value {
    const { wide = false } = details;
    requireWithin({ min, max }, wide ? int64 : int32, `The result of "${operation}"`);
    const id = this.#statements.length;
    const value: Value = { kind: "value", id, operation, operands, min, max, ...details, wide };
    this.#statements.push(value);
    return value;
  }

  #resize(value: Value, wide: boolean): Value {
    if (value.wide === wide) return value;
    const resized =
      this.#resized.get(value) ?? this.#define(wide ? "widen" : "narrow", [value], value, { wide });
    this.#resized.set(value, resized);
    return resized;
  }

  /** Works in 32 bits where the operands and the result allow it. */
  #linear(operation: "add" | "subtract", operands: Value[], range: Range): Value {
    const wide = ![range, ...operands].every((each) => within(each, int32));
    const resized = operands.map((operand) => this.#resize(operand, wide));
    return this.#define(operation, resized, range, { wide });
  }

  constant(value: bigint): Value {
    const known = this.#constants.get(value) ?? this.#define("constant", [], spanning(value));
    this.#constants.set(value, known);
    return known;
  }

  load(address: Address, range: Range): Value {
    return this.#define("load", [], range, { address });
  }

  store(address: Address, value: Value): void {
    this.#statements.push({ kind: "store", address, operands: [this.#resize(value, false)] });
  }

  call(name: string, addresses: Address[]): void {
    this.#statements.push({ kind: "call", name, addresses });
  }

  add(a: Value, b: Value): Value {
    return this.#linear("add", [a, b], sumRange(a, b));
  }

  subtract(a: Value, b: Value): Value {
    return this.#linear("subtract", [a, b], { min: a.min - b.max, max: a.max - b.min });
  }

  /**
   * A wide sum whose range is known from an identity that its terms' ranges do not show. Partial
   * sums may wrap: the total is right modulo 2^64, and so exact.
   */
  sumKnownToBe(range: Range, terms: Value[]): Value {
    const wide = terms.map((term) => this.#resize(term, true));
    return wide.reduce((sum, term, index) =>
      this.#define("add", [sum, term], index === terms.length - 1 ? range : int64, { wide: true }),
    );
  }

  /** A wide difference whose range is known, because `part` is one of the terms of `sum`. */
  differenceKnownToBe(range: Range, sum: Value, part: Value): Value {
    const operands = [this.#resize(sum, true), this.#resize(part, true)];
    return this.#define("subtract", operands, range, { wide: true });
  }

  /** The factors must fit 32 bits. */
  multiply(a: Value, b: Value): Value {
    const range = productRange(a, b);
    const factors = [this.#resize(a, false), this.#resize(b, false)];
    return this.#define("multiply", factors, range, { wide: !within(range, int32) });
  }

  /** A multiple by a positive constant. */
  scale(value: Value, factor: bigint): Value {
    if (factor === 1n) return value;
    if (factor === 3n) return this.add(this.scale(value, 2n), value);
    const bits = factor.toString(2).length - 1;
    if (factor !== 1n << BigInt(bits)) return this.multiply(value, this.constant(factor));
    const range = productRange(value, spanning(factor));
    const wide = !within(range, int32);
    return this.#define("shiftLeft", [this.#resize(value, wide)], range, { wide, bits });
  }

  /** sum + factor·value. */
  addMultiple(sum: Value, value: Value, factor: bigint): Value {
    if (factor === 0n) return sum;
    if (factor > 0n) return this.add(sum, this.scale(value, factor));
    return this.subtract(sum, this.scale(value, -factor));
  }

  /** ⌊value / 2^bits⌋. */
  shiftRight(value: Value, bits: number): Value {
    const range = { min: value.min >> BigInt(bits), max: value.max >> BigInt(bits) };
    return this.#define("shiftRight", [value], range, { wide: value.wide, bits });
  }

  /** value modulo 2^bits. */
  lowBits(value: Value, bits: number): Value {
    const mask = (1n << BigInt(bits)) - 1n;
    const word = value.wide ? this.#define("narrow", [value], int32) : value;
    return this.#define("and", [word, this.constant(mask)], { min: 0n, max: mask });
  }

  bitwise(operation: "and" | "or" | "xor", a: Value, b: Value): Value {
    return this.#define(operation, [this.#resize(a, false), this.#resize(b, false)], int32);
  }

  /** A mask: all ones for yes, and zero for no. */
  isZero(value: Value): Value {
    return this.#define("isZero", [this.#resize(value, false)], { min: -1n, max: 0n });
  }

  /** A mask. */
  isNegative(value: Value): Value {
    return this.shiftRight(this.#resize(value, false), 31);
  }

  select(mask: Value, yes: Value, no: Value): Value {
    const operands = [mask, yes, no].map((operand) => this.#resize(operand, false));
    return this.#define("select", operands, spanning(yes.min, yes.max, no.min, no.max));
  }

  /** The statements, without the values that nothing uses. */
  finish(): Statement[] {
    const used = new Set<number>();
    const kept: Statement[] = [];
    for (const statement of this.#statements.toReversed()) {
      if (statement.kind === "value" && !used.has(statement.id)) continue;
      kept.push(statement);
      if (statement.kind !== "call") statement.operands.forEach(({ id }) => used.add(id));
    }
    return kept.reverse();
  }
}

/** A finished program, and how its parameters are passed. */
export interface Routine {
  readonly name: string;
  /** For each parameter, the limbs by which it moves from one block to the next. */
  readonly strides: readonly number[];
  /** Exported routines take a count and loop over blocks. The others run once. */
  readonly order: "forward" | "backward" | "once";
  readonly statements: readonly Statement[];
}
