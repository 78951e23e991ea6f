import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { createDurably } from "../durable-file.ts";

/** This account's memory of the ballot boxes that it has decrypted. It holds nothing secret. */
export async function noteOnce(name: string, value: string): Promise<string> {
  const state = process.env.XDG_STATE_HOME || path.join(homedir(), ".local", "state");
  const file = path.join(state, "combvote", "decrypted-v1", name);
  await createDurably(file, value);
  return readFile(file, "utf8");
}
