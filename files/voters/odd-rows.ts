// Tests for rows that are not a voter's, or not as they were meant. Each is made for one sheet.
import { commonest, type Row, type Sheet } from "../sheets.ts";
import { fold } from "../text.ts";
import { isMailbox, resemblesAddress } from "./addresses.ts";
import type { VoterListLayout } from "./layout.ts";

type RowTest = (row: Row) => boolean;

const totalLabel = /^(grand |sub)?(total|totals|totaux|totaal|sum|summe|somme|suma|gesamt)\b/i;

/** A title, comment, total or repeated heading: never a row that may have meant an address. */
export function remarkTest(
  sheet: Sheet,
  { columns, headings, headerRow }: VoterListLayout,
): RowTest {
  const emailColumn = columns.indexOf("email");
  const header = fold(headings.join());
  const firstAddress = sheet.head.find((row) => row.cells.some(isMailbox))?.number ?? 0;
  return ({ cells, number }) => {
    if (/^#( |$)/.test(cells[0])) return true;
    if (cells[emailColumn]?.includes("@")) return false;
    const filled = cells.filter(Boolean);
    if (filled.some(resemblesAddress)) return false;
    if (totalLabel.test(filled[0]) && filled.slice(1).every((cell) => !/\p{L}/u.test(cell))) {
      return true;
    }
    if (headerRow === 0) return filled.length === 1 && number < firstAddress;
    return cells[0]?.length === headings[0].length && fold(cells.join()) === header;
  };
}

/** Taken for an id, a footer such as "Printed on 3 May" would be given a vote. */
export function footerTest(sheet: Sheet, layout: VoterListLayout): RowTest {
  const column = layout.columns.indexOf("id");
  const isWord = (cell = ""): boolean => !/\s/.test(cell) && /[\p{L}\p{N}]/u.test(cell);
  const isRemark = remarkTest(sheet, layout);
  const first = sheet.head.find((row) => row.number > layout.headerRow && !isRemark(row));
  if (!isWord(first?.cells[column])) return () => false;
  return ({ cells }) =>
    !!cells[column] && !isWord(cells[column]) && cells.filter(Boolean).length === 1;
}

/** A row in which a separator inside a name has pushed the cells along. */
export function overflowTest(sheet: Sheet, layout: VoterListLayout): RowTest {
  const { columns, headings, headerRow } = layout;
  const rows = sheet.head.filter((row) => row.number > headerRow);
  const usualLength = commonest(rows.map((row) => row.cells.length));
  const width = Math.max(columns.length, headings.length);
  // A column without a heading is a real one only if it numbers or fills most rows.
  const lastHeading = headings.findLastIndex(Boolean);
  const isStray = (index: number): boolean =>
    headerRow > 0 &&
    index > lastHeading &&
    (columns[index] ?? "ignore") === "ignore" &&
    rows.filter((row) => row.cells[index]).length <= Math.max(1, rows.length / 2);
  const stray = Array.from({ length: width }, (_, index) => isStray(index));
  return ({ cells }) =>
    (headerRow > 0 && cells.length > Math.max(width, usualLength)) ||
    cells.some((cell, index) => cell !== "" && (index >= width || stray[index]));
}
