// jsbn's integers, to and from packed bytes.
import jsbn from "jsbn";
import { CurveError } from "../group.ts";

/** An integer of any size. */
export type Integer = jsbn.BigInteger;

/** The same value as a jsbn integer. */
export function integer(value: bigint | number): Integer {
  return new jsbn.BigInteger(value.toString(16), 16);
}

export const zero = integer(0);
export const one = integer(1);

/** Reads big-endian values of `width` bytes each. */
export function unpack(bytes: Uint8Array, width: number): Integer[] {
  if (bytes.length % width !== 0) {
    throw new CurveError("bad-argument", `Expected a multiple of ${width} bytes.`);
  }
  const values: Integer[] = [];
  for (let start = 0; start < bytes.length; start += width) {
    // jsbn reads two's complement, so a leading zero keeps the value positive.
    values.push(new jsbn.BigInteger([0, ...bytes.subarray(start, start + width)]));
  }
  return values;
}

/** Writes big-endian values of `width` bytes each. */
export function pack(values: readonly Integer[], width: number): Uint8Array {
  const bytes = new Uint8Array(values.length * width);
  values.forEach((value, index) => {
    const digits = value.toByteArray().slice(-width);
    bytes.set(digits, (index + 1) * width - digits.length);
  });
  return bytes;
}

/** Combines element by element. A second list of one value goes with every element of the first. */
export function pairwise<A, B, C>(first: A[], second: B[], combine: (a: A, b: B) => C): C[] {
  if (second.length !== 1 && second.length !== first.length) {
    throw new CurveError("bad-argument", "The two batches differ in length.");
  }
  return first.map((value, index) => combine(value, second[second.length === 1 ? 0 : index]));
}
