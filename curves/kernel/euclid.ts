// Inversion of public values by Lehmer's form of Euclid's algorithm, several times quicker than an
// exponentiation. Limbs are held in doubles, which are exact up to 2^53.
import { limbBits, limbMask } from "./limbs.ts";

const radix = 2 ** limbBits;

/** With limbs below 2^29, two products and a carry stay exact. */
const largestFactor = 2 ** 22;
const mostRounds = 32;

function roughly(limbs: Float64Array): number {
  let value = 0;
  for (let limb = limbs.length - 1; limb >= 0; limb--) value = value * radix + limbs[limb];
  return value;
}

/** (x, y) becomes (a·x + b·y, c·x + d·y). Only the last limb has a sign. */
function transform(x: Float64Array, y: Float64Array, matrix: Float64Array): void {
  const last = x.length - 1;
  let carryX = 0;
  let carryY = 0;
  for (let limb = 0; limb <= last; limb++) {
    const sumX = matrix[0] * x[limb] + matrix[1] * y[limb] + carryX;
    const sumY = matrix[2] * x[limb] + matrix[3] * y[limb] + carryY;
    carryX = limb === last ? 0 : Math.floor(sumX / radix);
    carryY = limb === last ? 0 : Math.floor(sumY / radix);
    x[limb] = sumX - carryX * radix;
    y[limb] = sumY - carryY * radix;
  }
}

/** As many of Euclid's steps as rough values can show, as one matrix. Says whether there is any. */
function findSteps(matrix: Float64Array, first: number, second: number): boolean {
  let x = first;
  let y = second;
  matrix[0] = matrix[3] = 1;
  matrix[1] = matrix[2] = 0;
  while (Math.abs(y) > 1) {
    const quotient = Math.floor(x / y + 0.5);
    const c = matrix[0] - quotient * matrix[2];
    const d = matrix[1] - quotient * matrix[3];
    if (Math.abs(c) > largestFactor || Math.abs(d) > largestFactor) break;
    matrix[0] = matrix[2];
    matrix[1] = matrix[3];
    matrix[2] = c;
    matrix[3] = d;
    const remainder = x - quotient * y;
    x = y;
    y = remainder;
  }
  return y !== second;
}

/** Guesses inverses modulo one prime. The caller checks each guess. */
export class Euclid {
  readonly #modulus: Float64Array;
  readonly #matrix = new Float64Array(4);
  readonly #numbers: Float64Array[];

  constructor(modulus: bigint, limbs: number) {
    this.#modulus = new Float64Array(limbs).map((_, limb) => {
      const rest = modulus >> BigInt(limbBits * limb);
      return Number(limb === limbs - 1 ? rest : rest & BigInt(limbMask));
    });
    this.#numbers = Array.from({ length: 4 }, () => new Float64Array(limbs));
  }

  /** From canonical limbs in one lane. Writes nothing where a quotient is too large for one step. */
  guessInverse(memory: Int32Array, result: number, value: number): void {
    // Throughout, x ≡ u·value and y ≡ v·value.
    const [x, y, u, v] = this.#numbers;
    for (let limb = 0; limb < x.length; limb++) {
      x[limb] = this.#modulus[limb];
      y[limb] = memory[value + limb];
      u[limb] = 0;
      v[limb] = limb === 0 ? 1 : 0;
    }
    for (let round = 0; round < mostRounds; round++) {
      if (!findSteps(this.#matrix, roughly(x), roughly(y))) break;
      transform(x, y, this.#matrix);
      transform(u, v, this.#matrix);
    }
    const sign = roughly(y);
    if (Math.abs(sign) !== 1 || Math.abs(v[v.length - 1]) > radix) return;
    for (let limb = 0; limb < v.length; limb++) memory[result + limb] = sign * v[limb];
  }
}
