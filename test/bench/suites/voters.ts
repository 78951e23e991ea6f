import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { playElection, smallDefinition } from "../../support/election.ts";
import { startPostgres } from "../../support/postgres.ts";
import { startServer } from "../../support/server.ts";
import { figure, type Row } from "../report.ts";

export const description =
  "importing and freezing 25,000, 250,000 and 1,000,000 voters (VOTERS=most, DATABASE=postgres)";

/** Addresses come in no order, as in a list sorted by name, which is the hard case for an index. */
function listOf(count: number): Buffer {
  const lines = Array.from({ length: count }, (_, index) => {
    const word = createHash("sha256").update(String(index)).digest("hex").slice(0, 12);
    return `${word}@example.org,"Müller-${index}, Zoé",${1 + (index % 3)},college ${index % 4}`;
  });
  return Buffer.from(["email,name,weight,category", ...lines].join("\r\n"));
}

/** The most that the process has held at once, threads included. Linux only. */
function peakMegabytes(pid: number): number {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1000;
}

/** Processor time so far, which other work on the machine hardly changes. Linux only. */
function processorSeconds(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

/** Times `work`, and meanwhile the slowest answer to a request that reads the database. */
async function watched(server, work): Promise<{ seconds: number; slowest: number }> {
  let slowest = 0;
  let working = true;
  const probing = (async () => {
    while (working) {
      const asked = performance.now();
      await server.api.getReadiness();
      slowest = Math.max(slowest, performance.now() - asked);
      await pause(50);
    }
  })();
  const started = performance.now();
  await Promise.all([work().finally(() => (working = false)), probing]);
  return { seconds: (performance.now() - started) / 1000, slowest };
}

async function onNewServer(postgres, measure) {
  const server = await startServer({ database: await postgres?.createDatabase() });
  try {
    const options = { credentials: "server", voters: 0, definition: smallDefinition };
    return await measure(server, await playElection(server, { ...options, until: "keyed" }));
  } finally {
    await server.stop();
  }
}

function importAndFreeze(postgres, count: number) {
  console.error(`Importing and freezing ${count.toLocaleString("en")} voters…`);
  const body = listOf(count);
  return onNewServer(postgres, async (server, played) => {
    const election = played.id;
    const before = processorSeconds(server.pid);
    const importing = await watched(server, () => server.api.importVoters({ election, body }));
    const freezing = await watched(server, () => played.freeze());
    const { voters } = await server.api.getOverview({ election });
    if (voters !== count) throw new Error(`The roll has ${voters} voters, not ${count}.`);
    return {
      seconds: importing.seconds + freezing.seconds,
      note:
        `import ${figure(importing.seconds)} s, freezing ${figure(freezing.seconds)} s; ` +
        `the server's processor time ${figure(processorSeconds(server.pid) - before)} s`,
      slowest: Math.max(importing.slowest, freezing.slowest),
      megabytes: peakMegabytes(server.pid),
    };
  });
}

function refuseOneMore(postgres): Promise<Row> {
  const body = listOf(1_000_001);
  return onNewServer(postgres, async (server, played) => {
    let cause;
    const { seconds } = await watched(server, () =>
      server.api.importVoters({ election: played.id, body }).catch((error) => {
        cause = error.place?.cause;
      }),
    );
    if (cause !== "too-many-voters") throw new Error("1,000,001 voters were not refused as such.");
    return { work: "Refusing 1,000,001 voters", value: seconds, unit: "s" };
  });
}

export async function run(): Promise<Row[]> {
  const most = Number(process.env.VOTERS ?? 1_000_000);
  const wanted = process.env.DATABASE === "postgres";
  const postgres = wanted ? await startPostgres({ durable: true }) : undefined;
  const rows: Row[] = [];
  const runs = [];
  try {
    for (const count of [25_000, 250_000, 1_000_000].filter((size) => size <= most)) {
      const { seconds, note, slowest, megabytes } = await importAndFreeze(postgres, count);
      const voters = `${count.toLocaleString("en")} voters`;
      console.error(`${note}; ${figure(megabytes)} MB`);
      runs.push({ seconds, megabytes });
      rows.push(
        { work: `${voters}: import and freeze`, value: seconds, unit: "s", note },
        { work: `${voters}: the server's peak memory`, value: megabytes, unit: "MB" },
        { work: `${voters}: slowest answer meanwhile`, value: slowest, unit: "ms", atMost: 1000 },
      );
    }
    if (most >= 1_000_000) rows.push(await refuseOneMore(postgres));
  } finally {
    await postgres?.stop();
  }
  const [small, large] = runs;
  if (!large) return rows;
  const growth = (what: string, field: "seconds" | "megabytes"): Row => ({
    work: `${what}, 250,000 against 25,000`,
    value: large[field] / small[field],
    unit: "×",
    atMost: 12,
  });
  return [growth("Time", "seconds"), growth("Memory", "megabytes"), ...rows];
}
