import { fold } from "./text.ts";

/** The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
function editDistance(a: string, b: string): number {
  const table = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  for (let j = 1; j <= b.length; j++) table[0][j] = j;
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const change = table[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? table[i - 2][j - 2] + 1 : Infinity;
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, change, swap);
    }
  }
  return table[a.length][b.length];
}

/** The known word that `word` is most likely a misspelling of, if any. */
export function closestWord(word: string, known: readonly string[]): string | undefined {
  const folded = fold(word.slice(0, 100));
  const distances = known.map((candidate) => editDistance(folded, fold(candidate)));
  const least = Math.min(...distances);
  return least <= (folded.length < 8 ? 1 : 2) ? known[distances.indexOf(least)] : undefined;
}
