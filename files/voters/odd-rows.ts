// Tests for rows that are not a voter's, or not as they were meant. Each is made for one sheet.
import { commonest, type Row, type Sheet } from "../sheets.ts";
import { fold } from "../text.ts";
import { isMailbox, resemblesAddress } from "./addresses.ts";
import type { VoterListLayout } from "./layout.ts";

type RowTest = (row: Row) => boolean;

const totalLabel =
  /^(grand |sub|sous-|gesamt|zwischen|eind)?(totals?|totaux|totaal|sum|summe|somme|suma|gesamt|ergebnis)(?![\p{L}\p{N}])/iu;

/** Whether a row has nothing but this text and numbers, as a total or a heading has. */
function isAloneIn(cells: string[], text: string): boolean {
  return cells.every((cell) => cell === text || !/\p{L}/u.test(cell));
}

/** A title, comment, total or repeated heading: never a row that may have meant an address. */
export function remarkTest(
  sheet: Sheet,
  { columns, headings, headerRow }: VoterListLayout,
): RowTest {
  const emailColumn = columns.indexOf("email");
  const idColumn = columns.indexOf("id");
  const header = fold(headings.join());
  const firstAddress = sheet.head.find((row) => row.cells.some(isMailbox))?.number ?? 0;
  return ({ cells, number }) => {
    if (/^#( |$)/.test(cells[0])) return true;
    if (cells[emailColumn]?.includes("@")) return false;
    const filled = cells.filter(Boolean);
    if (filled.some(resemblesAddress)) return false;
    // With an id of its own, "Suma Rao" or "Total Energies" is a voter.
    const hasId = ![undefined, "", filled[0]].includes(cells[idColumn]);
    if (totalLabel.test(filled[0]) && isAloneIn(cells, filled[0]) && !hasId) return true;
    if (headerRow === 0) return filled.length === 1 && number < firstAddress;
    return cells[0]?.length === headings[0].length && fold(cells.join()) === header;
  };
}

/** Taken for an id, "Printed on 3 May", a heading or a subtotal would be given a vote. */
export function oddIdTest(sheet: Sheet, layout: VoterListLayout): RowTest {
  const column = layout.columns.indexOf("id");
  const isRemark = remarkTest(sheet, layout);
  const rows = sheet.head.filter((row) => row.number > layout.headerRow && !isRemark(row));
  const ids = rows.map((row) => row.cells[column]).filter(Boolean);
  const isWord = (id: string): boolean => !/\s/.test(id) && /[\p{L}\p{N}]/u.test(id);
  const hasDigit = (id: string): boolean => /\d/.test(id);
  const usual = [isWord, hasDigit].filter((holds) => 2 * ids.filter(holds).length >= ids.length);
  const usualLength = commonest(ids.map((id) => id.length));
  return ({ cells }) => {
    const id = cells[column];
    if (!id) return false;
    if (isAloneIn(cells, id) && usual.some((holds) => !holds(id))) return true;
    // "Total, 25" may give the count under the ids.
    const label = cells.find((cell) => totalLabel.test(cell));
    if (label === undefined || !isAloneIn(cells, label)) return false;
    return label.replace(totalLabel, "").length < 2 || id.length !== usualLength;
  };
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
