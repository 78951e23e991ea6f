import type { Moves } from "./routines.ts";

/** The moves for one lane, where a block is a record. */
export function singleLaneMoves(memory: Int32Array, limbs: number): Moves {
  const words = 2 * limbs;

  function lookUpOne(point: number, index: number, row: number, entries: number): void {
    // Four words at a time, so that each mask serves four and the sums stay in registers.
    for (let word = 0; word < words; word += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let entry = 0, at = row + word; entry < entries; entry++, at = (at + words) | 0) {
        const mask = ((entry ^ index) - 1) >> 31;
        a |= memory[at] & mask;
        b |= memory[(at + 1) | 0] & mask;
        c |= memory[(at + 2) | 0] & mask;
        d |= memory[(at + 3) | 0] & mask;
      }
      memory[point + word] = a;
      memory[point + word + 1] = b;
      memory[point + word + 2] = c;
      memory[point + word + 3] = d;
    }
  }

  return {
    lookUpWidth: 1,
    gather(blocks, points, references) {
      for (let block = 0, to = points; block < blocks; block++, to += words) {
        const from = memory[references + block] & -2;
        const sign = 0 - (memory[references + block] & 1);
        for (let limb = 0; limb < limbs; limb++) {
          memory[to + limb] = memory[from + limb];
          memory[to + limbs + limb] = (memory[from + limbs + limb] ^ sign) - sign;
        }
      }
    },
    scatter(blocks, points, references) {
      for (let block = 0, from = points; block < blocks; block++, from += words) {
        const to = memory[references + block];
        for (let word = 0; word < words; word++) memory[to + word] = memory[from + word];
      }
    },
    lookUp(count, points, indices, row, entries) {
      for (let block = 0; block < count; block++) {
        lookUpOne(points + block * words, memory[indices + block], row, entries);
      }
    },
  };
}
