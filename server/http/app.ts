import express, { type Express, type Router } from "express";
import helmet from "helmet";
import { ApiError } from "../../api/error.ts";
import type { Context } from "../context.ts";
import { answerErrors } from "./errors.ts";
import { observeRequests } from "./observe.ts";
import { servePages } from "./pages.ts";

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

export function createApp(context: Context, api: Router): Express {
  const app = express();
  app.set("trust proxy", context.config.proxies);
  app.set("etag", false);
  app.use(observeRequests(context));
  app.use(
    helmet({
      contentSecurityPolicy: { useDefaults: false, directives: contentPolicy },
      strictTransportSecurity: context.url.startsWith("https:") && { includeSubDomains: false },
    }),
  );
  app.use("/api", api);
  app.use(servePages(context.url));
  app.use(() => {
    throw new ApiError(404, "not-found", "There is nothing at this address.");
  });
  app.use(answerErrors(context.logger));
  return app;
}
