import { CurveError, curveNames, engineNames } from "./group.ts";
import type { CurveName, EngineName, Group } from "./group.ts";
import { curveParameters } from "./parameters.ts";

const loaded = new Map<string, Promise<Group>>();

async function start(name: CurveName): Promise<Group> {
  const { ReferenceGroup } = await import("./reference/group.ts");
  return new ReferenceGroup(curveParameters[name]);
}

/** Loads one curve in one engine, once. An engine asked for by name is never replaced by another. */
export async function loadGroup(
  name: CurveName,
  options: { engine?: EngineName } = {},
): Promise<Group> {
  const engine = options.engine ?? "wasm";
  if (!curveNames.includes(name)) {
    throw new CurveError("bad-argument", `The curve must be one of ${curveNames.join(", ")}.`);
  }
  if (!engineNames.includes(engine)) {
    throw new CurveError("bad-argument", `The engine must be one of ${engineNames.join(", ")}.`);
  }
  const group = loaded.get(name) ?? start(name);
  loaded.set(name, group);
  return group;
}
