import { closeSync, openSync } from "node:fs";
import path from "node:path";
import Sqlite from "better-sqlite3";
import { CompiledQuery, Kysely, SqliteAdapter, SqliteDialect, SqliteDriver } from "kysely";
import type { DatabaseConnection, Dialect, SqliteDatabase } from "kysely";
import { LRUCache } from "lru-cache";
import type { Database } from "./database.ts";
import type { Tables } from "./tables.ts";

/** Kysely prepares each query anew, which costs more than running a short one. */
function withStatementCache(database: Sqlite.Database): SqliteDatabase {
  const statements = new LRUCache<string, Sqlite.Statement>({
    maxSize: 500_000,
    sizeCalculation: (_, query) => query.length,
    memoMethod: (query) => database.prepare(query),
  });
  return { prepare: (query) => statements.memo(query), close: () => database.close() };
}

/** Takes the write lock at the start, so that another process can't slip in after a read. */
class ImmediateDriver extends SqliteDriver {
  private readonly database: Sqlite.Database;
  private readonly begin: string;

  constructor(database: Sqlite.Database) {
    super({ database: withStatementCache(database) });
    this.database = database;
    const onlyReads = database.pragma("query_only", { simple: true }) === 1;
    this.begin = onlyReads ? "begin" : "begin immediate";
  }

  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw(this.begin));
  }

  /** On a full disk SQLite has rolled back already, and a second rollback would hide the cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.database.inTransaction) await super.rollbackTransaction(connection);
  }
}

/** Lets a migration run in a transaction, so that a crash leaves none half made. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

function connect(file: string, pragmas: string[]): Kysely<Tables> {
  const database = new Sqlite(file);
  for (const pragma of pragmas) database.pragma(pragma);
  const standard = new SqliteDialect({ database });
  const dialect: Dialect = {
    createDriver: () => new ImmediateDriver(database),
    createAdapter: () => new TransactionalAdapter(),
    createQueryCompiler: () => standard.createQueryCompiler(),
    createIntrospector: (db) => standard.createIntrospector(db),
  };
  return new Kysely<Tables>({ dialect });
}

/** A lock of the operating system's, which ends with its process, however that ends. */
function tryLock(file: string): Sqlite.Database | undefined {
  const lock = new Sqlite(file, { timeout: 0 });
  try {
    lock.pragma("journal_mode = memory");
    lock.exec("begin exclusive");
    return lock;
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code === "SQLITE_BUSY") return undefined;
    throw error;
  }
}

/** SQLite gives its side files the mode of the main one. */
function privateFile(folder: string, name: string): string {
  const file = path.join(folder, name);
  try {
    closeSync(openSync(file, "wx", 0o600));
  } catch (error) {
    if ((error as { code?: string }).code !== "EEXIST") throw error;
  }
  return file;
}

/** One connection writes. Another reads, and so sees only what is committed. */
export function openSqlite(folder: string): Database {
  const file = privateFile(folder, "combvote.sqlite");
  const lockFile = privateFile(folder, "jobs.lock");
  const writer = connect(file, [
    "journal_mode = wal",
    "synchronous = full",
    "foreign_keys = on",
    "secure_delete = on",
    `journal_size_limit = ${64 * 2 ** 20}`,
  ]);
  const reader = connect(file, ["query_only = on"]);
  let lock: Sqlite.Database | undefined;
  return {
    kind: "sqlite",
    types: { bytes: "blob" },
    reader,
    writer,
    async exclusively(_name, work) {
      lock ??= tryLock(lockFile);
      if (lock) await work();
    },
    async close() {
      await reader.destroy();
      await writer.destroy();
      lock?.close();
    },
  };
}
