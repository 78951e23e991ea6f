// The signed comb, from its definition in docs/arithmetic.md.
import type { CombLayout } from "../group.ts";
import { identity } from "./curve.ts";
import type { Point, ReferenceCurve } from "./curve.ts";
import { one } from "./integers.ts";
import type { Integer } from "./integers.ts";

function spacingOf(order: Integer, { teeth, tables }: CombLayout): number {
  return Math.ceil(order.bitLength() / (teeth * tables));
}

/**
 * Tooth i is 2^(i·spacing)·base. An entry is its table's last tooth, plus each other tooth whose
 * bit is set in the entry's index, minus the rest.
 */
export function buildComb(
  curve: ReferenceCurve,
  order: Integer,
  layout: CombLayout,
  base: Point,
): Point[] {
  const step = one.shiftLeft(spacingOf(order, layout));
  const teeth = [base];
  while (teeth.length < layout.teeth * layout.tables) {
    teeth.push(curve.sumOfMultiples(teeth.slice(-1), [step]));
  }
  const entries: Point[] = [];
  while (teeth.length > 0) {
    const others = teeth.splice(0, layout.teeth - 1);
    let row = teeth.splice(0, 1);
    for (const tooth of others) {
      const minus = row.map((entry) => curve.add(entry, curve.negate(tooth)));
      row = [...minus, ...row.map((entry) => curve.add(entry, tooth))];
    }
    entries.push(...row);
  }
  return entries;
}

/** Writes the scalar as Σ ±2^i, with + where bit i of `signs` is set, and adds column by column. */
export function multiplyByComb(
  curve: ReferenceCurve,
  order: Integer,
  layout: CombLayout,
  entries: readonly Point[],
  scalar: Integer,
): Point {
  const spacing = spacingOf(order, layout);
  const allOnes = one.shiftLeft(spacing * layout.teeth * layout.tables).subtract(one);
  const half = order.add(one).shiftRight(1);
  const signs = scalar.add(allOnes).multiply(half).mod(order);
  const rowLength = 2 ** (layout.teeth - 1);
  let sum = identity;
  for (let column = spacing - 1; column >= 0; column--) {
    sum = curve.double(sum);
    for (let table = 0; table < layout.tables; table++) {
      let index = 0;
      for (let tooth = 0; tooth < layout.teeth; tooth++) {
        if (signs.testBit((table * layout.teeth + tooth) * spacing + column)) index += 2 ** tooth;
      }
      const entry =
        index >= rowLength
          ? entries[table * rowLength + index - rowLength]
          : curve.negate(entries[table * rowLength + rowLength - 1 - index]);
      sum = curve.add(sum, entry);
    }
  }
  return sum;
}
