import { fileURLToPath } from "node:url";
import express, { type RequestHandler } from "express";

const pagesFolder = fileURLToPath(new URL("../../pages", import.meta.url));

/** Serves the built pages: /vote is vote.html. */
export function servePages(): RequestHandler {
  return express.static(pagesFolder, {
    extensions: ["html"],
    redirect: false,
    cacheControl: false,
    setHeaders(response, file) {
      const namedByContent = /[./-][0-9a-f]{8,}\.[a-z.]+$/.test(file);
      response.setHeader(
        "Cache-Control",
        namedByContent ? "public, max-age=31536000, immutable" : "no-cache",
      );
    },
  });
}
