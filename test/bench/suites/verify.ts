// The whole of `combvote verify`, from its start to its exit, on one core and on two.
import { execFile, spawnSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { mainScript, scratchFolder } from "../../support/command.ts";
import { figure, median, type Options, type Row } from "../report.ts";

export const description = "combvote verify on two cores against one";

const BALLOTS = 2000;
const election = {
  title: "Council",
  questions: [
    {
      title: "Council",
      max: 10,
      options: Array.from({ length: 250 }, (_, index) => `Candidate ${index + 1}`),
    },
  ],
};

const execute = promisify(execFile);

/** Two of this process's processors, on different cores if it has such; none where it can't pin. */
function processors(): number[] | undefined {
  const affinity = spawnSync("taskset", ["--cpu-list", "--pid", String(process.pid)]);
  if (affinity.status !== 0) return undefined;
  const allowed = [
    ...String(affinity.stdout)
      .split(":")[1]
      .matchAll(/(\d+)(?:-(\d+))?/g),
  ].flatMap(([, first, last = first]) =>
    Array.from({ length: last - first + 1 }, (_, i) => +first + i),
  );
  const coreOf = (processor: number): string =>
    readFileSync(`/sys/devices/system/cpu/cpu${processor}/topology/thread_siblings_list`, "utf8");
  return [allowed[0], allowed.find((other) => coreOf(other) !== coreOf(allowed[0])) ?? allowed[1]];
}

/** Seconds. Unpinned, one thread still has a second core for reading and compiling. */
async function timeVerify(record: string, cores: number, pinned?: number[]): Promise<number> {
  const command = [process.execPath, mainScript, "verify", record, "--json"];
  const [program, ...args] = pinned
    ? ["taskset", "--cpu-list", pinned.slice(0, cores).join(), ...command]
    : [...command, "--threads", String(cores)];
  const start = performance.now();
  const { status, ballots } = JSON.parse((await execute(program, args)).stdout);
  if (status !== "verified" || ballots !== BALLOTS) throw new Error("The record did not verify.");
  return (performance.now() - start) / 1000;
}

export async function run({ launches }: Options): Promise<Row[]> {
  if (os.availableParallelism() < 2) throw new Error("This suite needs two cores.");
  const { folder, remove } = scratchFolder();
  try {
    const [file, record] = ["election.json", "council.record"].map((name) =>
      path.join(folder, name),
    );
    writeFileSync(file, JSON.stringify(election));
    console.error(`Rehearsing ${BALLOTS} ballots…`);
    await execute(process.execPath, [
      mainScript,
      "rehearse",
      file,
      "--voters",
      String(BALLOTS),
      "--out",
      record,
    ]);

    const pinned = processors();
    const seconds: number[][] = [[], []];
    for (let launch = 1; launch <= launches; launch++) {
      console.error(`Verifying, launch ${launch} of ${launches}…`);
      for (const cores of [1, 2]) seconds[cores - 1].push(await timeVerify(record, cores, pinned));
    }
    const [one, two] = seconds.map(median);
    const size = `${BALLOTS} ballots of 250 candidates, ${figure(statSync(record).size / 1e6)} MB`;
    const note = pinned ? "pinned with taskset" : "by --threads, for want of taskset";
    return [
      { work: "One core", value: BALLOTS / one, unit: "ballots/s", note: size },
      { work: "Two cores", value: BALLOTS / two, unit: "ballots/s" },
      { work: "Two cores against one", value: one / two, unit: "×", atLeast: 1.7, note },
    ];
  } finally {
    remove();
  }
}
