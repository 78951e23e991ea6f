// How numbers lie in a kernel's memory, and how they get there from bytes.
//
// Memory is an array of 32-bit words, and an address is an index into it. A block holds one value
// for each lane: limb 0 of every lane, then limb 1, and so on; for a point, x and then y.

/** Limbs are signed, and count in base 2^28. */
export const limbBits = 28;
export const limbMask = 2 ** limbBits - 1;

/** Bytes that are reduced to one scalar. */
export const wideScalarBytes = 48;

/** The size of a kernel's memory: 12 MiB. It never grows, for every batch is cut to fit. */
export const memoryWords = 3 * 2 ** 20;

/** Limbs of each lane, at the start of memory, in which routines keep their intermediates. */
export const scratchLimbs = 512;

/** Limbs in a residue. The last may reach 2^28, which lets eight hold the 225 bits of p224-28. */
export function limbCount(modulus: bigint): number {
  return Math.ceil((modulus.toString(2).length - 1) / limbBits);
}

/** Converts big-endian values to and from an even number of limbs, with regular execution. */
export class LimbCodec {
  readonly #memory: Int32Array;
  readonly #width: number;
  readonly #limbs: number;
  readonly #lanes: number;

  constructor(memory: Int32Array, width: number, limbs: number, lanes: number) {
    this.#memory = memory;
    this.#width = width;
    this.#limbs = limbs;
    this.#lanes = lanes;
  }

  /** Reads the value at `start` into one lane. Two limbs take seven bytes. */
  read(view: DataView, start: number, address: number): void {
    const memory = this.#memory;
    const lanes = this.#lanes;
    let end = start + this.#width;
    let word = address;
    for (let limb = 2; limb < this.#limbs; limb += 2, end -= 7, word += 2 * lanes) {
      memory[word] = view.getInt32(end - 4) & limbMask;
      memory[word + lanes] = view.getInt32(end - 7) >>> 4;
    }
    const low = view.getInt32(end - 4);
    let top = 0;
    for (let byte = start; byte < end - 4; byte++) top = (top << 8) | view.getUint8(byte);
    memory[word] = low & limbMask;
    memory[word + lanes] = (top << 4) | (low >>> limbBits);
  }

  /** Writes one lane's canonical limbs at `start`. */
  write(view: DataView, start: number, address: number): void {
    const memory = this.#memory;
    const lanes = this.#lanes;
    let end = start + this.#width;
    for (let limb = 0, word = address; limb < this.#limbs; limb += 2, end -= 7, word += 2 * lanes) {
      const high = memory[word + lanes];
      view.setInt32(end - 4, memory[word] | (high << limbBits));
      if (end - 8 >= start) view.setInt32(end - 8, high >>> 4);
    }
  }
}
