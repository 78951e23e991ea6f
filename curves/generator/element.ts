// Field elements as formulas see them. Sums stay in registers and let their limbs grow; products
// call one shared routine, so that a formula fits the processor's instruction cache.
import { scratchLimbs } from "../kernel/limbs.ts";
import type { Modulus } from "./modulus.ts";
import { int32, OverflowError, Program, requireWithin, within } from "./program.ts";
import type { Address, Range, Value } from "./program.ts";
import { canonical, carried, magnitude, reduce } from "./reduction.ts";

/** What the shared routines accept. On p224-28, r2 gathers 21 products, and 21·2·3·B² < 2^63. */
export const operandRanges = { small: magnitude(2), large: magnitude(3) };

/** A residue, in registers or in memory. */
export class Element {
  protected readonly frame: Frame;
  readonly #ranges: readonly Range[];
  readonly #values: Value[] | undefined;
  #address: Address | undefined;

  constructor(frame: Frame, source: Value[] | Address) {
    this.frame = frame;
    if (Array.isArray(source)) this.#values = source;
    else this.#address = source;
    this.#ranges = this.#values ?? Array<Range>(frame.modulus.limbs).fill(carried);
  }

  limbs(): Value[] {
    const address = this.#address;
    if (address === undefined) return this.#values ?? [];
    return this.#ranges.map((range, index) => this.frame.program.load(at(address, index), range));
  }

  #inMemory(): Address {
    if (this.#address === undefined) {
      const address = this.frame.scratch();
      this.limbs().forEach((limb, index) => this.frame.program.store(at(address, index), limb));
      this.#address = address;
    }
    return this.#address;
  }

  #fits(range: Range): boolean {
    return this.#ranges.every((limb) => within(limb, range));
  }

  #map(change: (limb: Value, index: number) => Value): Element {
    const limbs = this.limbs().map(change);
    limbs.forEach((limb) => requireWithin(limb, int32, "A limb"));
    return new Element(this.frame, limbs);
  }

  #call(routine: string, operands: Element[], result: Address): Element {
    const addresses = operands.map((operand) => operand.#inMemory());
    this.frame.program.call(this.frame.prefix + routine, [result, ...addresses]);
    return new Element(this.frame, result);
  }

  plus(other: Element): Element {
    const limbs = other.limbs();
    return this.#map((limb, index) => this.frame.program.add(limb, limbs[index]));
  }

  minus(other: Element): Element {
    const limbs = other.limbs();
    return this.#map((limb, index) => this.frame.program.subtract(limb, limbs[index]));
  }

  negated(): Element {
    return this.frame.constant(0n).minus(this);
  }

  scaled(factor: bigint): Element {
    return this.#map((limb) => this.frame.program.scale(limb, factor));
  }

  times(other: Element, into = this.frame.scratch()): Element {
    const [small, large] = this.#fits(operandRanges.small) ? [this, other] : [other, this];
    if (!small.#fits(operandRanges.small) || !large.#fits(operandRanges.large)) {
      throw new OverflowError("The factors of a product are too large: carry one first.");
    }
    return this.#call("product", [small, large], into);
  }

  squared(into = this.frame.scratch()): Element {
    if (!this.#fits(operandRanges.small)) {
      throw new OverflowError("An element is too large to square: carry it first.");
    }
    return this.#call("square", [this], into);
  }

  carried(): Element {
    return new Element(this.frame, reduce(this.frame.program, this.frame.modulus, this.limbs()));
  }

  canonical(): Element {
    return new Element(this.frame, canonical(this.frame.program, this.frame.modulus, this.limbs()));
  }

  /** A mask. */
  isZero(): Value {
    if (!this.#fits(operandRanges.large)) {
      throw new OverflowError("An element is too large to test for zero: carry it first.");
    }
    const mask = this.frame.scratch();
    this.#call("zeroMask", [this], mask);
    return this.frame.program.load(mask, { min: -1n, max: 0n });
  }

  /** This element, or `other` where the mask is set. */
  unless(mask: Value, other: Element): Element {
    const limbs = other.limbs();
    return this.#map((limb, index) => this.frame.program.select(mask, limbs[index], limb));
  }
}

/** An element with a fixed place in memory. Like a variable, it reads as whatever was last set. */
export class Slot extends Element {
  readonly #address: Address;

  constructor(frame: Frame, address: Address) {
    super(frame, address);
    this.#address = address;
  }

  set(element: Element): void {
    element.limbs().forEach((limb, index) => {
      requireWithin(limb, carried, "A stored limb");
      this.frame.program.store(at(this.#address, index), limb);
    });
  }

  multiplyBy(factor: Element): void {
    this.times(factor, this.#address);
  }

  square(): void {
    this.squared(this.#address);
  }
}

/** One word for each lane, in the caller's memory. */
export interface Word {
  get(): Value;
  set(value: Value): void;
}

function at(address: Address, offset: number): Address {
  return { ...address, offset: address.offset + offset };
}

/** One routine being written: its parameters, in the order asked for, and its scratch space. */
export class Frame {
  readonly program = new Program();
  readonly strides: number[] = [];
  readonly modulus: Modulus;
  readonly prefix: string;
  #scratchUsed = 0;

  constructor(modulus: Modulus, prefix: string) {
    this.modulus = modulus;
    this.prefix = prefix;
  }

  #parameter(stride: number): Address {
    return { parameter: this.strides.push(stride) - 1, offset: 0 };
  }

  /** A parameter with so many elements in each block, or one such for all blocks. */
  slots(count: number, shared?: "shared"): Slot[] {
    const { limbs } = this.modulus;
    const address = this.#parameter(shared ? 0 : count * limbs);
    return Array.from({ length: count }, (_, index) => new Slot(this, at(address, index * limbs)));
  }

  /** A parameter of one element in each block, or one for all blocks. */
  slot(shared?: "shared"): Slot {
    return new Slot(this, this.#parameter(shared ? 0 : this.modulus.limbs));
  }

  /** A parameter of bare limbs. */
  limbs(count: number, range: Range): Value[] {
    const address = this.#parameter(count);
    return Array.from({ length: count }, (_, index) =>
      this.program.load(at(address, index), range),
    );
  }

  /** A parameter of one word, `stride` limbs after the last block's. */
  word(stride = 1): Word {
    const address = this.#parameter(stride);
    return {
      get: () => this.program.load(address, int32),
      set: (value) => this.program.store(address, value),
    };
  }

  constant(value: bigint): Element {
    const limbs = this.modulus.digits(value).map((digit) => this.program.constant(digit));
    return new Element(this, limbs);
  }

  variable(initial: Element): Slot {
    const slot = new Slot(this, this.scratch());
    slot.set(initial);
    return slot;
  }

  scratch(): Address {
    const offset = this.#scratchUsed;
    this.#scratchUsed += this.modulus.limbs;
    if (this.#scratchUsed > scratchLimbs) throw new Error("A routine needs more scratch space.");
    return { offset };
  }
}
