import { promisify } from "node:util";
import zlib from "node:zlib";
import type { Request, Response } from "express";
import { LRUCache } from "lru-cache";

type Encoding = "br" | "gzip" | "identity";

const encoders: Record<Encoding, (bytes: Uint8Array) => Promise<Uint8Array>> = {
  // Quality 9 comes within a few percent of the best, in a twentieth of the time.
  br: (bytes) =>
    promisify(zlib.brotliCompress)(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 9 } }),
  gzip: (bytes) => promisify(zlib.gzip)(bytes),
  identity: (bytes) => Promise.resolve(bytes),
};

/** Compresses what every voter fetches once, and keeps it. Nothing secret passes through here. */
export class Compressor {
  private readonly cache = new LRUCache<string, Uint8Array, () => Promise<Uint8Array>>({
    maxSize: 32 * 2 ** 20,
    sizeCalculation: (bytes) => bytes.length + 1,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: produce }) => produce(),
  });

  /** Sets the headers and returns the body. `version` changes whenever the content does. */
  async encode(
    request: Request,
    response: Response,
    version: string,
    load: () => Promise<Uint8Array>,
  ): Promise<Uint8Array> {
    const offered = (["br", "gzip"] as const).find((name) => request.acceptsEncodings(name));
    const encoding = offered ?? "identity";
    const body = await this.cache.forceFetch(`${encoding} ${version}`, {
      context: async () => encoders[encoding](await load()),
    });
    response.vary("Accept-Encoding").set("ETag", `W/"${version}"`);
    if (offered) response.set("Content-Encoding", offered);
    return body;
  }
}
