import { loadGroup } from "../../curves/load.ts";
import { encodeTable, layoutProblem, readTable } from "../../precompute/table.ts";
import { hex, modelOf, refusal } from "../curves/model.ts";

const small = { teeth: 6, tables: 3 };

describe.each(["p224-28", "secp256k1"])("tables on %s", (name) => {
  const { points, scalars } = modelOf(name);
  const base = points([77n]);
  let group;
  beforeAll(async () => (group = await loadGroup(name)));

  test("the default holds 512 points within 50 kB, after a versioned header", () => {
    const table = encodeTable(group, base);
    expect(table).toHaveLength(7 + 512 * group.width);
    expect(table.length).toBeLessThanOrEqual(50_000);
    expect(hex(table.subarray(0, 7))).toBe(`43565401${name === "p224-28" ? "01" : "02"}0902`);
  });

  test.each(["js", "reference"])(
    "the %s engine builds and checks the same bytes",
    async (engine) => {
      const other = await loadGroup(name, { engine });
      const table = encodeTable(other, base, small);
      expect(hex(table)).toBe(hex(encodeTable(group, base, small)));
      table[table.length - 1] ^= 1;
      expect(() => readTable(other, base, table)).toThrow(refusal("bad-table"));
    },
  );

  test("a change to any byte of the header, or to any entry, is refused", () => {
    const table = encodeTable(group, base, small);
    for (let place = 0; place < table.length; place += place < 7 ? 1 : group.width - 1) {
      const changed = table.with(place, table[place] ^ 1);
      expect(() => readTable(group, base, changed)).toThrow(refusal("bad-table"));
    }
  });

  test("valid points in the wrong table, order or number are refused", () => {
    const table = encodeTable(group, base);
    const swapped = table.slice();
    swapped.set(table.subarray(7, 7 + group.width), 7 + group.width);
    const others = [points([-77n]), group.generator].map((point) => encodeTable(group, point));
    const resized = [table.subarray(0, -group.width), Uint8Array.of(...table, 0), new Uint8Array()];
    for (const bytes of [swapped, ...others, ...resized]) {
      expect(() => readTable(group, base, bytes)).toThrow(refusal("bad-table"));
    }
    expect(() => readTable(group, base, table, small)).toThrow(refusal("bad-table"));
  });

  test("the least and the greatest comb of each number of teeth multiply rightly", () => {
    const values = [0n, 1n, -1n, 2n ** 224n, 3n ** 140n];
    const expected = hex(points(values.map((value) => 77n * value)));
    for (let teeth = 2; teeth <= 10; teeth++) {
      const layouts = Array.from({ length: 300 }, (_, tables) => ({ teeth, tables })).filter(
        (layout) => layoutProblem(name, layout) === undefined,
      );
      for (const layout of [layouts[0], layouts.at(-1)]) {
        const table = readTable(group, base, encodeTable(group, base, layout), layout);
        expect(hex(table.multiplyAll(scalars(values)))).toBe(expected);
      }
    }
  });

  test("a layout outside 5 to 50 kB, or the identity as base, is refused", () => {
    for (const [teeth, tables] of [
      [6, 2],
      [9, 4],
      [11, 1],
      [1, 100],
      [8.5, 2],
      [9, 0],
      [2000, 1],
    ]) {
      expect(() => encodeTable(group, base, { teeth, tables })).toThrow(refusal("bad-argument"));
    }
    expect(() => encodeTable(group, points([0n]))).toThrow(refusal("bad-argument"));
  });
});
