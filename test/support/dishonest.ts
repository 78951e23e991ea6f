import { cpSync } from "node:fs";

import { scratchFolder } from "./command.ts";
import { startServer } from "./server.ts";

/** A second server with a copy of this one's data and keys: all that showing two histories takes. */
export async function forkServer(server) {
  const scratch = scratchFolder();
  await server.kill("SIGTERM");
  cpSync(server.data, scratch.folder, { recursive: true });
  const [twin] = await Promise.all([startServer({ data: scratch.folder }), server.restart()]);
  return {
    url: twin.url,
    api: twin.api,
    /** A relay's rule that lets the twin answer. */
    async rule({ method, path, headers, body }) {
      const sent = {
        authorization: headers.authorization ?? "",
        "content-type": headers["content-type"] ?? "",
      };
      const answer = await fetch(twin.url + path, {
        method,
        headers: sent,
        body: method === "GET" ? undefined : body,
      });
      const type = { "content-type": answer.headers.get("content-type") };
      return { status: answer.status, headers: type, body: await answer.arrayBuffer() };
    },
    stop: () => twin.stop().finally(scratch.remove),
  };
}

/** A relay's rule that changes the JSON of the answers whose path matches. */
export function changeJson(pattern, change) {
  return async ({ path }, forward) => {
    if (!pattern.test(path)) return undefined;
    const answer = await forward();
    return { ...answer, body: JSON.stringify(change(JSON.parse(answer.body))) };
  };
}

/** A relay's rule that flips a bit of the answers whose path matches, so far from their end. */
export function flipBit(pattern, fromEnd) {
  return async ({ path }, forward) => {
    if (!pattern.test(path)) return undefined;
    const answer = await forward();
    answer.body[answer.body.length - fromEnd] ^= 1;
    return answer;
  };
}
