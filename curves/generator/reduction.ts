// From columns back to limbs. Limbs are signed, and an element has many forms until `canonical`.
//
// For p224-28, B^8 = −(B^5 + B^2 + 1), and `fold` comes to
//
//     r0 = c0 − c8 + c11                r4 = c4 − c10 − c12 + c13
//     r1 = c1 − c9 + c12                r5 = c5 − c8 − c13 + c14
//     r2 = c2 − c8 − c10 + c11 + c13    r6 = c6 − c9 − c14
//     r3 = c3 − c9 − c11 + c12 + c14    r7 = c7 − c10
import { limbBits } from "../kernel/limbs.ts";
import { radix } from "./modulus.ts";
import type { Modulus } from "./modulus.ts";
import { OverflowError, productRange, requireWithin, sumRange, within } from "./program.ts";
import type { Program, Range, Value } from "./program.ts";

/** Limbs of up to `multiple` times B either way, with room for a last small carry. */
export function magnitude(multiple: number): Range {
  const max = BigInt(multiple) * (radix + radix / 256n);
  return { min: -max, max };
}

/** The limbs of every element that a routine reads or leaves in memory. */
export const carried = magnitude(1);

const mostPasses = 4;

function carryFrom(program: Program, columns: Value[], index: number): void {
  const carry = program.shiftRight(columns[index], limbBits);
  columns[index] = program.lowBits(columns[index], limbBits);
  columns[index + 1] = index + 1 < columns.length ? program.add(columns[index + 1], carry) : carry;
}

/** Carries upwards out of each column, from `first` on, that needs it. The list may grow. */
function carry(program: Program, columns: Value[], first: number): Value[] {
  const result = [...columns];
  for (let index = first; index < result.length; index++) {
    if (!within(result[index], carried)) carryFrom(program, result, index);
  }
  return result;
}

/** Replaces the weight of each column past the last limb by its residue. */
function fold(program: Program, modulus: Modulus, columns: Value[]): Value[] {
  const all = modulus.isSparse ? columns : carry(program, columns, modulus.limbs);
  const high = all.slice(modulus.limbs);
  const residues = high.map((_, index) => modulus.digitsOfPower(modulus.limbs + index));
  return all
    .slice(0, modulus.limbs)
    .map((column, limb) =>
      high.reduce((sum, value, k) => program.addMultiple(sum, value, residues[k][limb]), column),
    );
}

/** Folds and carries until the ranges show that every limb is `carried`. */
export function reduce(program: Program, modulus: Modulus, columns: Value[]): Value[] {
  let limbs = fold(program, modulus, columns);
  for (let pass = 0; !limbs.every((limb) => within(limb, carried)); pass++) {
    if (pass === mostPasses) throw new OverflowError("The carries do not die out.");
    limbs = fold(program, modulus, carry(program, limbs, 0));
  }
  return limbs;
}

/** The same integer with every limb in 0..B − 1 but the last, which so has the sign. */
function ripple(program: Program, limbs: Value[]): Value[] {
  const result = [...limbs];
  for (let index = 0; index < result.length - 1; index++) carryFrom(program, result, index);
  return result;
}

/** The same residue, rippled, and strictly between −m and 2m. */
function nearlyCanonical(program: Program, modulus: Modulus, limbs: Value[]): Value[] {
  const last = modulus.limbs - 1;
  const topBits = modulus.bits - limbBits * last;
  const excess = program.shiftRight(limbs[last], topBits);
  const residue = modulus.signedDigits((1n << BigInt(modulus.bits)) - modulus.value);
  const folded = limbs
    .with(last, program.lowBits(limbs[last], topBits))
    .map((limb, index) => program.addMultiple(limb, excess, residue[index]));
  const total = folded
    .map((limb, index) => {
      const weight = radix ** BigInt(index);
      return productRange(limb, { min: weight, max: weight });
    })
    .reduce(sumRange);
  requireWithin(total, { min: 1n - modulus.value, max: 2n * modulus.value - 1n }, "An element");
  return ripple(program, folded);
}

/** The one form of a residue: its value in 0..m − 1, rippled. */
export function canonical(program: Program, modulus: Modulus, limbs: Value[]): Value[] {
  const last = modulus.limbs - 1;
  const one = program.constant(1n);
  const m = modulus.signedDigits(modulus.value);
  const plusMultiple = (value: Value[], times: Value, sign: bigint): Value[] =>
    ripple(
      program,
      value.map((limb, index) => program.addMultiple(limb, times, sign * m[index])),
    );
  const x = nearlyCanonical(program, modulus, limbs);
  const belowZero = program.isNegative(x[last]);
  const belowModulus = program.isNegative(plusMultiple(x, one, -1n)[last]);
  // Masks are −1, so this is ⌊x / m⌋: one of −1, 0 and 1.
  const quotient = program.add(program.add(one, belowZero), belowModulus);
  const result = plusMultiple(x, quotient, -1n);
  // The last limb is at most m's own, which the ranges can't see.
  return result.with(last, { ...result[last], min: 0n, max: modulus.digits(modulus.value)[last] });
}

/** A mask for whether the residue is zero. */
export function isZero(program: Program, modulus: Modulus, limbs: Value[]): Value {
  const x = nearlyCanonical(program, modulus, limbs);
  const allZero = (values: Value[]): Value =>
    program.isZero(values.reduce((bits, value) => program.bitwise("or", bits, value)));
  const differences = modulus
    .digits(modulus.value)
    .map((digit, index) => program.bitwise("xor", x[index], program.constant(digit)));
  return program.bitwise("or", allZero(x), allZero(differences));
}
