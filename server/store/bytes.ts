/** The drivers give Buffers, whose `slice` does not copy as the protocol's code expects. */
export function plain({ buffer, byteOffset, length }: Uint8Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, length);
}
