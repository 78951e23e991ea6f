import { closePage, find, openPage, press, waitForText } from "./pages.ts";

/** Ticks an option by its name, searching for it where the list is long. */
export async function choose(page, name) {
  await find(page, "button", /^(Next|Review)$/);
  const search = await page.$("input[type=search]");
  await search?.evaluate((field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
  }, name);
  await press(page, name, (await page.$("input[type=radio]")) ? "radio" : "checkbox");
}

/** The tracker on show, once there is one. */
export async function shownTracker(page) {
  const group = await find(page, "group", "Ballot tracker");
  return group.$eval("code", (code) => code.textContent);
}

/** From the first question to the review. `answers` has the names to tick in each question. */
export async function fillBallot(page, answers) {
  for (const [index, names] of answers.entries()) {
    for (const name of names) await choose(page, name);
    await press(page, index === answers.length - 1 ? "Review" : "Next");
  }
  return shownTracker(page);
}

/** From the review to the receipt. Returns the tracker. */
export async function castReviewed(page) {
  await press(page, "Cast my vote");
  await waitForText(page, "Your vote is cast");
  return shownTracker(page);
}

/** A first vote with this link, in a tab of its own. Returns the tracker. */
export async function voteInBooth(browser, link, answers) {
  const page = await openPage(browser, link);
  await fillBallot(page, answers);
  const tracker = await castReviewed(page);
  await closePage(page);
  return tracker;
}

/** The page's workers that make ballots. */
export function ballotWorkers(page) {
  return page.workers().filter((worker) => worker.url().includes("booth-worker"));
}
