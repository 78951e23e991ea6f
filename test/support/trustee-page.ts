// A trustee's steps on their page. Each starts from the screen that the one before leads to.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { scratchFolder } from "./command.ts";
import { find, press, savedFile, upload } from "./pages.ts";

const scratch = scratchFolder();
let uploads = 0;
afterAll(scratch.remove);

/** Makes a key, says that it is saved, and returns the text of its file. */
export async function makeKey(page) {
  const { content } = await savedFile(page, () => press(page, "Make and save my key"));
  await press(page, /^I have found the file/, "checkbox");
  await press(page, "Continue");
  return content.toString();
}

/** Gives the page a key file with this content. */
export async function loadKey(page, key) {
  const file = path.join(scratch.folder, `key-${++uploads}.txt`);
  writeFileSync(file, key);
  await upload(page, "Load your key file", file);
}

/** The words on show, once there are any. */
export async function shownWords(page) {
  const list = await find(page, "ol", /words$/);
  return list.$$eval("li", (items) => items.map((item) => item.textContent).join(" "));
}

export async function confirmWords(page) {
  await press(page, /^I have compared all 16 words with every/, "checkbox");
  await press(page, "Continue");
}

export async function signManifest(page, key) {
  await find(page, "heading", "Read and sign the election");
  await loadKey(page, key);
  await press(page, /^I have read the whole manifest/, "checkbox");
  await press(page, "Sign the election");
  await find(page, "heading", /^(You have|Every trustee has) signed$/);
}

export async function decryptTotals(page, key) {
  await find(page, "heading", "Voting has closed");
  await loadKey(page, key);
  await press(page, /^I have compared all 16 words/, "checkbox");
  await press(page, "Decrypt the totals");
  await find(page, "heading", "Your part is done");
}
