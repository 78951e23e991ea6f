// Prints routines as JavaScript, one lane at a time.
//
// A double can't hold 64 bits, so a wide value is kept twice: its low 32 bits exactly, in `v…`, and
// the whole of it roughly, in `f…`. Each operation on doubles below 2^65 errs by at most 2^11, and a
// column takes fewer than 2^9 of them. So once the exact low 28 bits are taken away, the nearest
// multiple of 2^28 is the exact carry.
import { limbBits, memoryWords } from "../kernel/limbs.ts";
import type { Address, Routine, Statement, Value } from "./program.ts";
import { reuseRegisters } from "./registers.ts";

/** Adding this and taking it away again rounds a double to a whole number. */
const rounder = 1.5 * 2 ** 52;

function place({ parameter, offset }: Address): string {
  if (parameter === undefined) return String(offset);
  return offset === 0 ? `p${parameter}` : `(p${parameter} + ${offset}) | 0`;
}

function low32(value: Value): string {
  const [a, b, c] = value.operands.map(({ id }) => `v${id}`);
  switch (value.operation) {
    case "constant":
      return String(value.min);
    case "load":
      return `memory[${place(value.address!)}]`;
    case "widen":
    case "narrow":
      return a;
    case "add":
      return `(${a} + ${b}) | 0`;
    case "subtract":
      return `(${a} - ${b}) | 0`;
    case "multiply":
      return `imul(${a}, ${b})`;
    case "shiftLeft":
      return `${a} << ${value.bits}`;
    case "shiftRight":
      return value.wide ? `f${value.id} | 0` : `${a} >> ${value.bits}`;
    case "and":
      return `${a} & ${b}`;
    case "or":
      return `${a} | ${b}`;
    case "xor":
      return `${a} ^ ${b}`;
    case "isZero":
      return `(~${a} & (${a} - 1)) >> 31`;
    case "select":
      return `${c} ^ (${a} & (${b} ^ ${c}))`;
  }
}

function rough(value: Value): string {
  const [a, b] = value.operands.map(({ id, wide }) => `${wide ? "f" : "v"}${id}`);
  switch (value.operation) {
    case "widen":
      return a;
    case "add":
      return `${a} + ${b}`;
    case "subtract":
      return `${a} - ${b}`;
    case "multiply":
      return `${a} * ${b}`;
    case "shiftLeft":
      return `${a} * ${2 ** value.bits!}`;
    case "shiftRight": {
      if (value.bits !== limbBits) throw new Error("A wide value is shifted by whole limbs only.");
      const low = `(v${value.operands[0].id} & ${2 ** limbBits - 1})`;
      return `(${a} - ${low}) * ${2 ** -limbBits} + ${rounder} - ${rounder}`;
    }
    default:
      throw new Error(`There is no wide "${value.operation}".`);
  }
}

function printStatement(statement: Statement): string[] {
  switch (statement.kind) {
    case "store":
      return [`memory[${place(statement.address)}] = v${statement.operands[0].id};`];
    case "call":
      return [`${statement.name}(${statement.addresses.map(place).join(", ")});`];
    case "value": {
      const exact = `v${statement.id} = ${low32(statement)};`;
      return statement.wide ? [`f${statement.id} = ${rough(statement)};`, exact] : [exact];
    }
  }
}

function localsOf(statement: Statement): string[] {
  if (statement.kind !== "value") return [];
  return (statement.wide ? ["f", "v"] : ["v"]).map((kind) => `${kind}${statement.id}`);
}

function printRoutine({ name, strides, order, statements }: Routine): string[] {
  const parameters = strides.map((_, index) => `p${index}`).join(", ");
  const renumbered = reuseRegisters(statements);
  const locals = new Set(renumbered.flatMap(localsOf));
  const declaration = locals.size > 0 ? [`let ${[...locals].join(", ")};`] : [];
  const body = [...declaration, ...renumbered.flatMap(printStatement)].map((line) => `  ${line}`);
  if (order === "once") return [`function ${name}(${parameters}) {`, ...body, "}"];
  const places = strides.map((stride, index) => `(p${index} + block * ${stride}) | 0`);
  const loop =
    order === "forward"
      ? "for (let block = 0; block < count; block++)"
      : "for (let block = count - 1; block >= 0; block--)";
  return [
    `function ${name}Block(${parameters}) {`,
    ...body,
    "}",
    `function ${name}(count, ${parameters}) {`,
    `  ${loop} ${name}Block(${places.join(", ")});`,
    "}",
  ];
}

/** A module whose default export holds the memory and the routines. */
export function printJavaScript(routines: readonly Routine[]): string {
  const exported = routines.filter(({ order }) => order !== "once").map(({ name }) => name);
  return [
    "const { imul } = Math;",
    `const memory = new Int32Array(${memoryWords});`,
    ...routines.flatMap(printRoutine),
    `export default { memory, routines: { ${exported.join(", ")} } };`,
    "",
  ].join("\n");
}
