import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { mainScript } from "./command.ts";

/** Runs `combvote pages` for this server, on a free port. */
export async function startLocalPages(server) {
  const child = spawn(process.execPath, [mainScript, "pages", server, "--port", "0"]);
  const ended = once(child, "close");
  for await (const line of createInterface({ input: child.stdout })) {
    return { url: line.replace("Listening: ", ""), stop: () => child.kill() && ended };
  }
  throw new Error(`combvote pages ended: ${child.stderr.read()}`);
}
