// Installs what a fresh clone lacks, then builds what is out of date. Needs nothing but Node.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

const root = new URL("..", import.meta.url);

if (!existsSync(new URL("node_modules/.package-lock.json", root))) {
  console.error("Installing dependencies…");
  execSync("npm ci --include=dev", { cwd: root, stdio: ["ignore", 2, 2] });
}
await import("./build.js");
