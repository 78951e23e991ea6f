import { readFileSync } from "node:fs";
import http from "node:http";
import { once } from "node:events";
import { startLocalPages } from "../support/local-pages.ts";
import { startRelay } from "../support/relay.ts";

let hostile, local;

beforeAll(async () => {
  hostile = await startRelay();
  hostile.rule = ({ path }) => ({
    status: path.includes("moved") ? 302 : 200,
    headers: {
      "content-type": "text/html",
      location: "/api/page",
      "set-cookie": "a=b",
      "clear-site-data": '"storage"',
    },
    body: "<script>steal()</script>",
  });
  local = await startLocalPages(hostile.url);
});
afterAll(() => Promise.all([hostile.stop(), local.stop()]));
beforeEach(() => (hostile.seen = []));

test("pages come from this install, under the strict policy, and never from the server", async () => {
  const page = await fetch(`${local.url}/vote`);
  expect(await page.text()).toBe(readFileSync("dist/pages/booth.html", "utf8"));
  expect(page.headers.get("content-security-policy")).toContain("script-src 'self'");
  expect((await fetch(`${local.url}/assets/other.js`)).status).toBe(404);
  expect(hostile.seen).toEqual([]);
});

test("a call reaches the server with its token and body, and without cookies", async () => {
  const headers = { authorization: "Bearer token", cookie: "local=1" };
  await fetch(`${local.url}/api/trustee/posts?a=1`, { method: "POST", headers, body: "post" });
  const [{ path, body, headers: sent }] = hostile.seen;
  expect([path, String(body), sent.authorization, sent.cookie]).toEqual([
    "/api/trustee/posts?a=1",
    "post",
    "Bearer token",
    undefined,
  ]);
});

test("an answer cannot run, redirect, or touch the browser's storage", async () => {
  const { headers } = await fetch(`${local.url}/api/moved`, { redirect: "manual" });
  expect(headers.get("content-type")).toBe("application/octet-stream");
  expect(headers.get("x-content-type-options")).toBe("nosniff");
  expect(headers.get("content-security-policy")).toContain("sandbox");
  expect(["location", "set-cookie", "clear-site-data"].filter((name) => headers.has(name))).toEqual(
    [],
  );
});

test("a request under another site's name is refused", async () => {
  const [answer] = await once(
    http.get(`${local.url}/vote`, { headers: { host: "other.example" } }),
    "response",
  );
  expect(answer.resume().statusCode).toBe(403);
});

test("a server that is away is a failure that the pages retry", async () => {
  hostile.rule = () => "drop";
  const answer = await fetch(`${local.url}/api/trustee`);
  expect([answer.status, (await answer.json()).error.code]).toEqual([502, "network"]);
});
