// One lane, in ordinary registers: for work that is one long chain, such as a ladder or an inversion.
import type { Value } from "./program.ts";
import { get, i32, op } from "./wasm-text.ts";
import type { InstructionSet } from "./wasm-text.ts";

function instruction(value: Value, type: string): string {
  const [a, b, c] = value.operands.map(({ id }) => get(`v${id}`));
  // Widening without a sign costs nothing on x64.
  const [wideA, wideB] = value.operands.map(({ id, min }) =>
    op(min < 0n ? "i64.extend_i32_s" : "i64.extend_i32_u", get(`v${id}`)),
  );
  switch (value.operation) {
    case "constant":
      return i32(value.min);
    case "widen":
      return wideA;
    case "narrow":
      return op("i32.wrap_i64", a);
    case "subtract":
      return op(`${type}.sub`, a, b);
    case "multiply":
      return value.wide ? op("i64.mul", wideA, wideB) : op("i32.mul", a, b);
    case "shiftLeft":
      return op(`${type}.shl`, a, op(`${type}.const`, value.bits!));
    case "shiftRight":
      return op(`${type}.shr_s`, a, op(`${type}.const`, value.bits!));
    case "isZero":
      return op("i32.sub", i32(0), op("i32.eqz", a));
    case "select":
      // WebAssembly's own `select` may be compiled to a branch.
      return op("i32.xor", c, op("i32.and", a, op("i32.xor", b, c)));
    default:
      return op(`${type}.${value.operation}`, a, b);
  }
}

/** The instructions of every routine with one lane. */
export const singleLane: InstructionSet = {
  lanes: 1,
  word: "i32",
  define(value) {
    const type = value.wide ? "i64" : "i32";
    return [[`v${value.id}`, type, instruction(value, type)]];
  },
};
