// Many sums of public points at once. Terms with the same key are paired off, round after round, and
// each round's additions share their inversions. The number of additions is the same however the
// terms fall among the keys, and the number of rounds is at most its logarithm.
import type { Kernel } from "./kernel/kernel.ts";

/** Additions that share one inversion: enough to hide its cost, and few enough for the cache. */
const queueSize = 2048;

/** References to records, each with the key of the sum that it belongs to. */
export class Terms {
  readonly keys: Int32Array;
  readonly references: Int32Array;
  length = 0;

  constructor(capacity: number) {
    this.keys = new Int32Array(capacity);
    this.references = new Int32Array(capacity);
  }

  push(key: number, reference: number): void {
    this.keys[this.length] = key;
    this.references[this.length++] = reference;
  }
}

/** Lasts for one scope of the workspace, as its results do. */
export class Summer {
  /** The record that stands for an empty sum. */
  readonly empty: number;
  readonly #kernel: Kernel;
  /** Set once two points have shared their x. From then on a record may be the identity. */
  #guarded = false;
  /** Three lists of references: sums[i] = lefts[i] + rights[i]. */
  readonly #lefts: number;
  readonly #rights: number;
  readonly #sums: number;
  #queued = 0;

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
    this.empty = kernel.single.allocate(1, 2);
    this.#lefts = kernel.workspace.allocate(queueSize);
    this.#rights = kernel.workspace.allocate(queueSize);
    this.#sums = kernel.workspace.allocate(queueSize);
  }

  #flush(left: number, right: number): void {
    if (this.#queued === 0) return;
    const { batch, workspace } = this.#kernel;
    const { memory } = workspace;
    const blocks = batch.blocks(this.#queued);
    // Spare lanes repeat the first addition.
    for (const list of [this.#lefts, this.#rights, this.#sums]) {
      memory.fill(memory[list], list + this.#queued, list + blocks * batch.lanes);
    }
    batch.moves.gather(blocks, left, this.#lefts);
    batch.moves.gather(blocks, right, this.#rights);
    this.#guarded ||= !batch.addDistinct(blocks, left, right);
    if (this.#guarded) batch.addGuarded(blocks, left, right);
    batch.moves.scatter(blocks, left, this.#sums);
    this.#queued = 0;
  }

  /**
   * A reference to the sum for each key. The terms are used up, but their records are left alone.
   * None may be the identity, unless it is a sum that this summer returned and not `empty`.
   */
  sum(terms: Terms, keyCount: number): Int32Array {
    const { single, batch, workspace } = this.#kernel;
    const { memory } = workspace;
    const { keys, references } = terms;
    const { empty } = this;
    const waiting = new Int32Array(keyCount).fill(empty);
    const firstOwned = single.allocate(terms.length >> 1, 2);
    workspace.scope(() => {
      const left = batch.allocate(Math.min(queueSize, terms.length >> 1), 2);
      const right = batch.allocate(Math.min(queueSize, terms.length >> 1), 2);
      let fresh = firstOwned;
      for (let count = terms.length; count > 0;) {
        let paired = 0;
        for (let index = 0; index < count; index++) {
          const key = keys[index];
          const reference = references[index];
          const partner = waiting[key];
          waiting[key] = partner === empty ? reference : empty;
          if (partner === empty) continue;
          // After the first round, a term is an earlier sum whose record can be used again.
          let sum = reference;
          if (sum < firstOwned) {
            sum = fresh;
            fresh += 2 * single.words;
          }
          memory[this.#lefts + this.#queued] = partner;
          memory[this.#rights + this.#queued] = reference;
          memory[this.#sums + this.#queued] = sum;
          if (++this.#queued === queueSize) this.#flush(left, right);
          keys[paired] = key;
          references[paired++] = sum;
        }
        this.#flush(left, right);
        count = paired;
      }
    });
    return waiting;
  }
}
