// combvote/precompute. See docs/library.md.
import { groupOf, isBytes, unwrapPoint, withScalars, wrapPoint } from "../curves/curve.ts";
import type { Curve, Point } from "../curves/curve.ts";
import { CurveError } from "../curves/group.ts";
import type { CombLayout } from "../curves/group.ts";
import { encodeTable, readTable } from "./table.ts";

export type { CombLayout };

/** A table whose every entry has been checked. */
export interface Table {
  /** The table's point times each scalar, with regular execution: the scalars may be secret. */
  multiplyAll(scalars: readonly Uint8Array[]): Point[];
}

/** The comb table of a point: comb2, unless a layout of 5 to 50 kB is given. */
export function buildTable(
  curve: Curve,
  point: Point,
  layout?: CombLayout,
): Uint8Array<ArrayBuffer> {
  const group = groupOf(curve);
  if (layout === null) throw new CurveError("bad-argument", "A layout is { teeth, tables }.");
  return encodeTable(group, unwrapPoint(group, point), layout).slice();
}

/** Keeps a copy of the table. Throws `bad-table` unless every byte is right for this point. */
export function openTable(curve: Curve, point: Point, table: Uint8Array): Table {
  const group = groupOf(curve);
  if (!isBytes(table)) throw new CurveError("bad-table", "A table is read from a Uint8Array.");
  const comb = readTable(group, unwrapPoint(group, point), table);
  return {
    multiplyAll(scalars) {
      const products = withScalars(group, scalars, (packed) => comb.multiplyAll(packed));
      return scalars.map((_, index) =>
        wrapPoint(group, products.subarray(index * group.width, (index + 1) * group.width)),
      );
    },
  };
}
