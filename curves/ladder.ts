// One long chain of doublings and additions, on public points, in one lane.
import type { Points } from "./group.ts";
import type { Kernel } from "./kernel/kernel.ts";

/** The records of P, 2^step·P, 2^(2·step)·P and so on. */
export function doublingChain(
  kernel: Kernel,
  point: Uint8Array,
  count: number,
  step: number,
): Int32Array {
  const { single, workspace } = kernel;
  const size = 3 * single.words;
  const chain = single.allocate(count, 3);
  single.routines.lift(1, chain, single.load(point, 2));
  for (let link = chain + size; link < chain + count * size; link += size) {
    workspace.memory.copyWithin(link, link - size, link);
    for (let done = 0; done < step; done++) single.routines.double(1, link);
  }
  const records = single.allocate(count, 2);
  single.toAffine(count, records, chain);
  return new Int32Array(count).map((_, index) => records + index * 2 * single.words);
}

/** Σ 2^place·P over the references at each place, none the identity. All share the doublings. */
export function climbVartime(kernel: Kernel, places: readonly (number[] | undefined)[]): Points {
  const { single, workspace } = kernel;
  const { memory } = workspace;
  const { words, routines } = single;
  const sum = single.allocate(1, 3);
  const saved = single.allocate(1, 3);
  const point = single.allocate(1, 2);
  const word = workspace.allocate(1);
  for (let place = places.length - 1; place >= 0; place--) {
    routines.double(1, sum);
    const references = places[place];
    if (references === undefined) continue;
    for (const reference of references) {
      memory[word] = reference;
      single.moves.gather(1, point, word);
      memory.copyWithin(saved, sum, sum + 3 * words);
      routines.addMixed(1, sum, point);
      routines.isZero(1, word, sum + 2 * words);
      if (memory[word] === 0) continue;
      memory.copyWithin(sum, saved, saved + 3 * words);
      routines.addMixedGuarded(1, sum, point);
    }
  }
  const result = new Uint8Array(2 * single.width);
  single.toAffine(1, point, sum);
  single.save(result, point, 2);
  return result as Points;
}
