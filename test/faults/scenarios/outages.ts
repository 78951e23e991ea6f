import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { scratchFolder } from "../../support/command.ts";
import { outcomeOf } from "../../support/refusal.ts";
import { startCommitCutter } from "../commit-cutter.ts";
import { openPoll } from "../poll.ts";
import { Unavailable } from "../site.ts";

const DISK_BYTES = 2 ** 25;

/** A small tmpfs that only the server sees, and that ends with it. */
function smallDisk(data) {
  const mount = `mount -t tmpfs -o size=${DISK_BYTES} tmpfs "$0" && exec "$@"`;
  const filler = (pid) => `/proc/${pid}/root${data}/filler`;
  return {
    name: "a full tmpfs",
    outcome: "503 disk-full",
    wrapper: ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, data],
    fill: (pid) =>
      assert.throws(() => writeFileSync(filler(pid), Buffer.alloc(DISK_BYTES)), /ENOSPC/),
    free: (pid) => rmSync(filler(pid)),
  };
}

/** Where nothing may be mounted. SQLite takes this limit for a failing disk, not a full one. */
function fileSizeLimit() {
  const limit = (pid, size) => execFileSync("prlimit", [`--pid=${pid}`, `--fsize=${size}:`]);
  return {
    name: "a limit on file size",
    outcome: "503 database-away",
    wrapper: ["prlimit"],
    fill: (pid) => limit(pid, 1),
    free: (pid) => limit(pid, "unlimited"),
  };
}

/** The server must never be away, nor fail without saying why. */
function assertOnly(poll, refusal) {
  assert.deepEqual(Object.keys(poll.outcomes).sort(), [refusal, "accepted"]);
}

export async function diskFull(site) {
  const { folder: data, remove } = scratchFolder();
  site.atEnd(remove);
  const disk = [smallDisk(data), fileSizeLimit()].find(
    ({ wrapper: [program, ...args] }) => spawnSync(program, [...args, "true"]).status === 0,
  );
  if (!disk) throw new Unavailable("It needs Linux, with unshare or prlimit.");
  const rounds = site.size(20, 1);
  const server = await site.server({ data, wrapper: disk.wrapper, database: undefined });
  const poll = await openPoll(server);
  await poll.voteDuring(async () => {
    for (let round = 0; round < rounds; round++) {
      await poll.next("accepted", 5);
      disk.fill(server.pid);
      await poll.next(disk.outcome, 10);
      await server.api.getStatus({ election: poll.played.id });
      disk.free(server.pid);
    }
  });
  assertOnly(poll, disk.outcome);
  await poll.audit();
  return `${rounds} × ${disk.name}; ${poll.summary()}`;
}

export async function postgresRestart(site) {
  const rounds = site.size(20, 1);
  const postgres = await site.postgres();
  const server = await site.server({ database: await postgres.createDatabase() });
  const poll = await openPoll(server);
  await poll.voteDuring(async () => {
    for (let round = 0; round < rounds; round++) {
      await poll.next("accepted", 10);
      await postgres.halt(round % 2 === 0 ? "immediate" : "fast");
      await poll.next("503 database-away");
      assert.equal(await outcomeOf(server.api.getReadiness()), "503 database-away");
      await server.api.getHealth();
      await postgres.start();
    }
  });
  assertOnly(poll, "503 database-away");
  await poll.audit();
  return `${rounds} restarts; ${poll.summary()}`;
}

export async function lostCommit(site) {
  const rounds = site.size(50, 2);
  const postgres = await site.postgres();
  const cutter = await startCommitCutter(postgres.port);
  site.atEnd(cutter.stop);
  const database = new URL(await postgres.createDatabase());
  database.port = cutter.port;
  const server = await site.server({ database: database.href });
  const poll = await openPoll(server);
  const moments = Object.entries({ before: "404 no-such-ballot", after: "accepted" });

  for (const [moment, lookup] of moments) {
    const ballot = poll.make(0);
    cutter.cutNext(moment);
    assert.equal(await poll.offer(ballot), "503 database-away");
    const found = server.api.findBallot({ election: poll.played.id, tracker: ballot.tracker });
    assert.equal(await outcomeOf(found), lookup);
    assert.equal(await poll.offer(ballot), "accepted");
  }
  await poll.voteDuring(async () => {
    for (let round = 0; round < rounds; round++) {
      cutter.cutNext(moments[round % 2][0]);
      await poll.next("503 database-away");
      await poll.next("accepted", 5);
    }
  });
  assertOnly(poll, "503 database-away");
  await poll.audit();
  return `${rounds + 2} cuts, half of them after the database had committed; ${poll.summary()}`;
}
