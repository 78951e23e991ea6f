import { CurveError } from "../group.ts";
import type { ScalarField, Scalars } from "../group.ts";
import type { CurveParameters } from "../parameters.ts";
import { integer, pack, pairwise, unpack, zero } from "./integers.ts";
import type { Integer } from "./integers.ts";

/** Textbook arithmetic modulo the order. Its time depends on the values. */
export class ReferenceScalars implements ScalarField {
  readonly width: number;
  readonly order: bigint;
  readonly #n: Integer;

  constructor(curve: CurveParameters) {
    this.width = curve.width;
    this.order = curve.order;
    this.#n = integer(curve.order);
  }

  read(scalars: Uint8Array): Integer[] {
    return unpack(scalars, this.width);
  }

  #write(values: Integer[]): Scalars {
    const reduced = values.map((value) => value.mod(this.#n));
    return pack(reduced, this.width) as Scalars;
  }

  decode(bytes: Uint8Array): Scalars {
    if (bytes.length % this.width !== 0) {
      throw new CurveError("bad-scalar", `A scalar takes ${this.width} bytes.`);
    }
    const index = this.read(bytes).findIndex((value) => value.compareTo(this.#n) >= 0);
    if (index >= 0) throw new CurveError("bad-scalar", "A scalar is not below the order.", index);
    return bytes as Scalars;
  }

  fromWide(bytes: Uint8Array): Scalars {
    return this.#write(unpack(bytes, 48));
  }

  fromIntegers(values: ArrayLike<number>): Scalars {
    return this.#write(Array.from(values, (value) => integer(value | 0)));
  }

  add(a: Scalars, b: Scalars): Scalars {
    return this.#write(pairwise(this.read(a), this.read(b), (x, y) => x.add(y)));
  }

  subtract(a: Scalars, b: Scalars): Scalars {
    return this.#write(pairwise(this.read(a), this.read(b), (x, y) => x.subtract(y)));
  }

  multiply(a: Scalars, b: Scalars): Scalars {
    return this.#write(pairwise(this.read(a), this.read(b), (x, y) => x.multiply(y)));
  }

  invert(a: Scalars): Scalars {
    const values = this.read(a);
    if (values.some((value) => value.equals(zero))) {
      throw new CurveError("bad-argument", "Zero has no inverse.");
    }
    return this.#write(values.map((value) => value.modInverse(this.#n)));
  }

  sumRuns(a: Scalars, lengths: ArrayLike<number>): Scalars {
    const values = this.read(a);
    let end = 0;
    const runs = Array.from(lengths, (length) => values.slice(end, (end += length)));
    if (end !== values.length) {
      throw new CurveError("bad-argument", "The runs do not cover the batch.");
    }
    return this.#write(runs.map((run) => run.reduce((sum, value) => sum.add(value), zero)));
  }
}
