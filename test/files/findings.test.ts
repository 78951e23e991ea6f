import { readFileSync } from "node:fs";
import { findingCodes } from "../../files/problems.ts";

test("the pages have a sentence for each thing that a reader can find, and no other", () => {
  const keys = Object.keys(JSON.parse(readFileSync("client/lists/locales/en.json", "utf8")));
  const translated = keys.filter((key) => key.startsWith("finding."));
  expect(translated.sort()).toEqual(findingCodes.map((code) => `finding.${code}`).sort());
});
