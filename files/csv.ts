/** Makes Excel read the file as UTF-8. */
export const csvByteOrderMark = "\ufeff";

/** What a spreadsheet would evaluate, with the full-width forms that some locales accept. */
const formula = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

function csvCell(value: string | number): string {
  if (typeof value === "number") return String(value);
  // A spreadsheet that splits at semicolons ignores our quotes, and starts a cell after each.
  const inner = value.replace(/([;\t\r\n][ "]*)(?=[=+\-@＝＋－＠])/g, "$1'");
  const text = formula.test(value) ? `'${inner}` : inner;
  return /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One line of CSV (RFC 4180), in which no text can be taken for a formula. */
export function csvLine(cells: readonly (string | number)[]): string {
  return `${cells.map(csvCell).join(",")}\r\n`;
}

/** A whole CSV file, ready for a spreadsheet. */
export function csvFile(rows: readonly (readonly (string | number)[])[]): string {
  return csvByteOrderMark + rows.map(csvLine).join("");
}
