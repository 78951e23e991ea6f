import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";

type Content = string | Uint8Array | AsyncIterable<Uint8Array> | Iterable<string>;

async function writeNew(file: string, content: Content): Promise<void> {
  const handle = await open(file, "wx", 0o600);
  try {
    await writeFile(handle, content);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function syncFolderOf(file: string): Promise<void> {
  // Windows cannot open a folder, and has no need to.
  if (process.platform === "win32") return;
  const folder = await open(path.dirname(file));
  await folder.sync().finally(() => folder.close());
}

/** Makes a private file that outlasts a power cut. Returns false, and leaves it, if there is one. */
export async function createDurably(file: string, content: Content): Promise<boolean> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  try {
    await writeNew(file, content);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    await rm(file, { force: true });
    throw error;
  }
  await syncFolderOf(file);
  return true;
}

/** Writes a file that is never seen half written. */
export async function writeDurably(file: string, content: Content): Promise<void> {
  await mkdir(path.dirname(file), { recursive: true });
  const partial = `${file}.${randomUUID()}.part`;
  try {
    await writeNew(partial, content);
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  await syncFolderOf(file);
}
