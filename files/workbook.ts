import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import { columnLetter, UnreadableFile } from "./problems.ts";
import { findHidden, type Hidden } from "./workbook-hidden.ts";

/** Room for a million voters in five columns. */
const largestUnpacked = 400 * 2 ** 20;
/** Real sheets shrink about tenfold; deflate can reach a thousandfold. */
const largestRatio = 100;
const alwaysAllowed = 16 * 2 ** 20;
/** The library fills the whole rectangle up to the last cell, however few are in use. */
const mostCells = 20_000_000;
const cellsPerByte = 100;
const lastRow = 2 ** 20;

/** Unpacks the XML parts in small steps, counting real bytes, since declared sizes can lie. */
function unpack(bytes: Uint8Array): Map<string, string> {
  let limit = alwaysAllowed;
  const parts = new Map<string, string>();
  let unpacked = 0;
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const decoder = new TextDecoder();
    let text = "";
    file.ondata = (error, chunk, final) => {
      if (error) throw error;
      unpacked += chunk.length;
      if (unpacked > limit) {
        const other = `${Math.round(limit / 2 ** 20)} MiB`;
        throw new UnreadableFile("file-unpacks-too-large", { other });
      }
      text += decoder.decode(chunk, { stream: !final });
      if (final) parts.set(file.name, text);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  const step = 8192;
  for (let offset = 0; offset < bytes.length; offset += step) {
    limit = Math.min(largestUnpacked, alwaysAllowed + offset * largestRatio);
    unzip.push(bytes.subarray(offset, offset + step), offset + step >= bytes.length);
  }
  return parts;
}

/** Counted from 1. */
function columnNumber(letters: string): number {
  let column = 0;
  for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
  return column;
}

/** Some programs leave out where a cell is when it follows the last, but the library must be told. */
function withReferences(xml: string): string {
  if (!/<(\w+:)?c(?=[\s/>])(?![^<>]*\sr\s*=)/.test(xml)) return xml;
  let [row, column] = [0, 0];
  const tags = /(<(?:\w+:)?(c|row))(?=[\s/>])([^<>]*)/g;
  return xml.replace(tags, (tag, start: string, name: string, attributes: string) => {
    const [given, letters = "", digits] = /\sr\s*=\s*["']([A-Z]{0,3})(\d*)/.exec(attributes) ?? [];
    if (name === "row") [row, column] = [given ? Number(digits) : row + 1, 0];
    else column = given ? columnNumber(letters) : column + 1;
    if (given || name === "row") return tag;
    return `${start} r="${columnLetter(column - 1)}${row}"${attributes}`;
  });
}

/** The cells of a sheet's rectangle, counted from every reference that the library could follow. */
function countCells(xml: string): number {
  let rows = 0;
  let columns = 1;
  // Outside the tags of cells and rows, `r=` declares a namespace or is somebody's text.
  for (const [tag] of xml.matchAll(/<([^\s<>]*:)?(c|row)\s[^<]*/g)) {
    // The library's parser is lenient, and could find a reference beyond a stray "<".
    const closed = /^\S+(?:\s+[^\s=>]+\s*=\s*(?:"[^"]*"|'[^']*'))*\s*(\/?)>/.exec(tag);
    if (!closed) throw new UnreadableFile("file-damaged");
    for (const [, reference] of tag.matchAll(/[\s:]r\s*=\s*["']([^"']*)/g)) {
      const [, letters, digits] = /^([A-Z]{0,3})(\d+)$/.exec(reference) ?? [];
      if (!digits || Number(digits) > lastRow) throw new UnreadableFile("file-damaged");
      // Formatting alone often reaches the last row, and costs nothing.
      if (closed[1] === "/") continue;
      rows = Math.max(rows, Number(digits));
      columns = Math.max(columns, columnNumber(letters));
    }
  }
  return rows * columns;
}

/** For each cell style, the digits to which a format such as "00000" pads a number. */
function paddedWidths(styles: string): number[] {
  const widths = new Map<string | undefined, number>();
  const formatId = (tag: string): string | undefined => /numFmtId="(\d+)"/.exec(tag)?.[1];
  for (const [tag] of styles.matchAll(/<numFmt [^<>]*>/g)) {
    widths.set(formatId(tag), /formatCode="(0{2,30})"/.exec(tag)?.[1].length ?? 0);
  }
  const cellStyles = styles.slice(styles.indexOf("<cellXfs"), styles.indexOf("</cellXfs>"));
  return [...cellStyles.matchAll(/<xf [^<>]*>/g)].map(([tag]) => widths.get(formatId(tag)) ?? 0);
}

/** The library would read #N/A as an empty cell, and an id shown as 007 as 7: make both text. */
function asShown(sheet: string, widths: number[]): string {
  const withErrors = sheet.replaceAll(' t="e"', ' t="str"');
  if (!widths.some(Boolean)) return withErrors;
  return withErrors.replace(
    /<c (r="\w+") s="(\d+)"(?: t="n")?>\s*(?:<f>[^<]*<\/f>\s*)?<v>(\d+)(?:\.0)?<\/v>/g,
    (cell, reference: string, style: string, digits: string) => {
      const width = widths[Number(style)];
      return width ? `<c ${reference} t="str"><v>${digits.padStart(width, "0")}</v>` : cell;
    },
  );
}

/** The workbook packed again without compression, so that the library sees only what was checked. */
function checkedCopy(bytes: Uint8Array, parts: Map<string, string>): ArrayBuffer {
  if (!parts.has("xl/workbook.xml")) {
    if (strFromU8(bytes.subarray(0, 200), true).includes("opendocument")) {
      throw new UnreadableFile("file-format", { value: "an OpenDocument file" });
    }
    const isCutShort = !strFromU8(bytes.subarray(-1000), true).includes("PK\x05\x06");
    if (isCutShort) throw new UnreadableFile("file-damaged");
    throw new UnreadableFile("file-format", { value: "a zip archive" });
  }
  const widths = paddedWidths(parts.get("xl/styles.xml") ?? "");
  const files: Record<string, Uint8Array> = {};
  const limit = Math.min(mostCells, lastRow + bytes.length * cellsPerByte);
  let cells = 0;
  for (const [name, part] of parts) {
    const isSheet = /<(\w+:)?sheetData/.test(part);
    const xml = isSheet ? withReferences(part) : part;
    if (isSheet) cells += countCells(xml);
    if (cells > limit) {
      throw new UnreadableFile("sheet-too-large", { other: limit.toLocaleString("en") });
    }
    files[name] = strToU8(isSheet ? asShown(xml, widths) : xml);
  }
  return zipSync(files, { level: 0 }).buffer;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.slice(0, 10) ?? "#VALUE!";
  return cell === null ? "" : `${cell as string | number | boolean}`;
}

export interface WorkbookSheet {
  name: string;
  rows: string[][];
  hidden?: Hidden;
}

/** The checked copy and what is hidden, so that the unpacked text need not be kept. */
function open(bytes: Uint8Array): { copy: Blob; hidden: Hidden[] } {
  const parts = unpack(bytes);
  return { copy: new Blob([checkedCopy(bytes, parts)]), hidden: findHidden(parts) };
}

/** Every sheet of an xlsx file, with each cell as text. */
export async function readWorkbook(bytes: Uint8Array): Promise<WorkbookSheet[]> {
  const { default: readXlsxFile } = await import("read-excel-file/universal");
  try {
    const { copy, hidden } = open(bytes);
    // A sheet that is only a chart has no data.
    return (await readXlsxFile(copy)).map(({ sheet, data = [] }, index) => ({
      name: sheet,
      rows: data.map((row) => row.map(cellText)),
      hidden: hidden[index],
    }));
  } catch (error) {
    throw error instanceof UnreadableFile ? error : new UnreadableFile("file-damaged");
  }
}
