import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** Tests and benchmarks run from the project's root. */
export const mainScript = path.resolve("dist/cli/main.js");

/** Runs `combvote` to its end. */
export function combvote(args, { input = "", ...options } = {}) {
  const child = spawn(process.execPath, [mainScript, ...args], options);
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  }
  child.stdin.end(input);
  return new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code) => resolve({ code, ...output }));
  });
}

/** A new empty folder, and the way to remove it. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "combvote-"));
  return { folder, remove: () => rmSync(folder, { recursive: true, force: true }) };
}

/** The path of other people's data, which lies beside the project; undefined where it is absent. */
export function outsideData(name) {
  const file = path.resolve("../shared", name);
  return existsSync(file) ? file : undefined;
}
