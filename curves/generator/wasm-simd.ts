// Four independent lanes side by side. A 32-bit value is one vector, and a wide value two.
import type { Value } from "./program.ts";
import { get, i32, op } from "./wasm-text.ts";
import type { Definition, InstructionSet } from "./wasm-text.ts";

const halves = ["low", "high"] as const;
type Half = (typeof halves)[number];

/** Picks items of `size` bytes from two vectors laid end to end. */
export function shuffle(size: number, items: number[], a: string, b: string): string {
  const bytes = items.flatMap((item) => Array.from({ length: size }, (_, i) => item * size + i));
  return op("i8x16.shuffle", ...bytes, a, b);
}

/** The same 32-bit constant in every lane. */
export function splat(value: bigint | number): string {
  return op("v128.const i32x4", value, value, value, value);
}

function narrowInstruction(value: Value): string {
  const [a, b, c] = value.operands.map(({ id }) => get(`v${id}`));
  switch (value.operation) {
    case "constant":
      return splat(value.min);
    case "narrow": {
      const [low, high] = halves.map((half) => get(`${half}${value.operands[0].id}`));
      return shuffle(4, [0, 2, 4, 6], low, high);
    }
    case "add":
      return op("i32x4.add", a, b);
    case "subtract":
      return op("i32x4.sub", a, b);
    case "multiply":
      return op("i32x4.mul", a, b);
    case "shiftLeft":
      return op("i32x4.shl", a, i32(value.bits!));
    case "shiftRight":
      return op("i32x4.shr_s", a, i32(value.bits!));
    case "isZero":
      return op("i32x4.eq", a, splat(0));
    case "select":
      return op("v128.bitselect", b, c, a);
    default:
      return op(`v128.${value.operation}`, a, b);
  }
}

/**
 * The instructions of one routine.
 *
 * x64 has no signed shift of 64-bit lanes. So 2^63 is added and the shift is unsigned, which leaves
 * the result 2^35 too large. That excess is noted, and goes when the next 2^63 is added. It never
 * reaches the low 32 bits.
 */
export function fourLanes(): InstructionSet {
  const excesses = new Map<Value, bigint>();
  const excessOf = (value: Value): bigint => excesses.get(value) ?? 0n;

  function wideInstruction(value: Value, half: Half): string {
    const [first, second] = value.operands;
    const [a, b] = value.operands.map(({ id, wide }) => get(`${wide ? half : "v"}${id}`));
    switch (value.operation) {
      case "widen":
        if (first.min < 0n) return op(`i64x2.extend_${half}_i32x4_s`, a);
        return shuffle(4, half === "low" ? [0, 4, 1, 5] : [2, 6, 3, 7], a, splat(0));
      case "multiply":
        return op(`i64x2.extmul_${half}_i32x4_s`, a, b);
      case "add":
        excesses.set(value, excessOf(first) + excessOf(second));
        return op("i64x2.add", a, b);
      case "subtract":
        excesses.set(value, excessOf(first) - excessOf(second));
        return op("i64x2.sub", a, b);
      case "shiftLeft":
        excesses.set(value, excessOf(first) << BigInt(value.bits!));
        return op("i64x2.shl", a, i32(value.bits!));
      case "shiftRight": {
        excesses.set(value, 2n ** BigInt(63 - value.bits!));
        const bias = BigInt.asUintN(64, 2n ** 63n - excessOf(first));
        const biased = op("i64x2.add", a, op("v128.const i64x2", bias, bias));
        return op("i64x2.shr_u", biased, i32(value.bits!));
      }
      default:
        throw new Error(`There is no wide "${value.operation}".`);
    }
  }

  return {
    lanes: 4,
    word: "v128",
    define: (value): Definition[] =>
      value.wide
        ? halves.map((half) => [`${half}${value.id}`, "v128", wideInstruction(value, half)])
        : [[`v${value.id}`, "v128", narrowInstruction(value)]],
  };
}
