import type { Request, Response } from "express";
import { ipKeyGenerator } from "express-rate-limit";
import { ApiError } from "../../api/error.ts";

const maxJsonDepth = 32;

/** An upload gets this long, and a second more for each `slowestRate` bytes that have come. */
const graceMilliseconds = 20_000;
const slowestRate = 2000;

export function busy(): ApiError {
  return new ApiError(503, "busy", "The server is busy. Try again in a moment.", { retryAfter: 1 });
}

function tooLarge(limit: number): ApiError {
  const message = `The request is larger than the limit of ${limit} bytes.`;
  return new ApiError(413, "too-large", message, { place: { limit } });
}

/**
 * Reads bodies within one budget of memory. Bytes count from when they arrive until the answer is
 * sent, so an upload that announces much and sends little holds little. One address's unfinished
 * uploads may fill half of it: a campus never comes near that, and a slow sender leaves room.
 */
export class BodyReader {
  private held = 0;
  private readonly unfinished = new Map<string, number>();
  private readonly budget: number;

  constructor(budget: number) {
    this.budget = budget;
  }

  private countUnfinished(address: string, change: number): number {
    const bytes = (this.unfinished.get(address) ?? 0) + change;
    if (bytes > 0) this.unfinished.set(address, bytes);
    else this.unfinished.delete(address);
    return bytes;
  }

  read(request: Request, response: Response, limit: number): Promise<Uint8Array> {
    if (Number(request.headers["content-length"]) > limit) throw tooLarge(limit);
    if ((request.headers["content-encoding"] ?? "identity") !== "identity") {
      throw new ApiError(415, "bad-media-type", "Send the body uncompressed.");
    }
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      const started = performance.now();
      const address = ipKeyGenerator(request.ip ?? "");
      let length = 0;
      let isStopped = false;

      const stop = (error?: ApiError): void => {
        if (isStopped) return;
        isStopped = true;
        clearInterval(watch);
        this.countUnfinished(address, -length);
        request.off("data", take).off("end", stop);
        if (error) reject(error);
        else resolve(join(chunks, length));
        chunks.length = 0;
      };
      const take = (chunk: Buffer): void => {
        if (length + chunk.length > limit) return stop(tooLarge(limit));
        if (this.held + chunk.length > Math.max(this.budget, limit)) return stop(busy());
        chunks.push(chunk);
        length += chunk.length;
        this.held += chunk.length;
        if (this.countUnfinished(address, chunk.length) > Math.max(this.budget / 2, limit))
          stop(busy());
      };
      const tooSlow = (): void =>
        stop(new ApiError(408, "too-slow", "The request did not arrive in time."));
      const watch = setInterval(() => {
        const allowed = graceMilliseconds + (1000 * length) / slowestRate;
        if (performance.now() - started > allowed) tooSlow();
      }, 1000);

      if (request.socket.destroyed) return tooSlow();
      request.on("data", take).on("end", stop);
      response.once("close", () => {
        this.held -= length;
        tooSlow();
      });
    });
  }
}

/** Unlike `Buffer.concat`, this gives bytes that own their buffer and copy when sliced. */
function join(chunks: Buffer[], length: number): Uint8Array {
  const whole = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

const [quote, backslash, openList, openObject, closeList, closeObject] = Buffer.from('"\\[{]}');

function checkDepth(bytes: Uint8Array): void {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === quote) inString = !inString;
    else if (inString) at += byte === backslash ? 1 : 0;
    else if (byte === closeList || byte === closeObject) depth--;
    else if ((byte === openList || byte === openObject) && ++depth > maxJsonDepth) {
      const message = `The JSON is nested deeper than the limit of ${maxJsonDepth}.`;
      throw new ApiError(400, "too-deep", message, { place: { limit: maxJsonDepth } });
    }
  }
}

/** The parser's own message is not passed on, because it quotes the text. */
export function parseJson(bytes: Uint8Array): unknown {
  checkDepth(bytes);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new ApiError(400, "bad-json", "The body is not JSON in UTF-8.");
  }
}
