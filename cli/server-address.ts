import { WrongCall } from "./program.ts";

/** Reads an address to which tokens will be sent. Errors never repeat it: it may hold one. */
export function readServerAddress(typed: string, subject: string): URL {
  const url = URL.canParse(typed.trim()) ? new URL(typed.trim()) : undefined;
  if (!url || !["https:", "http:"].includes(url.protocol)) {
    throw new WrongCall(`${subject} must be a whole address that starts with https://.`);
  }
  if (url.protocol === "http:" && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname)) {
    throw new WrongCall(`${subject} must use https://, unless the server is on this machine.`);
  }
  return url;
}
