import { once } from "node:events";
import { connect, createServer } from "node:net";

/** The driver's query "commit", as PostgreSQL's protocol frames it. */
const commit = Buffer.from("Q\0\0\0\x0bcommit\0", "latin1");

/**
 * Stands between a server and its PostgreSQL, on loopback. `cutNext` breaks the line at the next
 * commit of ballots: "before" the database gets it, or "after" it has committed, unheard.
 */
export async function startCommitCutter(port) {
  const sockets = new Set();
  let due;
  const proxy = createServer({ noDelay: true }, (client) => {
    const database = connect({ host: "127.0.0.1", port, noDelay: true });
    const cut = () => [client, database].forEach((socket) => socket.destroy());
    let hasBallots = false;
    let isMuted = false;
    for (const socket of [client, database]) {
      sockets.add(socket);
      socket.on("error", cut).on("close", () => sockets.delete(socket) && cut());
    }
    database.on("data", (chunk) => (isMuted ? cut() : client.write(chunk)));
    client.on("data", (chunk) => {
      hasBallots ||= chunk.includes('insert into "ballots"');
      if (hasBallots && chunk.includes(commit)) {
        const moment = due;
        [due, hasBallots] = [undefined, false];
        if (moment === "before") return cut();
        isMuted = moment === "after";
      }
      database.write(chunk);
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    port: proxy.address().port,
    cutNext: (moment) => (due = moment),
    stop() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
