import { headingReader, nameHeadings, rolesOf } from "../headings.ts";
import { columnLetter, type Findings } from "../problems.ts";
import { commonest, type Row } from "../sheets.ts";
import { closestWord } from "../spelling.ts";
import { fold } from "../text.ts";
import { isMailbox, resemblesAddress } from "./addresses.ts";
import type { VoterColumn } from "./cells.ts";

/** How a list was read, with its first rows, so that a person can check and change that. */
export interface VoterListLayout {
  sheets: string[];
  sheet: string;
  headerRow: number;
  headings: string[];
  columns: VoterColumn[];
  preview: { row: number; cells: string[] }[];
}

const headings = {
  ...nameHeadings,
  name: `${nameHeadings.name}, voter name, member name`,
  id: `id, identifier, voter id, member id, user id, student id, employee id, staff id, uid, login,
    voter login id, username, member number, member no, membership number, student number,
    employee number, staff number, voter number, identifiant, matricule, numéro d'adhérent,
    numéro de membre, numéro d'électeur, numéro d'étudiant, Kennung, Benutzername, Mitgliedsnummer,
    Mitgliedsnr, Matrikelnummer, Personalnummer, Wählernummer, identificador, usuario, DNI, NIF,
    número de socio, matrícula, lidnummer, studentnummer, personeelsnummer, gebruikersnaam`,
  email: `email, emails, email address, email addresses, mail, mail address, voter email, courriel,
    adresse courriel, adresse email, adresse mail, adresse électronique, mél, E-Mail-Adresse,
    Mailadresse, correo, correo electrónico, dirección de correo, dirección de correo electrónico,
    e-mailadres, mailadres`,
  weight: `weight, weights, weighting, vote weight, voting weight, voter weight, votes,
    number of votes, voting power, shares, poids, pondération, voix, nombre de voix, parts,
    tantièmes, Gewicht, Gewichtung, Stimmgewicht, Stimmengewicht, Stimmen, Stimmenzahl, Anteile,
    peso, ponderación, votos, número de votos, stemgewicht, weging, stemmen, aantal stemmen`,
  category: `category, categories, voter category, group, constituency, college, catégorie, collège,
    collège électoral, groupe, Kategorie, Gruppe, Wählergruppe, Statusgruppe, categoría, grupo,
    colegio, estamento, groep, geleding`,
  language: "language, lang, locale, langue, Sprache, idioma, lengua, taal",
};

/** What a heading stands for, in any shipped language. */
export const headingRole = headingReader(headings);

/** A column that nobody reads would change the result if it is one of these. */
const weightyHeadings = `weight poids gewicht stimmgewicht stemgewicht ponderation ponderacion
  category categorie kategorie categoria`.split(/\s+/);

/** The kinds of voter that begin a line of Helios's format. */
const heliosKinds = /^(password|cas|google|github|gitlab|facebook|yahoo|linkedin|ldap|live)$/i;

/** The row of headings: of those above the first address, the one with most known headings. */
export function findHeader(head: Row[]): Row | undefined {
  const known = (row: Row): number => new Set(row.cells.map(headingRole).filter(Boolean)).size;
  const candidates = head.filter((row) => known(row) > 0 && !row.cells.some(isMailbox));
  const firstAddress = head.find((row) => row.cells.some(isMailbox))?.number ?? Infinity;
  const likely = candidates.filter((row) => row.number < firstAddress || known(row) > 1);
  const most = Math.max(...likely.map(known));
  return likely.find((row) => known(row) === most);
}

/** Headings in a language that we don't know: a full row of words just above the first address. */
export function findForeignHeader(head: Row[]): Row | undefined {
  const first = head.findIndex((row) => row.cells.some(isMailbox));
  if (first < 1) return undefined;
  const { cells } = head[first - 1];
  const isWord = (cell: string): boolean => /\p{L}/u.test(cell) && !resemblesAddress(cell);
  const full = cells.length > 1 && cells.length === head[first].cells.length;
  return full && cells.every(isWord) && !heliosKinds.test(cells[0]) ? head[first - 1] : undefined;
}

