// Voters' secrets and what is made of them, the same on a server and on a registrar's machine.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import type { Group } from "../curves/group.ts";
import { csvByteOrderMark, csvLine } from "../files/csv.ts";
import type { Language, Voter } from "../files/voters/cells.ts";
import { concat, integer, utf8 } from "../protocol/bytes.ts";
import { credentialKeys, linkFragment, SECRET_BYTES, typedCode } from "../protocol/credential.ts";
import type { Letter } from "./routes/voters.ts";

export const SEED_BYTES = 32;

const label = utf8("combvote/v1/voter-secret");

/** The secret of the voter at a position of the list that `seed` was drawn for. */
function secretAt(seed: Uint8Array, position: number): Uint8Array {
  return hmac(sha256, seed, concat([label, integer(position, 4)])).slice(0, SECRET_BYTES);
}

/** The public keys of the voters at these positions. */
export function keysAt(
  group: Group,
  electionId: Uint8Array,
  seed: Uint8Array,
  positions: number[],
): Uint8Array[] {
  const secrets = positions.map((position) => secretAt(seed, position));
  const keys: Uint8Array = credentialKeys(group, electionId, secrets);
  return positions.map((_, index) => keys.subarray(index * group.width, (index + 1) * group.width));
}

/** What all the letters of one election have in common. */
export interface Issuer {
  /** The server's origin. */
  url: string;
  fingerprint: Uint8Array;
  seed: Uint8Array;
  /** For voters who have none of their own. */
  language: Language;
}

type PlacedVoter = Omit<Voter, "language"> & { position: number; language?: Language | null };

/** A voter's link and code. They are the same every time. */
export function letterFor(issuer: Issuer, voter: PlacedVoter): Letter {
  const { position, id, email, name, weight, category } = voter;
  const invitation = { fingerprint: issuer.fingerprint, secret: secretAt(issuer.seed, position) };
  return {
    ...{ position, id, email, name, weight, category },
    language: voter.language ?? issuer.language,
    link: `${issuer.url}/vote#${linkFragment(invitation)}`,
    code: typedCode(invitation),
  };
}

const mergeFields = [
  "id",
  "email",
  "name",
  "weight",
  "category",
  "language",
  "link",
  "code",
] as const;

/** The first line of a file for mail merge. */
export const mergeHeader = csvByteOrderMark + csvLine(mergeFields);

export function mergeLines(letters: Letter[]): string {
  return letters.map((letter) => csvLine(mergeFields.map((field) => letter[field]))).join("");
}
