import { csvLine } from "../../files/csv.ts";

test.each([
  ["=1+1", "'=1+1"],
  ["+33 1", "'+33 1"],
  ["-A1", "'-A1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  [" =1", "' =1"],
  ["＝1", "'＝1"],
  ["a;=1", '"a;\'=1"'],
  ['a, "b"', '"a, ""b"""'],
  ["Jean-Luc", "Jean-Luc"],
  [-3, "-3"],
])("%j is written as %j, which no spreadsheet evaluates", (value, written) => {
  expect(csvLine([value, "x"])).toBe(`${written},x\r\n`);
});
