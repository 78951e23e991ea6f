import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { withHost } from "../hosts.ts";
import { plot } from "../plot.ts";
import { figure } from "../report.ts";

export const description = "the paper's Tables 2 and 3, and its Figure 3";
export const isDefault = true;

/** Microseconds in Chrome 11 on a 1.4 GHz netbook, from the paper. */
const published = {
  "Field addition": 0.13,
  "Field multiplication": 3.4,
  "Field squaring": 3,
  "Field inversion": 550,
  "Point addition": 55,
  "Point doubling": 49,
  "Point multiplication, comb2": 1900,
};

async function tables({ name: host, run }) {
  const wasm = await run("operations", "wasm");
  const js = await run("operations", "js");
  return Object.keys(wasm).map((work) => {
    const before = work in published ? `; the paper ${figure(published[work])} µs` : "";
    const note = `js engine ${figure(js[work])} µs${before}`;
    return { host, work, value: wasm[work], unit: "µs", js: js[work], note };
  });
}

async function storedPoints({ name: host, run }, file) {
  const series = await run("methods");
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, plot(`Microseconds for one fixed-base multiplication, ${host}`, series));
  return series.map(({ name, points }) => {
    const [stored, value] = points.toSorted((a, b) => a[1] - b[1])[0];
    const note = `with ${stored} stored points; drawn in ${file}`;
    return { host, work: `${name}, at its best`, value, unit: "µs", points, note };
  });
}

export async function run({ hosts, plot: file }) {
  const rows = [];
  for (const name of hosts) {
    await withHost(name, async (host) => {
      rows.push(...(await tables(host)));
      if (name === hosts[0]) rows.push(...(await storedPoints(host, file)));
    });
  }
  return rows;
}
