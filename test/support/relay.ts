import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";

/**
 * Stands between a browser and a test's server, on loopback. It sees workers' requests as well as
 * pages', in any browser. `seen` lists them, and `rule` may answer in the server's place: it is
 * given the request and `forward`, and returns an answer, "drop" to cut the line, or nothing.
 * An answer with `cutAfter` breaks off after so many bytes.
 */
export async function startRelay(target) {
  async function ask({ method, path, headers, body }) {
    const request = http.request(target + path, { method, headers, agent: false }).end(body);
    const [response] = await once(request, "response");
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  }

  async function pass(incoming, outgoing) {
    const { method, url: path, headers } = incoming;
    const request = { method, path, headers, body: await buffer(incoming) };
    relay.seen.push(request);
    const forward = () =>
      ask({ ...request, headers: { ...headers, "accept-encoding": "identity" } });
    const answer = (await relay.rule?.(request, forward)) ?? (await ask(request));
    request.answer = answer;
    if (answer === "drop") throw new Error("The line is cut.");
    const body = Buffer.from(answer.body ?? "");
    const sent = { ...answer.headers, "content-length": body.length };
    delete sent["transfer-encoding"];
    outgoing.writeHead(answer.status ?? 200, sent);
    if (answer.cutAfter === undefined) outgoing.end(body);
    else outgoing.write(body.subarray(0, answer.cutAfter), () => outgoing.socket.end());
  }

  const server = http.createServer((incoming, outgoing) =>
    pass(incoming, outgoing).catch(() => outgoing.destroy()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const relay = {
    url,
    seen: [],
    rule: undefined,
    /** The same link, through the relay. */
    via: (link) => link.replace(/^https?:\/\/[^/]+/, url),
    /** The bodies of the ballots that were sent. */
    ballots: () => relay.seen.filter(({ method }) => method === "POST").map(({ body }) => body),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return relay;
}
