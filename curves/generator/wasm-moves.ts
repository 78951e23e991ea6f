// Moving points into and out of lanes. curves/kernel/moves.ts does the same for one lane.
import { shuffle, splat } from "./wasm-simd.ts";
import { advance, get, i32, inBytes, op, printFunction, repeat, set } from "./wasm-text.ts";

const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const four = range(4);

const load = (address: string, offset: number): string =>
  op(`v128.load offset=${offset}`, get(address));
const store = (address: string, offset: number, value: string): string =>
  op(`v128.store offset=${offset}`, get(address), value);
const named = (prefix: string, count: number, type: string): [string, string][] =>
  range(count).map((index) => [`${prefix}${index}`, type]);
const toBytes = (...names: string[]): string[] =>
  names.map((name) => set(name, inBytes(get(name))));

/** Items of `size` bytes from the low (0) or high (1) halves of two vectors, in turn. */
function interleave(size: number, half: number, a: string, b: string): string {
  const count = 8 / size;
  const items = range(count).flatMap((item) => [0, 2 * count].map((v) => v + half * count + item));
  return shuffle(size, items, get(a), get(b));
}

/** Regroups four vectors, so that the first items of each come together, then the second, and on. */
function transpose(size: number, [a, b, c, d]: string[]): string[] {
  return [
    ...[0, 1].map((half) => set(`t${half}`, interleave(size, half, a, b))),
    ...[0, 1].map((half) => set(`t${2 + half}`, interleave(size, half, c, d))),
    ...[a, b, c, d].map((name, index) =>
      set(name, interleave(2 * size, index % 2, `t${index >> 1}`, `t${2 + (index >> 1)}`)),
    ),
  ];
}

const quartet = four.map((index) => `v${index}`);
const moveLocals = [
  ...named("record", 4, "i32"),
  ...named("v", 4, "v128"),
  ...named("t", 4, "v128"),
];

function recordAddresses(): string[] {
  return four.map((lane) => {
    const reference = op(`i32.load offset=${4 * lane}`, get("references"));
    return set(`record${lane}`, inBytes(op("i32.and", reference, i32(-2))));
  });
}

function gather(limbs: number): string[] {
  const signed = (word: number, value: string): string =>
    word < limbs ? value : op("i32x4.sub", op("v128.xor", value, get("sign")), get("sign"));
  const body = [
    ...recordAddresses(),
    set("sign", op("i32x4.neg", op("v128.and", load("references", 0), splat(1)))),
    ...range(limbs / 2).flatMap((part) => [
      ...four.map((lane) => set(`v${lane}`, load(`record${lane}`, 16 * part))),
      ...transpose(4, quartet),
      ...four.map((i) => store("points", 16 * (4 * part + i), signed(4 * part + i, get(`v${i}`)))),
    ]),
    advance("points", 32 * limbs),
    advance("references", 16),
  ];
  const parameters = ["count", "points", "references"];
  return printFunction(
    "gather",
    { exported: true, parameters, locals: [...moveLocals, ["sign", "v128"]] },
    [...toBytes("points", "references"), ...repeat("count", body)],
  );
}

function scatter(limbs: number): string[] {
  const body = [
    ...recordAddresses(),
    ...range(limbs / 2).flatMap((part) => [
      ...four.map((index) => set(`v${index}`, load("points", 16 * (4 * part + index)))),
      ...transpose(4, quartet),
      ...four.map((lane) => store(`record${lane}`, 16 * part, get(`v${lane}`))),
    ]),
    advance("points", 32 * limbs),
    advance("references", 16),
  ];
  const parameters = ["count", "points", "references"];
  return printFunction("scatter", { exported: true, parameters, locals: moveLocals }, [
    ...toBytes("points", "references"),
    ...repeat("count", body),
  ]);
}

/**
 * Sixteen secret look-ups in one pass over a whole row. Each vector of the row holds the same byte
 * of sixteen entries, and a swizzle gives each look-up its own entry's byte, or zero where that
 * entry is in another group of sixteen. The secret only ever steers a shuffle within registers.
 */
function lookUp(limbs: number): string[] {
  const bytes = range(8).map((index) => `byte${index}`);
  const packed = (change: (indices: string) => string): string => {
    const [a, b, c, d] = four.map((block) => change(load("indices", 16 * block)));
    const narrow = (x: string, y: string): string => op("i16x8.narrow_i32x4_u", x, y);
    return op("i8x16.narrow_i16x8_u", narrow(a, b), narrow(c, d));
  };
  const readGroup = [
    set("selector", op("v128.or", get("place"), op("i8x16.ne", get("distance"), splat(0)))),
    ...bytes.map((byte, index) => {
      const picked = op("i8x16.swizzle", load("entries", 16 * index), get("selector"));
      return set(byte, op("v128.or", get(byte), picked));
    }),
    set("distance", op("i8x16.add", get("distance"), splat(-1))),
    advance("entries", 128 * limbs),
  ];
  const readTwoWords = [
    ...bytes.map((byte) => set(byte, splat(0))),
    set("distance", get("group")),
    set("entries", get("row")),
    set("groupsLeft", get("groups")),
    ...repeat("groupsLeft", readGroup),
    ...[0, 1].flatMap((word) => [
      ...transpose(1, bytes.slice(4 * word, 4 * word + 4)),
      ...four.map((block) =>
        store("points", 32 * limbs * block + 16 * word, get(bytes[4 * word + block])),
      ),
    ]),
    advance("row", 128),
    advance("points", 32),
  ];
  const body = [
    set(
      "place",
      packed((indices) => op("v128.and", indices, splat(15))),
    ),
    set(
      "group",
      packed((indices) => op("i32x4.shr_u", indices, i32(4))),
    ),
    set("pairsLeft", i32(limbs)),
    ...repeat("pairsLeft", readTwoWords),
    advance("row", -128 * limbs),
    advance("points", 3 * 32 * limbs),
    advance("indices", 64),
  ];
  const locals: [string, string][] = [
    ...["entries", "groupsLeft", "pairsLeft"].map((name): [string, string] => [name, "i32"]),
    ...["place", "group", "distance", "selector"].map((name): [string, string] => [name, "v128"]),
    ...named("byte", 8, "v128"),
    ...named("t", 4, "v128"),
  ];
  const parameters = ["count", "points", "indices", "row", "groups"];
  return printFunction("lookUp", { exported: true, parameters, locals }, [
    ...toBytes("points", "indices", "row"),
    ...repeat("count", body),
  ]);
}

/** The functions `gather`, `scatter` and `lookUp`, for an even number of limbs. */
export function printMoves(limbs: number): string[] {
  return [...gather(limbs), ...scatter(limbs), ...lookUp(limbs)];
}
