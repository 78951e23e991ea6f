import { readFileSync } from "node:fs";
import { sampleDefinition } from "../../../server/demo/sample.ts";
import { launchBrowser } from "../../support/browser.ts";
import { playElection } from "../../support/election.ts";
import { startRelay } from "../../support/relay.ts";
import { startServer } from "../../support/server.ts";
import { slowdown, timeColdBallot, visitBooth } from "../booth-visit.ts";
import { median, type Options, type Row } from "../report.ts";

export const description = `the booth's budget for 250 candidates, with the processor slowed ${slowdown} times`;
export const isDefault = true;

const [council] = sampleDefinition.questions;
const names = [7, 120, 249].map((index) => council.options[index].name);

/** Bodies as they were sent, compressed, with their headers. */
function bytesIn(requests) {
  const sizes = requests.map(
    ({ answer }) => answer.body.length + JSON.stringify(answer.headers).length,
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}

async function measure(relay, [first, second]) {
  const browser = await launchBrowser();
  try {
    relay.seen = [];
    const usual = await visitBooth(browser, relay.via(first.link), names, { withWorkers: true });
    const bytes = bytesIn(relay.seen);
    const paths = relay.seen.map(({ path }) => path).filter((path) => path.endsWith(".js"));
    const scripts = Object.fromEntries(
      paths.map((path) => [path, readFileSync(`dist/pages${path}`, "utf8")]),
    );
    const cold = await timeColdBallot(browser, scripts, usual.calls);
    const inPage = await visitBooth(browser, relay.via(second.link), names, { withWorkers: false });
    return { bytes, usual, cold, inPage };
  } finally {
    await browser.close();
  }
}

export async function run({ launches }: Options): Promise<Row[]> {
  const server = await startServer();
  const relay = await startRelay(server.url);
  const runs = [];
  try {
    const definition = { title: sampleDefinition.title, questions: [council] };
    const { voters } = await playElection(server, { definition, voters: 2 * launches });
    while (voters.length > 0) runs.push(await measure(relay, voters.splice(0, 2)));
  } finally {
    relay.stop();
    await server.stop();
  }
  const row = (work, unit, pick, rest = {}): Row => ({
    work,
    unit,
    value: median(runs.map(pick)),
    ...rest,
  });
  return [
    row("Downloaded, tables included", "kB", ({ bytes }) => bytes / 1000, { atMost: 250 }),
    row("Longest task after the first paint", "ms", ({ usual }) => usual.longestTask, {
      atMost: 100,
      note: "0 where none reaches 50 ms",
    }),
    row("The same without workers", "ms", ({ inPage }) => inPage.longestTask),
    row("Longest task before the first paint", "ms", ({ usual }) => usual.startUp),
    row("A whole ballot from cold", "ms", ({ cold }) => cold, { note: "no download, no drawing" }),
    row("From review to the tracker", "ms", ({ usual }) => usual.review, {
      note: "Chromium does not slow workers",
    }),
    row("The same without workers", "ms", ({ inPage }) => inPage.review, {
      note: "all of it slowed",
    }),
    row(
      "Review to tracker, of a cold ballot",
      "%",
      ({ usual, inPage, cold }) => (100 * Math.max(usual.review, inPage.review)) / cold,
      { atMost: 25, note: "the slower of the two" },
    ),
  ];
}
