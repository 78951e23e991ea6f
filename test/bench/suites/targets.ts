import { withHost } from "../hosts.ts";
import { raceInput } from "../inputs.ts";
import { bestLayouts, contenders } from "../jobs/contenders.ts";
import { figure, median } from "../report.ts";

export const description = "multiplications, sums and ballots, against other libraries";
export const isDefault = true;

const layoutOf = (engine) =>
  `${bestLayouts[engine].tables} tables of ${bestLayouts[engine].teeth} teeth`;

/** The work, our contender, the peer's, the peer's name, and the least ratio in Chromium. */
const contests = [
  ["Fixed base, comb2", "comb2", "noble", "noble", 14],
  ["Fixed base, comb2", "comb2", "sodium", "libsodium.js", 4],
  ["Fixed base, comb2", "comb2", "jsbn", "jsbn with NAF", 750],
  [`Fixed base, ${layoutOf("wasm")}`, "best", "noble", "noble", 24],
  ["Fixed base, js engine, comb2", "jsComb2", "noble", "noble", 1],
  [`Fixed base, js engine, ${layoutOf("js")}`, "jsBest", "noble", "noble", 3],
  ["Fixed base, secp256k1, comb2", "secpComb2", "nobleSecp", "noble", 8],
  ["Variable base, public scalar, secp256k1", "secpVariable", "nobleVariable", "noble", 3],
  ["Sum of 1,500 multiples", "sum", "nobleSum", "noble", 12],
  ["Making a 250-candidate ballot", "make", "noble", "noble's 1,500 multiplications", 12],
  ["Checking it, from bytes to verdict", "check", "nobleSum", "noble's sum of 1,500", 12],
];

const duration = (ms) => (ms < 1 ? `${figure(1000 * ms)} µs` : `${figure(ms)} ms`);

function rowsOf(launches, hasTargets) {
  const host = launches[0].host;
  const typical = (pick) => median(launches.map(pick));
  const rows = contests.map(([work, ours, peer, peerName, target]) => {
    // A ballot is set against the peer's whole batch; everything else, one against one.
    const countOf = (name) => (contenders[ours].count === 1 ? 1 : contenders[name].count);
    const each = (times, name) => times[name] / countOf(name);
    const ratio = (times) => each(times, peer) / each(times, ours);
    const [mine, theirs] = [ours, peer].map((name) => typical(({ warm }) => each(warm, name)));
    const firstUse = {
      milliseconds: typical(({ first }) => first[ours]),
      ratio: typical(({ first }) => ratio(first)),
    };
    return {
      host,
      work,
      value: typical(({ warm }) => ratio(warm)),
      unit: `× ${peerName}`,
      atLeast: hasTargets ? target : undefined,
      milliseconds: { ours: mine, peer: theirs },
      firstUse,
      note: `${duration(mine)} against ${duration(theirs)}; first use ${duration(firstUse.milliseconds)} in all, ${figure(firstUse.ratio)}×`,
    };
  });
  const [warm, first] = ["warm", "first"].map((use) => typical((launch) => launch[use].finish));
  const afterChoice = {
    host,
    work: "The part of making it that follows the choice",
    value: typical(({ warm }) => (100 * warm.finish) / warm.make),
    unit: "% of the whole",
    atMost: hasTargets ? 25 : undefined,
    note: `${duration(warm)}; first use ${duration(first)}`,
  };
  return [...rows, afterChoice];
}

export async function run({ hosts, launches }) {
  const input = await raceInput();
  const measure = async ({ name: host, run }) => {
    const first = {};
    for (const name of Object.keys(contenders))
      first[name] = await run("firstUse", { name, input });
    return { host, first, warm: await run("race", input) };
  };
  const rows = [];
  for (const host of hosts) {
    const results = [];
    for (let launch = 1; launch <= launches; launch++) {
      console.error(`  ${host}, launch ${launch} of ${launches}`);
      results.push(await withHost(host, measure));
    }
    rows.push(...rowsOf(results, host === "chromium"));
  }
  return rows;
}
