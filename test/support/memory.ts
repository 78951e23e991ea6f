import { readFileSync } from "node:fs";

/** The most memory that a running process has held, in MB; undefined without Linux's /proc. */
export function peakMemory(pid) {
  if (process.platform !== "linux") return undefined;
  // The line goes when the process ends.
  const [, kibibytes] = /^VmHWM:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8")) ?? [];
  return kibibytes && Math.round((1024 * kibibytes) / 1e6);
}
