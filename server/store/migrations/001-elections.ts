import type { Kysely } from "kysely";
import type { ColumnTypes } from "./index.ts";

export async function createElections(db: Kysely<unknown>, types: ColumnTypes): Promise<void> {
  await db.schema
    .createTable("settings")
    .addColumn("name", "text", (column) => column.primaryKey())
    .addColumn("value", "text", (column) => column.notNull())
    .execute();

  await db.schema
    .createTable("elections")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("owner", "text", (column) => column.notNull())
    .addColumn("created_at", "bigint", (column) => column.notNull())
    .addColumn("stage", "text", (column) => column.notNull())
    .addColumn("credentials", "text", (column) => column.notNull())
    .addColumn("fingerprint", "text")
    .addColumn("read_only", "integer", (column) => column.notNull().defaultTo(0))
    .execute();

  await db.schema
    .createTable("roll")
    .addColumn("election_id", "text", (column) =>
      column.notNull().references("elections.id").onDelete("cascade"),
    )
    .addColumn("key", types.bytes, (column) => column.notNull())
    .addColumn("weight", "bigint", (column) => column.notNull())
    .addColumn("category", "text")
    .addColumn("ballots", "integer", (column) => column.notNull().defaultTo(0))
    .addPrimaryKeyConstraint("roll_key", ["election_id", "key"])
    .execute();
}
