// A comb table as a file. It is a function of curve, base point and layout:
//
//   "CVT"  version  curve  teeth  tables  entries…
//
// with one byte for each number, and x then y for each entry.
import { CurveError } from "../curves/group.ts";
import type { CombLayout, CurveName, FixedBase, Group, Points } from "../curves/group.ts";
import { curveParameters } from "../curves/parameters.ts";

/** The paper's comb2: two tables, 512 points in all. */
export const defaultLayout: CombLayout = Object.freeze({ teeth: 9, tables: 2 });

const magic = [0x43, 0x56, 0x54];
const version = 1;
const curveNumbers: Record<CurveName, number> = { "p224-28": 1, secp256k1: 2 };
const headerLength = 7;
const smallestTable = 5_000;

/** The most bytes that a table may take. */
export const largestTable = 50_000;

/** Bytes in the table of one base. */
export function tableSize(curve: CurveName, { teeth, tables }: CombLayout): number {
  return headerLength + tables * 2 ** (teeth - 1) * 2 * curveParameters[curve].width;
}

/** Why a layout can't be used on this curve, or undefined where it can. */
export function layoutProblem(curve: CurveName, layout: CombLayout): string | undefined {
  const { teeth, tables } = layout;
  if (!Number.isInteger(teeth) || teeth < 2) return "A comb has a whole number of teeth, from 2.";
  if (!Number.isInteger(tables) || tables < 1 || tables > 255) {
    return "A comb has a whole number of tables, from 1 to 255.";
  }
  const size = tableSize(curve, layout);
  if (size >= smallestTable && size <= largestTable) return undefined;
  return `With teeth ${teeth} and tables ${tables}, a comb on ${curve} takes ${size} bytes; it must take 5 to 50 kB.`;
}

function header(curve: CurveName, { teeth, tables }: CombLayout): number[] {
  return [...magic, version, curveNumbers[curve], teeth, tables];
}

/** Builds the table of a point. */
export function encodeTable(group: Group, base: Points, layout = defaultLayout): Uint8Array {
  const problem = layoutProblem(group.name, layout);
  if (problem !== undefined) throw new CurveError("bad-argument", problem);
  const bytes = new Uint8Array(tableSize(group.name, layout));
  bytes.set(header(group.name, layout));
  bytes.set(group.combEntries(base, layout), headerLength);
  return bytes;
}

/** The layout of a table, once its header and length are found right. The entries are not read. */
export function tableLayout(curve: CurveName, bytes: Uint8Array): CombLayout {
  const refuse = (reason: string): never => {
    throw new CurveError("bad-table", reason);
  };
  if (bytes.length < headerLength || magic.some((byte, index) => bytes[index] !== byte)) {
    refuse("These bytes are not a comb table.");
  }
  const [foundVersion, foundCurve, teeth, tables] = bytes.subarray(magic.length, headerLength);
  if (foundVersion !== version) refuse(`The table's version, ${foundVersion}, is not known.`);
  if (foundCurve !== curveNumbers[curve]) refuse(`The table is not for ${curve}.`);
  const layout = { teeth, tables };
  const problem = layoutProblem(curve, layout);
  if (problem !== undefined) refuse(problem);
  const size = tableSize(curve, layout);
  if (bytes.length !== size) refuse(`The table has ${bytes.length} bytes; it should have ${size}.`);
  return layout;
}

/** Throws `bad-table` unless every byte is right and the layout, where one is given, is that one. */
export function readTable(
  group: Group,
  base: Points,
  bytes: Uint8Array,
  layout?: CombLayout,
): FixedBase {
  const found = tableLayout(group.name, bytes);
  if (layout !== undefined && (found.teeth !== layout.teeth || found.tables !== layout.tables)) {
    throw new CurveError("bad-table", "The table does not have the expected layout.");
  }
  return group.openComb(base, found, bytes.subarray(headerLength));
}
