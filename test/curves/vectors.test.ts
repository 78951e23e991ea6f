import { createECDH } from "node:crypto";
import { readFileSync } from "node:fs";
import { loadCurve } from "../../curves/index.ts";
import { curveParameters } from "../../curves/parameters.ts";
import { buildTable, openTable } from "../../precompute/index.ts";
import { allEngines, fromHex, hex, refusal, seededBytes } from "./model.ts";

describe.each(allEngines)("PARI/GP's vectors for %s, in the %s engine", (name, engine) => {
  const vectors = JSON.parse(readFileSync(`test/vectors/${name}.json`, "utf8"));
  let curve;
  beforeAll(async () => (curve = await loadCurve(name, { engine })));
  const read = (text) => curve.decode(fromHex(text));
  const write = (point) => hex(curve.encode(point));

  test("the parameters agree", () => {
    expect(curve.engine).toBe(engine);
    expect(curveParameters[name].p).toBe(BigInt(`0x${vectors.p}`));
    expect(curve.order).toBe(BigInt(`0x${vectors.order}`));
    expect(write(curve.generator)).toBe(vectors.generator);
  });

  test("every multiple is right", () => {
    for (const { base, cases } of vectors.multiples) {
      const products = cases.map(({ scalar }) => curve.multiply(read(base), fromHex(scalar)));
      expect(products.map(write)).toEqual(cases.map(({ product }) => product));
    }
  });

  test("every multiple is right from a comb table", () => {
    // The reference engine takes half a second for each table.
    for (const { base, cases } of vectors.multiples.slice(engine === "reference" ? -1 : 0)) {
      const table = openTable(curve, read(base), buildTable(curve, read(base)));
      const products = table.multiplyAll(cases.map(({ scalar }) => fromHex(scalar)));
      expect(products.map(write)).toEqual(cases.map(({ product }) => product));
    }
  });

  test("every sum is right", () => {
    for (const { points, scalars, total } of vectors.sums) {
      expect(write(curve.sumOfMultiplesVartime(points.map(read), scalars.map(fromHex)))).toBe(
        total,
      );
    }
  });

  test("every invalid point is refused", () => {
    for (const text of Object.values(vectors.invalid)) {
      expect(() => read(text)).toThrow(refusal("bad-point"));
    }
  });
});

test.each(["wasm", "js", "reference"])(
  "secp256k1 in the %s engine agrees with OpenSSL on public keys and ECDH",
  async (engine) => {
    const curve = await loadCurve("secp256k1", { engine });
    for (let seed = 0; seed < 8; seed += 2) {
      const [ours, theirs] = [seed, seed + 1].map((each) => {
        const party = createECDH("secp256k1");
        party.setPrivateKey(seededBytes(each, 32));
        return party;
      });
      const secret = seededBytes(seed, 32);
      const shared = hex(ours.computeSecret(theirs.getPublicKey()));
      const other = curve.decode(theirs.getPublicKey());
      const xOf = (point) => hex(curve.encode(point).subarray(1, 33));
      expect(hex(curve.encode(curve.multiply(curve.generator, secret)))).toBe(
        ours.getPublicKey("hex"),
      );
      expect(xOf(curve.multiply(other, secret))).toBe(shared);
      expect(xOf(curve.sumOfMultiplesVartime([other], [secret]))).toBe(shared);
    }
  },
);
