// The elections that are read-only because they came from a backup.
import { readSetting, writeSetting } from "./settings.ts";
import type { Election, Reader, Transaction } from "./tables.ts";

const newestSetting = (id: string): string => `newest-checkpoint/${id}`;

/** Only a finished log can't have grown. Even a draft may have been published since. */
export async function holdUnfinished(transaction: Transaction): Promise<void> {
  await transaction
    .updateTable("elections")
    .set({ read_only: 1 })
    .where("stage", "!=", "finished")
    .execute();
}

export function heldElections(db: Reader): Promise<Election[]> {
  return db
    .selectFrom("elections")
    .selectAll()
    .where("read_only", "=", 1)
    .orderBy("created_at")
    .execute();
}

/** Takes the lock of an election, unless it is no longer read-only. */
export function lockHeld(transaction: Transaction, id: string): Promise<Election | undefined> {
  return transaction
    .updateTable("elections")
    .set({ read_only: 1 })
    .where("id", "=", id)
    .where("read_only", "=", 1)
    .returningAll()
    .executeTakeFirst();
}

export async function release(transaction: Transaction, id: string): Promise<void> {
  await transaction.updateTable("elections").set({ read_only: 0 }).where("id", "=", id).execute();
  await transaction.deleteFrom("settings").where("name", "=", newestSetting(id)).execute();
}

/** The newest checkpoint that the operator has shown for a read-only election. */
export function readNewest(db: Reader, id: string): Promise<string | undefined> {
  return readSetting(db, newestSetting(id));
}

export function writeNewest(transaction: Transaction, id: string, note: string): Promise<void> {
  return writeSetting(transaction, newestSetting(id), note);
}
