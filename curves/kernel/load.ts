import { hexToBytes } from "@noble/hashes/utils.js";
import type { CurveName } from "../group.ts";
import type { KernelModule } from "./routines.ts";

// Each import is written out, so that a bundler gives each kernel a file of its own.
const modules = {
  "p224-28": {
    wasm: () => import("#kernels/p224-28-wasm"),
    js: () => import("#kernels/p224-28-js"),
  },
  secp256k1: {
    wasm: () => import("#kernels/secp256k1-wasm"),
    js: () => import("#kernels/secp256k1-js"),
  },
};

/** Fails where the engine can't run: with WebAssembly or SIMD off, or forbidden by a page's policy. */
export async function loadModule(name: CurveName, engine: "wasm" | "js"): Promise<KernelModule> {
  if (engine === "js") return (await modules[name].js()).default;
  if (typeof WebAssembly === "undefined") throw new Error("WebAssembly is turned off here.");
  const binary = hexToBytes((await modules[name].wasm()).default);
  const { exports } = (await WebAssembly.instantiate(binary)).instance;
  const { buffer } = exports.memory as WebAssembly.Memory;
  return { memory: new Int32Array(buffer), routines: exports };
}
