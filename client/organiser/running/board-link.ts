/** The address of an election's public board. */
export function boardLink(election: string): string {
  return `${location.origin}/board?election=${election}`;
}
