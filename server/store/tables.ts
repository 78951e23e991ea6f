// The tables, as both databases hold them. Times are milliseconds since 1970, flags are 0 or 1,
// ids are hex, and keys and hashes are bytes, so that they sort alike everywhere.
import type { Generated, Kysely, Selectable, Transaction as KyselyTransaction } from "kysely";

/** An election moves down this list, and back to `draft` only before it is published. */
export type Stage = "draft" | "freezing" | "frozen" | "published" | "closed" | "finished";

/** Kept small: every batch of ballots locks and rewrites it. */
interface ElectionTable {
  id: string;
  owner: string;
  created_at: number;
  stage: Stage;
  /** Who makes the voters' secrets. */
  credentials: "server" | "registrar";
  fingerprint: string | null;
  /** Set on a restored election, whose log may be behind the one that voters have seen. */
  read_only: Generated<0 | 1>;
}

interface RollTable {
  election_id: string;
  /** The credential's public key. */
  key: Uint8Array;
  weight: number;
  category: string | null;
  /** How many ballots this credential has cast. */
  ballots: Generated<number>;
}

interface SettingTable {
  name: string;
  value: string;
}

export interface Tables {
  elections: ElectionTable;
  roll: RollTable;
  settings: SettingTable;
}

export type Election = Selectable<ElectionTable>;

/** What a query that only reads takes: `store.db`, or a transaction. */
export type Reader = Kysely<Tables>;

/** What a query that writes takes. */
export type Transaction = KyselyTransaction<Tables>;
