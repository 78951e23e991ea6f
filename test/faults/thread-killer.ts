// Loaded into a server before its own code: at each SIGUSR2, its threads die wherever they are.
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  const threads = new Set();
  process.on("worker", (thread) => {
    threads.add(thread);
    thread.once("exit", () => threads.delete(thread));
  });
  let deaths = 0;
  process.on("SIGUSR2", async () => {
    const count = (await Promise.all([...threads].map((thread) => thread.terminate()))).length;
    console.log(`Death ${++deaths}: ${count}`);
  });
}
