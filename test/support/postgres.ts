import { execFile } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { scratchFolder } from "./command.ts";

function findPrograms() {
  const debian = "/usr/lib/postgresql";
  const versions = existsSync(debian) ? readdirSync(debian).sort((a, b) => b - a) : [];
  return [
    ...versions.map((version) => path.join(debian, version, "bin")),
    ...(process.env.PATH ?? "").split(path.delimiter),
  ].find((folder) => existsSync(path.join(folder, "initdb")));
}

const programs = findPrograms();

/** Whether PostgreSQL is installed. Without it, its tests are reported as skipped. */
export const hasPostgres = programs !== undefined;

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const users = readFileSync("/etc/passwd", "utf8");
  const [, uid, gid] = /^postgres:[^:]*:(\d+):(\d+)/m.exec(users) ?? [0, 65534, 65534];
  return { uid: Number(uid), gid: Number(gid) };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

/** Starts a throwaway PostgreSQL on loopback. `durable` turns fsync on, for measurements. */
export async function startPostgres({ durable = false } = {}) {
  const { folder, remove } = scratchFolder();
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const data = path.join(folder, "data");
  const run = (program, args) =>
    promisify(execFile)(path.join(programs, program), ["-D", data, ...args], {
      ...user,
      cwd: folder,
    });

  await run("initdb", ["-U", "combvote", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync"]);
  const port = await freePort();
  const options = `-h 127.0.0.1 -p ${port} -k "" -c fsync=${durable} -c max_connections=200`;
  const start = () => run("pg_ctl", ["start", "-w", "-l", path.join(folder, "log"), "-o", options]);
  const halt = (mode = "immediate") => run("pg_ctl", ["stop", "-w", "-m", mode]);
  await start();

  const address = `postgres://combvote@127.0.0.1:${port}`;
  let databases = 0;
  return {
    port,
    /** Makes an empty database, and returns its URL. */
    async createDatabase() {
      const name = `test${++databases}`;
      const client = new pg.Client(`${address}/postgres`);
      await client.connect();
      await client.query(`create database ${name}`);
      await client.end();
      return `${address}/${name}`;
    },
    /** Stops it as a crash would, and keeps the data for `start`. */
    halt,
    start,
    /** Stops it for good. */
    async stop() {
      if (existsSync(path.join(data, "postmaster.pid"))) await halt();
      remove();
    },
  };
}

/**
 * Declares the same tests once for each database. They get `createDatabase`, which gives the
 * `database` option of `startServer`, and the database's kind.
 */
export function describeEachDatabase(title, declare) {
  describe(`${title}, on SQLite`, () => declare(async () => undefined, "sqlite"));

  const onPostgres = hasPostgres ? describe : describe.skip;
  onPostgres(`${title}, on PostgreSQL${hasPostgres ? "" : " (not installed)"}`, () => {
    let postgres;
    beforeAll(async () => {
      postgres = await startPostgres();
    });
    declare(() => postgres.createDatabase(), "postgres");
    afterAll(() => postgres?.stop());
  });
}
