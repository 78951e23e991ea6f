import { CurveError, curveNames, engineNames } from "./group.ts";
import type { CurveName, EngineName, Group } from "./group.ts";
import { KernelGroup } from "./kernel-group.ts";
import { openKernel } from "./kernel/kernel.ts";
import { loadModule } from "./kernel/load.ts";
import { curveParameters } from "./parameters.ts";

const loaded = new Map<string, Promise<Group>>();

async function start(name: CurveName, engine: EngineName | undefined): Promise<Group> {
  const curve = curveParameters[name];
  if (engine === undefined) return once(name, "wasm").catch(() => once(name, "js"));
  if (engine === "reference") {
    const { ReferenceGroup } = await import("./reference/group.ts");
    return new ReferenceGroup(curve);
  }
  return new KernelGroup(openKernel(curve, await loadModule(name, engine)), engine);
}

/** A failure is not remembered: the code may only have failed to download. */
function once(name: CurveName, engine: EngineName | undefined): Promise<Group> {
  const key = `${name}/${engine ?? "default"}`;
  let group = loaded.get(key);
  if (group === undefined) {
    group = start(name, engine);
    loaded.set(key, group);
    group.catch(() => loaded.delete(key));
  }
  return group;
}

/**
 * Loads one curve in one engine, once. The default is `wasm`, or `js` where that can't run. An engine
 * asked for by name is never replaced by another.
 */
export async function loadGroup(
  name: CurveName,
  { engine }: { engine?: EngineName } = {},
): Promise<Group> {
  if (!curveNames.includes(name)) {
    throw new CurveError("bad-argument", `The curve must be one of ${curveNames.join(", ")}.`);
  }
  if (engine !== undefined && !engineNames.includes(engine)) {
    throw new CurveError("bad-argument", `The engine must be one of ${engineNames.join(", ")}.`);
  }
  return once(name, engine);
}
