// The group law in Jacobian coordinates, as in Hankerson, Menezes and Vanstone, "Guide to Elliptic
// Curve Cryptography", section 3.2.2. Its time depends on the values.
import type { CurveParameters } from "../parameters.ts";
import { integer, one, zero } from "./integers.ts";
import type { Integer } from "./integers.ts";

/** The affine point (x/z², y/z³), or the identity where z is zero. */
export interface Point {
  readonly x: Integer;
  readonly y: Integer;
  readonly z: Integer;
}

export const identity: Point = { x: zero, y: zero, z: zero };

const three = integer(3);

/** The points of y² = x³ + a·x + b modulo p. */
export class ReferenceCurve {
  readonly #p: Integer;
  readonly #a: Integer;
  readonly #b: Integer;

  constructor(curve: CurveParameters) {
    this.#p = integer(curve.p);
    this.#a = integer(curve.a);
    this.#b = integer(curve.b);
  }

  #product(...factors: Integer[]): Integer {
    return factors.reduce((product, factor) => product.multiply(factor).mod(this.#p));
  }

  #difference(...terms: Integer[]): Integer {
    return terms.reduce((rest, term) => rest.subtract(term)).mod(this.#p);
  }

  /** Whether affine coordinates are reduced and satisfy the equation. */
  contains({ x, y }: Point): boolean {
    if (x.compareTo(this.#p) >= 0 || y.compareTo(this.#p) >= 0) return false;
    const right = this.#product(x, x, x).add(this.#a.multiply(x)).add(this.#b);
    return this.#difference(this.#product(y, y), right).equals(zero);
  }

  toAffine({ x, y, z }: Point): Point {
    if (z.equals(zero)) return identity;
    if (z.equals(one)) return { x, y, z };
    const w = z.modInverse(this.#p);
    return { x: this.#product(x, w, w), y: this.#product(y, w, w, w), z: one };
  }

  negate({ x, y, z }: Point): Point {
    return { x, y: this.#difference(zero, y), z };
  }

  double({ x, y, z }: Point): Point {
    const yy = this.#product(y, y);
    const zz = this.#product(z, z);
    const s = this.#product(x.shiftLeft(2), yy);
    const m = this.#product(x.multiply(three), x).add(this.#product(zz.multiply(this.#a), zz));
    const x3 = this.#difference(m.multiply(m), s, s);
    const y3 = this.#difference(m.multiply(s.subtract(x3)), yy.multiply(yy).shiftLeft(3));
    return { x: x3, y: y3, z: this.#product(y.shiftLeft(1), z) };
  }

  add(first: Point, second: Point): Point {
    if (first.z.equals(zero)) return second;
    if (second.z.equals(zero)) return first;
    const zz1 = this.#product(first.z, first.z);
    const zz2 = this.#product(second.z, second.z);
    const u = this.#product(first.x, zz2);
    const s = this.#product(first.y, zz2, second.z);
    const h = this.#difference(second.x.multiply(zz1), u);
    const r = this.#difference(this.#product(second.y, zz1, first.z), s);
    if (h.equals(zero)) return r.equals(zero) ? this.double(first) : identity;
    const hh = this.#product(h, h);
    const hhh = this.#product(hh, h);
    const v = this.#product(u, hh);
    const x3 = this.#difference(r.multiply(r), hhh, v, v);
    const y3 = this.#difference(r.multiply(v.subtract(x3)), s.multiply(hhh));
    return { x: x3, y: y3, z: this.#product(first.z, second.z, h) };
  }

  /** Σ scalars[i]·points[i], by doubling and adding from the top bit down. */
  sumOfMultiples(points: readonly Point[], scalars: readonly Integer[]): Point {
    const bits = scalars.reduce((most, scalar) => Math.max(most, scalar.bitLength()), 0);
    let sum = identity;
    for (let bit = bits - 1; bit >= 0; bit--) {
      sum = this.double(sum);
      points.forEach((point, index) => {
        if (scalars[index].testBit(bit)) sum = this.add(sum, point);
      });
    }
    return sum;
  }
}
