import type { RequestHandler } from "express";
import helmet from "helmet";

/** Nothing inline and nothing from other origins. Compiling WebAssembly needs its own word. */
const contentPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  workerSrc: ["'self'"],
  styleSrc: ["'self'"],
  imgSrc: ["'self'", "data:"],
  fontSrc: ["'self'"],
  connectSrc: ["'self'"],
  frameSrc: ["'self'"],
  frameAncestors: ["'self'"],
  formAction: ["'self'"],
  baseUri: ["'none'"],
};

/** The headers of every answer from a server at this public address. */
export function securityHeaders(url: string): RequestHandler {
  return helmet({
    contentSecurityPolicy: { useDefaults: false, directives: contentPolicy },
    strictTransportSecurity: url.startsWith("https:") && { includeSubDomains: false },
  });
}
