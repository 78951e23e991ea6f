import type { Election, Reader } from "./tables.ts";

export function findElection(db: Reader, id: string): Promise<Election | undefined> {
  return db.selectFrom("elections").selectAll().where("id", "=", id).executeTakeFirst();
}
