import { limbBits, limbCount } from "../kernel/limbs.ts";

/** B, the weight of one limb over the one before. */
export const radix = 1n << BigInt(limbBits);

/** A prime close to a power of two, and the constants that reduce by it. */
export class Modulus {
  readonly value: bigint;
  /** Limbs in one element. */
  readonly limbs: number;
  /** The exponent of that power of two. */
  readonly bits: number;
  /** Whether B^limbs has no digits but 0 and ±1, so that reducing needs no multiplication. */
  readonly isSparse: boolean;

  constructor(value: bigint) {
    this.value = value;
    this.limbs = limbCount(value);
    this.bits = (value + value / 2n).toString(2).length - 1;
    this.isSparse = this.digitsOfPower(this.limbs).every((digit) => digit * digit <= 1n);
  }

  /** Digits from 0 to B − 1. The last takes whatever is left. */
  digits(value: bigint): bigint[] {
    return Array.from({ length: this.limbs }, (_, index) => {
      const rest = value >> BigInt(limbBits * index);
      return index === this.limbs - 1 ? rest : rest % radix;
    });
  }

  /** Digits from −B/2 to B/2 − 1. The last takes whatever is left. */
  signedDigits(value: bigint): bigint[] {
    let rest = value;
    return Array.from({ length: this.limbs }, (_, index) => {
      const digit = index === this.limbs - 1 ? rest : BigInt.asIntN(limbBits, rest);
      rest = (rest - digit) / radix;
      return digit;
    });
  }

  /** The signed digits of the residue of B^exponent that is nearest to zero. */
  digitsOfPower(exponent: number): bigint[] {
    const residue = radix ** BigInt(exponent) % this.value;
    return this.signedDigits(2n * residue > this.value ? residue - this.value : residue);
  }
}
