import { existsSync, rmSync } from "node:fs";
import { open, rename } from "node:fs/promises";
import { constants } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import type { Settings } from "../server/config.ts";
import { withDataOptions, withStore } from "./data-options.ts";
import { WrongCall } from "./program.ts";

type Chunks = AsyncIterable<Uint8Array>;

const help = `
The server may keep running. The backup holds the sealing key, and so the log's key and the voters'
links: keep it as secret as the server itself. Only its owner can read the file.

Example:
  combvote backup --data /var/lib/combvote /var/backups/combvote/$(date +%FT%H%M).backup`;

async function flushFolder(folder: string): Promise<void> {
  // Windows can't open a folder.
  if (process.platform === "win32") return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

/** The file gets its name once it is whole and on disk. */
async function save(name: string, chunks: Chunks): Promise<void> {
  const partial = `${name}.${process.pid}.partial`;
  const file = await open(partial, "wx", 0o600).catch((error: Error) => {
    throw new WrongCall(`Can't write ${name}: ${error.message}`);
  });
  process.once("exit", () => rmSync(partial, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  try {
    for await (const chunk of chunks) await file.writeFile(chunk);
    await file.sync();
  } finally {
    await file.close();
  }
  await rename(partial, name);
  await flushFolder(path.dirname(name));
  console.log(`Backup: ${name}`);
}

async function backup(name: string, settings: Settings): Promise<void> {
  if (name === "-" && process.stdout.isTTY) {
    throw new WrongCall("A backup holds keys, and is not printed. Pipe it, or name a file.");
  }
  if (name !== "-" && existsSync(name)) {
    throw new WrongCall(`${name} exists already, and is not overwritten.`);
  }
  const { makeBackup } = await import("../server/backup/backup.ts");
  const write = (chunks: Chunks): Promise<void> =>
    name === "-" ? pipeline(chunks, process.stdout) : save(name, chunks);
  await withStore(settings, (store, config) => makeBackup(store, config, write));
}

export function register(program: Command): void {
  withDataOptions(program.command("backup"))
    .description("save the whole database and its keys as one file")
    .argument("<file>", 'a new file, or "-" for standard output')
    .addHelpText("after", help)
    .action(backup);
}
