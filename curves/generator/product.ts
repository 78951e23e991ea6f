// The columns of a product, before any carry. With three limbs:
//
//                      a2     a1     a0
//                ×     b2     b1     b0
//      --------------------------------
//                    a2b0   a1b0   a0b0
//             a2b1   a1b1   a0b1
//      a2b2   a1b2   a0b2
//      --------------------------------
//        c4     c3     c2     c1     c0
import { productRange, sumRange } from "./program.ts";
import type { Program, Value } from "./program.ts";

/** How to form the columns of a product. */
export type Multiplication = (program: Program, a: Value[], b: Value[]) => Value[];

/** For each column, the pairs of limbs (i, j) whose product falls in it. */
function columnPairs(limbs: number): [number, number][][] {
  return Array.from({ length: 2 * limbs - 1 }, (_, column) =>
    Array.from({ length: limbs }, (_, i): [number, number] => [i, column - i]).filter(
      ([, j]) => j >= 0 && j < limbs,
    ),
  );
}

/** Every product of a limb of each. */
export const schoolbook: Multiplication = (program, a, b) =>
  columnPairs(a.length).map(([[i, j], ...pairs]) =>
    pairs.reduce(
      (sum, [i, j]) => program.add(sum, program.multiply(a[i], b[j])),
      program.multiply(a[i], b[j]),
    ),
  );

/**
 * The same columns from little more than half the products, for targets where a product costs
 * several additions. It is Karatsuba's identity on every pair of limbs:
 *
 *     ai·bj + aj·bi = (ai − aj)(bj − bi) + ai·bi + aj·bj
 */
export const pairwiseKaratsuba: Multiplication = (program, a, b) => {
  const diagonal: Value[] = [];
  let diagonalSum: Value;
  return columnPairs(a.length).map((pairs, column) => {
    // Each column needs the sum of ai·bi over its own limbs: a window that grows, then shrinks.
    if (column < a.length) {
      diagonal.push(program.multiply(a[column], b[column]));
      diagonalSum = column === 0 ? diagonal[0] : program.add(diagonalSum, diagonal[column]);
    } else {
      const range = pairs.map(([i]) => productRange(a[i], b[i])).reduce(sumRange);
      diagonalSum = program.differenceKnownToBe(range, diagonalSum, diagonal[column - a.length]);
    }
    const crossed = pairs
      .filter(([i, j]) => i < j)
      .map(([i, j]) =>
        program.multiply(program.subtract(a[i], a[j]), program.subtract(b[j], b[i])),
      );
    const range = pairs.map(([i, j]) => productRange(a[i], b[j])).reduce(sumRange);
    return program.sumKnownToBe(range, [diagonalSum, ...crossed]);
  });
};

/** The columns of a², with ai·aj + aj·ai as one product. */
export function squareColumns(program: Program, a: Value[]): Value[] {
  const doubled = a.map((limb) => program.add(limb, limb));
  return columnPairs(a.length).map((pairs) =>
    pairs
      .filter(([i, j]) => i <= j)
      .map(([i, j]) => program.multiply(a[i], i === j ? a[j] : doubled[j]))
      .reduce((sum, product) => program.add(sum, product)),
  );
}
