import { readFileSync } from "node:fs";
import { Frame } from "../../curves/generator/element.ts";
import { generateKernels } from "../../curves/generator/main.ts";
import { Modulus } from "../../curves/generator/modulus.ts";
import { pairwiseKaratsuba, schoolbook } from "../../curves/generator/product.ts";
import { OverflowError } from "../../curves/generator/program.ts";
import { magnitude, reduce } from "../../curves/generator/reduction.ts";
import { curveParameters } from "../../curves/parameters.ts";

const modulus = new Modulus(curveParameters["p224-28"].p);

test.each([
  ["schoolbook", schoolbook],
  ["Karatsuba", pairwiseKaratsuba],
])("a %s product on p224-28 takes magnitudes 2 and 3, and refuses 3 and 3", (_, multiply) => {
  const product = (...magnitudes) => {
    const frame = new Frame(modulus, "");
    const [a, b] = magnitudes.map((each) => frame.limbs(8, magnitude(each)));
    return reduce(frame.program, modulus, multiply(frame.program, a, b));
  };
  expect(product(2, 3)).toHaveLength(8);
  expect(() => product(3, 3)).toThrow(OverflowError);
});

test.each([
  ["multiplies large factors", (x) => x.scaled(3n).times(x.scaled(3n))],
  ["squares a large element", (x) => x.scaled(3n).squared()],
  ["lets a limb pass 32 bits", (x) => x.scaled(4n).plus(x.scaled(4n))],
  ["stores a sum without carrying it", (x) => x.set(x.plus(x))],
])("a formula that %s is refused", (_, formula) => {
  expect(() => formula(new Frame(modulus, "").slot())).toThrow(OverflowError);
});

test("a carry makes room for the next product", () => {
  const x = new Frame(modulus, "").slot();
  expect(x.scaled(3n).carried().squared().limbs()).toHaveLength(8);
});

test("a modulus far from any power of two is refused", () => {
  const x = new Frame(new Modulus(3n * 2n ** 222n + 1n), "").slot();
  expect(() => x.scaled(4n).carried()).toThrow(OverflowError);
});

test("generating again gives the bytes of the build, listings included", async () => {
  const files = await generateKernels();
  expect([...files.keys()]).toEqual(expect.arrayContaining(["p224-28.wat", "secp256k1-js.js"]));
  for (const [name, content] of files) {
    expect(content === readFileSync(`dist/kernels/${name}`, "utf8")).toBe(true);
  }
});
