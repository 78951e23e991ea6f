import vm from "node:vm";
import { TestEnvironment } from "jest-environment-node";

const hotGlobals = [
  "Math",
  "Number",
  "BigInt",
  "Array",
  "Uint8Array",
  "Int32Array",
  "Uint32Array",
  "Float64Array",
];

/** Jest's sandbox makes each look-up of a global thirty times slower; a script-level constant is not one. */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    vm.runInContext(`const { ${hotGlobals.join(", ")} } = globalThis;`, this.context);
  }
}
