// Runs the modules of jobs/ in a browser's worker or in a Node process, a fresh one for each job.
import { fork } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { fileURLToPath } from "node:url";
import express from "express";
import { launchBrowser } from "../support/browser.ts";

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const folder = path.resolve(".cache/bench");
let bundled;

async function bundle() {
  const { default: webpack } = await import("webpack");
  const config = {
    mode: "production",
    target: ["webworker", "es2022"],
    entry: { worker: here("worker.js") },
    output: { path: folder, publicPath: "/", clean: true },
    optimization: { minimize: false },
    resolve: { fallback: { crypto: false, fs: false, path: false } },
    performance: false,
  };
  await new Promise((resolve, reject) => {
    webpack(config, (error, stats) => {
      if (error || stats.hasErrors()) reject(error ?? new Error(stats.toString("errors-only")));
      else resolve(undefined);
    });
  });
}

async function serve() {
  await (bundled ??= bundle());
  const server = express()
    .use((_request, response, next) => {
      // An isolated page gets the finest clock.
      response.set("Cross-Origin-Opener-Policy", "same-origin");
      response.set("Cross-Origin-Embedder-Policy", "require-corp");
      next();
    })
    .get("/", (_request, response) => response.send("<!doctype html><title>Benchmark</title>"))
    .use(express.static(folder))
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  return server;
}

function resultOf({ result, error }) {
  if (error !== undefined) throw new Error(error);
  return result;
}

/** Runs in the page. The worker is left alive until the next job, so that it can be inspected. */
function runInWorker(request) {
  globalThis.worker?.terminate();
  const worker = (globalThis.worker = new Worker("/worker.js"));
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve({ error: message });
    worker.postMessage(request);
  });
}

async function runInNode(job, input) {
  const child = fork(here("worker.js"));
  const reply = new Promise((resolve) => {
    child.on("message", resolve);
    child.on("close", (code) => resolve({ error: `The job "${job}" ended with ${code}.` }));
  });
  child.send({ job, input });
  return resultOf(await reply.finally(() => child.kill()));
}

/** Launches a host for `use`, which gets its `name` and version, `run(job, input)` and any `page`. */
export async function withHost(host, use) {
  if (host === "node")
    return use({ name: `Node ${parseInt(process.versions.node)}`, run: runInNode });
  const server = await serve();
  let browser;
  try {
    const kind = host === "chromium" ? "chrome" : "firefox";
    browser = await launchBrowser(kind, { protocolTimeout: 600_000 });
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
    const version = /\d+/.exec(await browser.version())[0];
    const run = async (job, input) => resultOf(await page.evaluate(runInWorker, { job, input }));
    return await use({
      name: `${host === "chromium" ? "Chromium" : "Firefox"} ${version}`,
      run,
      page,
    });
  } finally {
    await browser?.close();
    server.close();
  }
}