function valuesOf(rows: Row[], column: number): string[] {
  return rows.map((row) => row.cells[column]).filter(Boolean);
}

function addressColumn(rows: Row[]): number {
  const columns = rows.map((row) => row.cells.findIndex(isMailbox)).filter((index) => index >= 0);
  return columns.length > 0 ? commonest(columns) : -1;
}

/** Assigns columns by their headings, and finds the addresses by content where none says so. */
export function columnsByHeading(header: Row, rows: Row[], findings: Findings): VoterColumn[] {
  const columns: VoterColumn[] = rolesOf(header.cells, headingRole);
  const addresses = addressColumn(rows);
  if (!columns.includes("email") && addresses >= 0) {
    // A login that is an address serves as both.
    if (["ignore", "id"].includes(columns[addresses])) columns[addresses] = "email";
  }
  header.cells.forEach((value, index) => {
    if (columns[index] !== "ignore" || fold(value) === "height") return;
    const contained = weightyHeadings.find((word) => fold(value).includes(word));
    const other = contained ?? closestWord(value, weightyHeadings);
    const role = other && headingRole(other);
    if (role && !columns.includes(role)) {
      findings.add("column-misspelt", { column: columnLetter(index), value, other });
    }
  });
  return columns;
}

const isNumber = (cell: string): boolean => /^[\d.,]+$/.test(cell);

/** One odd cell must be named as a problem, and not change how its whole column is read. */
function mostOf(cells: string[], test: (cell: string) => boolean): boolean {
  return cells.length > 0 && 2 * cells.filter(test).length >= cells.length;
}

/** Recognises a list without headings: Helios's, Belenios's, or addresses beside names. */
export function columnsByContent(head: Row[], findings: Findings): VoterColumn[] {
  const rows = head.filter((row) => row.cells.some(isMailbox) || heliosKinds.test(row.cells[0]));
  if (rows.length === 0) return head.some((row) => row.cells[0].includes("@")) ? ["email"] : [];
  if (mostOf(valuesOf(rows, 0), (cell) => heliosKinds.test(cell))) {
    return ["ignore", "id", "email", "name", "weight"];
  }
  const email = addressColumn(rows);
  const filled = (row: Row): number => row.cells.findLastIndex(Boolean) + 1;
  const width = Math.max(...rows.map(filled));
  const values = Array.from({ length: width }, (_, column) => valuesOf(rows, column));
  const isName = (column: number): boolean =>
    mostOf(values[column], (cell) => /\p{L},? \p{L}|^\p{Lu}[\p{Ll}-]+$|^\p{Lo}+$/u.test(cell));
  const isWeight = (column: number): boolean => values[column].some(isNumber);

  if (width === 1) return ["email"];
  if (email === 0 && !isName(1)) {
    if (width === 2 && values[1].every((cell) => /^[1-9]\d{0,3}$/.test(cell))) {
      findings.add("column-ambiguous", { column: "B", value: values[1][0] });
    }
    if (width <= 3 || isWeight(2)) return ["email", "id", "weight"];
  }
  const columns: VoterColumn[] = [];
  const usualWidth = Math.max(commonest(rows.map((row) => row.cells.length)), email + 1);
  for (let column = 0; column < Math.min(width, usualWidth); column++) {
    let role: VoterColumn = "ignore";
    if (column === email) role = "email";
    else if (values[column].length === 0) role = "ignore";
    else if (isName(column)) role = "name";
    else if (column < email && !columns.includes("id")) role = "id";
    else if (isWeight(column) && !columns.includes("weight")) role = "weight";
    else if (columns.includes("weight") && !columns.includes("category")) role = "category";
    columns.push(role);
  }
  return columns;
}
