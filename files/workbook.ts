import { strFromU8, strToU8, Unzip, UnzipInflate, zipSync } from "fflate";
import { UnreadableFile } from "./problems.ts";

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

/** The cells of a sheet's rectangle, counted from every reference that the library could follow. */
function countCells(xml: string): number {
  let rows = 0;
  let columns = 1;
  const endOfEmptyTag = /["'](\s+[\w:]+="[^"]*")*\s*\/>/y;
  for (const match of xml.matchAll(/[\s:]r\s*=\s*["']([^"']*)/g)) {
    const [, letters, digits] = /^([A-Z]{0,3})(\d+)$/.exec(match[1]) ?? [];
    if (digits === undefined || Number(digits) > lastRow) throw new UnreadableFile("file-damaged");
    // Formatting alone often reaches the last row, and costs nothing.
    endOfEmptyTag.lastIndex = match.index + match[0].length;
    if (endOfEmptyTag.test(xml)) continue;
    let column = 0;
    for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
    rows = Math.max(rows, Number(digits));
    columns = Math.max(columns, column);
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
    /<c (r="\w+") s="(\d+)"(?: t="n")?><v>(\d+)<\/v>/g,
    (cell, reference: string, style: string, digits: string) => {
      const width = widths[Number(style)];
      return width ? `<c ${reference} t="str"><v>${digits.padStart(width, "0")}</v>` : cell;
    },
  );
}

/** The workbook packed again without compression, so that the library sees only what was checked. */
function checkedCopy(bytes: Uint8Array): ArrayBuffer {
  const parts = unpack(bytes);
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
  for (const [name, xml] of parts) {
    const isSheet = /<(\w+:)?sheetData/.test(xml);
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

/** Every sheet of an xlsx file, with each cell as text. */
export async function readWorkbook(
  bytes: Uint8Array,
): Promise<{ name: string; rows: string[][] }[]> {
  const { default: readXlsxFile } = await import("read-excel-file/universal");
  try {
    const sheets = await readXlsxFile(new Blob([checkedCopy(bytes)]));
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data.map((row) => row.map(cellText)),
    }));
  } catch (error) {
    throw error instanceof UnreadableFile ? error : new UnreadableFile("file-damaged");
  }
}
