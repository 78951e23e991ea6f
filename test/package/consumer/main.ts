// Somebody else's program: it knows combvote only by its published names.
import { loadCurve } from "combvote/curves";
import { buildTable, openTable } from "combvote/precompute";
import { type Ballot, type Report, verifyRecord } from "combvote/protocol";

const curve = await loadCurve("p224-28");
const scalar = new Uint8Array(29).fill(7, 1);
const table = buildTable(curve, curve.generator);
const [product] = openTable(curve, curve.generator, table).multiplyAll([scalar]);
const expected = curve.encode(curve.multiply(curve.generator, scalar));
const report: Report = await verifyRecord([table]);

// Web APIs take what the library gives.
export const blobOf = (ballot: Ballot) => new Blob([table, expected, ballot.cast()]);

// @ts-expect-error Without its types, the library would take any name.
await loadCurve("p-256").catch(() => undefined);

const agrees = curve.encode(product).join() === expected.join();
console.log(JSON.stringify({ engine: curve.engine, agrees, failure: report.failures[0].code }));
