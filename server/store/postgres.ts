import { Kysely, PostgresDialect, sql } from "kysely";
import pg from "pg";
import type { Database } from "./database.ts";
import type { Tables } from "./tables.ts";

/** Every 64-bit value here is a time, a count or an offset, and so below 2^53. */
function numberTypes(): pg.CustomTypesConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  return types;
}

function connect(url: string, max: number, settings: string[]): Kysely<Tables> {
  const pool = new pg.Pool({
    connectionString: url,
    max,
    types: numberTypes(),
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    application_name: "combvote",
  });
  // A lost connection fails its query, and the pool drops it. Unheard, it would end the process.
  pool.on("error", () => undefined);
  pool.on("connect", (client) => client.on("error", () => undefined));
  const dialect = new PostgresDialect({
    pool,
    async onCreateConnection(connection) {
      for (const setting of settings) {
        await connection.executeQuery(sql.raw(`set ${setting}`).compile(db));
      }
    },
  });
  const db: Kysely<Tables> = new Kysely<Tables>({ dialect });
  return db;
}

/** Readers, writers and jobs' locks have a pool each, so that none can starve another. */
export function openPostgres(url: string): Database {
  const reader = connect(url, 8, ["default_transaction_read_only = on"]);
  const writer = connect(url, 6, [
    "synchronous_commit = on",
    "default_transaction_isolation = 'read committed'",
    // A server that hangs while it holds an election's lock must not stop the others for good.
    "idle_in_transaction_session_timeout = '60s'",
  ]);
  const locks = connect(url, 8, ["tcp_keepalives_idle = 20", "tcp_keepalives_interval = 5"]);
  return {
    kind: "postgres",
    types: { bytes: "bytea" },
    reader,
    writer,
    exclusively: (name, work) =>
      locks.connection().execute(async (session) => {
        const key = sql`hashtextextended(${`combvote/${name}`}, 0)`;
        const attempt = sql<{ taken: boolean }>`select pg_try_advisory_lock(${key}) as taken`;
        if (!(await attempt.execute(session)).rows[0].taken) return;
        try {
          await work();
        } finally {
          await sql`select pg_advisory_unlock(${key})`.execute(session);
        }
      }),
    async close() {
      await Promise.all([reader.destroy(), writer.destroy(), locks.destroy()]);
    },
  };
}
