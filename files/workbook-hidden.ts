// What a workbook holds but does not show. The library reads it like the rest, and does not say.

export interface Hidden {
  sheet: boolean;
  /** Their numbers, from 1. A filter hides rows in this way too. */
  rows: Set<number>;
}

function tagsNamed(xml: string | undefined, name: string): string[] {
  return xml?.match(new RegExp(`<(\\w+:)?${name}\\s[^<]*`, "g")) ?? [];
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`[\\s:]${name}="([^"]*)"`).exec(tag)?.[1];
}

function hiddenRowsOf(sheet = ""): Set<number> {
  const tags = sheet.match(/<(\w+:)?row\s[^<]*hidden="(1|true)"[^<]*/g) ?? [];
  return new Set(tags.map((tag) => Number(attribute(tag, "r"))));
}

/** For each sheet, in the workbook's order. `parts` are its XML files, by their paths. */
export function findHidden(parts: ReadonlyMap<string, string>): Hidden[] {
  const relations = tagsNamed(parts.get("xl/_rels/workbook.xml.rels"), "Relationship");
  const paths = new Map(
    relations.map((tag) => [
      attribute(tag, "Id"),
      attribute(tag, "Target")?.replace(/^(\/xl\/)?/, "xl/"),
    ]),
  );
  return tagsNamed(parts.get("xl/workbook.xml"), "sheet").map((tag) => ({
    sheet: /hidden/i.test(attribute(tag, "state") ?? ""),
    rows: hiddenRowsOf(parts.get(paths.get(attribute(tag, "id")) ?? "")),
  }));
}
