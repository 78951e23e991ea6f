import { readCandidateList } from "../../files/candidates.ts";

const named = (...names) => names.map((name) => ({ name }));

test.each([
  [
    "one name a line, commas and all",
    "Müller, Zoé\r\n\r\n Seán \r\n",
    named("Müller, Zoé", "Seán"),
  ],
  ["a one-column CSV", 'Name\n"Müller, Zoé"\n"Bob" Smith', named("Müller, Zoé", '"Bob" Smith')],
  ["a numbered list", "1. Library\n2. Garden", named("Library", "Garden")],
  ["a name that only looks numbered", "1. FC Köln\nGarden", named("1. FC Köln", "Garden")],
  [
    "groups as headings",
    "List A:\n- Ann\n# List B\n- Bob",
    [
      { name: "Ann", group: "List A" },
      { name: "Bob", group: "List B" },
    ],
  ],
  [
    "cells pasted from a spreadsheet",
    "Ann\tList A\thttps://x.org/ann\nBob\t\t",
    [{ name: "Ann", group: "List A", link: "https://x.org/ann" }, { name: "Bob" }],
  ],
  ["bullets pasted from a word processor", "•\tAnn\n\uf0b7\tBob", named("Ann", "Bob")],
  ["its numbers", "1)\tAnn\n2)\tBob", named("Ann", "Bob")],
  ["projects by their titles", "Title,Cost\nLibrary,9", named("Library")],
  ["a name without its title", "Name,Title\nAnn Lee,Professor", named("Ann Lee")],
  ["its parts likewise", "Title,First name,Last name\nDr,Ann,Lee", named("Ann Lee")],
  [
    "a French table under a title",
    'Conseil 2027\nListe;Nom;Prénom;Présentation;Site web\nA;Müller;Zoé;"Un;\ndeux";www.x.org',
    [{ name: "Zoé Müller", group: "A", description: "Un;\ndeux", link: "https://www.x.org" }],
  ],
])("reads %s", async (_, text, candidates) => {
  const list = await readCandidateList(text);
  expect(list.problems).toEqual([]);
  expect(list.candidates).toEqual(candidates);
});

test.each([
  ["group,link\nA,", "no-name-column", undefined],
  ["Ann\n\x1b[32mBob", "cell-garbled", 2],
  ["name,group\n,A", "candidate-without-name", 2],
  ["name,link\nAnn,javascript:alert(1)", "link-invalid", 2],
  ["name,group\nMüller, Zoé,A", "too-many-cells", 2],
  ["Ann\n".repeat(2001), "too-many-candidates", 2001],
])("names the row at fault in %.30j", async (text, code, row) => {
  const { problems } = await readCandidateList(text);
  expect(problems.map((problem) => [problem.code, problem.row])).toEqual([[code, row]]);
});

test("two candidates may share a name, with a note", async () => {
  const list = await readCandidateList("Ann\nAnn");
  expect(list.candidates).toEqual(named("Ann", "Ann"));
  expect(list.notes).toMatchObject([{ code: "candidate-twice", row: 2, other: "1" }]);
});
