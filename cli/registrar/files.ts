import { randomUUID } from "node:crypto";
import { open, readFile, rename, writeFile } from "node:fs/promises";
import { readRegistrarFile, type RegistrarFile } from "../../api/registrar/file.ts";
import { WrongCall } from "../program.ts";

export async function loadRegistrarFile(path: string): Promise<RegistrarFile> {
  const bytes = await readFile(path).catch((error: Error) => {
    throw new WrongCall(`Can't read ${path}: ${error.message}`);
  });
  return readRegistrarFile(bytes);
}

/** Writes a file that only its owner can read, to disk, and never over another. */
export async function createPrivateFile(path: string, content: Iterable<string>): Promise<void> {
  const handle = await open(path, "wx", 0o600).catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EEXIST" ? "it exists already" : error.message;
    throw new WrongCall(`Can't write ${path}: ${cause}.`);
  });
  try {
    await writeFile(handle, content);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** A crash leaves the old file or the new one, never half of either. */
export async function replacePrivateFile(path: string, content: string): Promise<void> {
  const draft = `${path}.${randomUUID()}`;
  await createPrivateFile(draft, [content]);
  await rename(draft, path);
}
