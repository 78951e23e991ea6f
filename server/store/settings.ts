import type { Reader, Transaction } from "./tables.ts";

export async function readSetting(db: Reader, name: string): Promise<string | undefined> {
  const row = await db
    .selectFrom("settings")
    .select("value")
    .where("name", "=", name)
    .executeTakeFirst();
  return row?.value;
}

/** Keeps the value unless the setting has one, and returns the one that it has now. */
export async function settleSetting(
  transaction: Transaction,
  name: string,
  value: string,
): Promise<string> {
  const row = await transaction
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ name }))
    .returning("value")
    .executeTakeFirstOrThrow();
  return row.value;
}

export async function writeSetting(
  transaction: Transaction,
  name: string,
  value: string,
): Promise<void> {
  await transaction
    .insertInto("settings")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
