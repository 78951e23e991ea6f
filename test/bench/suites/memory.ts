import { memoryWords } from "../../../curves/kernel/limbs.ts";
import { withHost } from "../hosts.ts";
import { electionInput } from "../inputs.ts";
import { figure } from "../report.ts";

export const description =
  "a worker's memory after a 250-candidate ballot and a spare, in Chromium";
export const isDefault = true;

export async function run({ hosts }) {
  if (!hosts.includes("chromium")) return [];
  const input = await electionInput(250);
  return withHost("chromium", async ({ name, run, page }) => {
    await run("booth", input);
    // Garbage is counted, and so is all of the kernel's memory, though little of it is ever touched.
    const usage = await page.workers()[0].client.send("Runtime.getHeapUsage");
    const parts = {
      heap: usage.totalSize + usage.embedderHeapUsedSize,
      buffers: usage.backingStorageSize,
      kernel: 4 * memoryWords,
    };
    const value = (parts.heap + parts.buffers + parts.kernel) / 1e6;
    const note = Object.entries(parts).map(([part, bytes]) => `${part} ${figure(bytes / 1e6)}`);
    return [
      { host: name, work: "Booth's worker", value, unit: "MB", atMost: 64, note: note.join(", ") },
    ];
  });
}
