import { readFileSync, statSync, writeFileSync } from "node:fs";
import jsQR from "jsqr";
import { launchBrowser } from "../support/browser.ts";
import { combvote, scratchFolder } from "../support/command.ts";
import { changeJson } from "../support/dishonest.ts";
import { playElection } from "../support/election.ts";
import * as pages from "../support/pages.ts";
import { outcomeOf } from "../support/refusal.ts";
import { startRelay } from "../support/relay.ts";
import { startServer } from "../support/server.ts";
import { linkIn, startSmtp } from "../support/smtp.ts";
import { voteWithLink } from "../support/voters.ts";

const list = `Membres 2027;;;;
Matricule;Nom;Courriel;Coefficient;Langue
1;Zoé Müller;zoe@example.org;3;fr
2;<b>Seán</b>;sean@example.org;1;
007;Jan de Wit;;1;nl
`;
const columns = ["--columns", "id,name,email,weight,language"];

let server, smtp, browser, scratch;
const at = (name) => `${scratch.folder}/${name}`;
const registrar = (...args) => combvote(["registrar", ...args]);
const mailing = (...args) =>
  registrar(...args, "--smtp", smtp.url, "--mail-from", "roll@example.org", "--mail-rate", "6000");

beforeAll(async () => {
  scratch = scratchFolder();
  writeFileSync(at("list.csv"), list);
  [server, smtp, browser] = await Promise.all([startServer(), startSmtp(), launchBrowser()]);
});
afterAll(async () => {
  await Promise.all([server.stop(), smtp.stop(), browser.close()]);
  scratch.remove();
});

async function newDraft() {
  const played = await playElection(server, { until: "draft", voters: 0, trustees: ["Trustee"] });
  return { played, link: (await server.api.getRegistrar({ election: played.id })).link };
}

describe("a registrar who begins on the page", () => {
  const sent = [];
  let page, played, links;

  test("reads the list, saves the file, and sends keys only from the saved file", async () => {
    let link;
    ({ played, link } = await newDraft());
    page = await pages.openPage(browser, link, {
      before: (tab) =>
        tab.on("request", (call) => sent.push(call.url().split("#")[0], call.postData())),
    });
    await pages.fill(page, "Or paste addresses or rows", "zoe@example.org\nsean.example.org");
    await pages.waitForText(page, "Row 2, column A: “sean.example.org” is not an e-mail address.");
    await pages.checkAccessibility(page, "registrar-problem");
    await pages.fill(page, "Or paste addresses or rows", "zoe@example.org,3");
    await pages.press(page, "The columns are right as shown");
    await pages.waitForText(page, "1 voter was read");
    await pages.upload(page, "Choose a voter list", "test/fixtures/voter-lists/workbook.xlsx");
    await pages.waitForText(page, "2 voters were read");
    await pages.upload(page, "Choose a voter list", at("list.csv"));
    await pages.waitForText(page, "The column “Coefficient” was not read.");
    await pages.fill(page, "Column D", "weight", "combobox");
    await pages.waitForText(page, "Their weights add up to 5.");
    const file = await pages.savedFile(page, () => pages.press(page, "Save the registrar file"));
    writeFileSync(at("page.json"), file.content);
    await pages.checkAccessibility(page, "registrar-list");

    writeFileSync(at("edited.json"), file.content.toString().replace("zoe@", "eve@"));
    await pages.upload(page, "Choose the registrar file", at("edited.json"));
    await pages.waitForText(page, "was changed or cut short");
    await pages.upload(page, "Choose the registrar file", at("page.json"));
    await pages.press(page, "Send the keys");
    await pages.waitForText(page, "3 keys were sent");
    await pages.checkAccessibility(page, "registrar-sent");
    const status = await server.api.getRegistrar({ election: played.id });
    expect(status).toMatchObject({ voters: 3, complete: true });
  });

  test("gets links once the roll is checked, and the server has seen no name or secret", async () => {
    await played.advance("open");
    await pages.waitForText(page, "The signed election has exactly your 3 voters");
    const all = await pages.savedFile(page, () => pages.press(page, "Save all links"));
    links = all.content.toString().match(/http[^,]+/g);
    await voteWithLink(played, links[0]);
    const rest = await pages.savedFile(page, () => pages.press(page, /^Only those who have not/));
    expect(rest.content.toString().match(/http[^,]+/g)).toEqual(links.slice(1));
    const { seed } = JSON.parse(readFileSync(at("page.json"), "utf8")).content;
    for (const secret of [seed, "example.org", "Müller", links[0].slice(-20)]) {
      expect(sent.join()).not.toContain(secret);
    }
    expect(await outcomeOf(server.api.listLetters({ election: played.id }))).toBe(
      "409 registrar-has-voters",
    );
  });

  test("prints one letter a page, in the voter's language, whose QR code is the link", async () => {
    await page.evaluate(() => (window.print = () => undefined));
    await pages.press(page, "Letters for everybody");
    await pages.press(page, "Show a letter");
    await pages.checkAccessibility(page, "registrar-letters");
    await pages.press(page, "Print 3 letters");
    await page.emulateMediaType("print");
    const printed = await pages.textOf(page);
    expect(printed).toMatch(/Bonjour Zoé Müller[^]*Dear <b>Seán<\/b>[^]*Beste Jan de Wit/);
    expect(printed).not.toContain("Save all links");
    const pixels = await (
      await pages.find(page, "img", /^Scan deze/)
    ).evaluate((svg) => {
      const context = new OffscreenCanvas(300, 300).getContext("2d");
      context.fillStyle = "white";
      context.fillRect(0, 0, 300, 300);
      context.fillStyle = "black";
      context.scale(5, 5);
      context.fill(new Path2D(svg.querySelector("path").getAttribute("d")));
      return [...context.getImageData(0, 0, 300, 300).data];
    });
    expect(jsQR(Uint8ClampedArray.from(pixels), 300, 300).data).toBe(links[2]);
    const folder = process.env.COMBVOTE_SCREENSHOTS;
    const pdf = await page.pdf({ format: "A4", path: folder && `${folder}/letters.pdf` });
    expect(Buffer.from(pdf).toString("latin1")).toMatch(/\/Type \/Pages\s+\/Count 3/);
    await page.emulateMediaType("screen");
  });

  test("corrects an address, and the command sends from the page's file", async () => {
    await pages.fill(page, "Id or e-mail address", "007");
    await pages.press(page, "Find the voter");
    await pages.fill(page, "Corrected address", "jan@example.org");
    const file = await pages.savedFile(page, () => pages.press(page, "Correct and save the file"));
    writeFileSync(at("page.json"), file.content);
    await pages.checkAccessibility(page, "registrar-voter");
    await pages.closePage(page);
    expect((await mailing("remind", at("page.json"))).stdout).toContain("Sent: 2.");
    expect(linkIn(smtp.to("jan@example.org", /^Herinnering/)[0])).toBe(links[2]);
    expect(smtp.to("zoe@example.org")).toEqual([]);
  });
});

describe("combvote registrar", () => {
  const create = (name, link) =>
    registrar("create", at(name), "--link", link, "--voters", at("list.csv"), ...columns);
  let played, link;

  test("saves a private file, never over another, and only with a live link", async () => {
    smtp.messages.length = 0;
    const { played: draft, link: old } = await newDraft();
    played = draft;
    await server.api.replaceRegistrar({ election: played.id });
    expect((await create("first.json", old)).stderr).toContain("was replaced");
    ({ link } = await server.api.getRegistrar({ election: played.id }));
    expect((await create("first.json", link)).stdout).toContain("Keys sent: 3");
    expect(statSync(at("first.json")).mode & 0o777).toBe(0o600);
    expect((await create("first.json", link)).stderr).toContain("exists already");
  });

  test("sends nothing before approval, or for a roll that is not the file's", async () => {
    await create("second.json", link);
    await played.advance("approving");
    expect((await mailing("send", at("second.json"))).stderr).toContain("not all approved");
    await played.advance("open");
    const refused = await mailing("send", at("first.json"));
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Send nothing") });
    expect(smtp.messages).toEqual([]);
  });

  test("sends nothing where the server asks for links to another address", async () => {
    const relay = await startRelay(server.url);
    try {
      const other = await newDraft();
      await create("third.json", relay.via(other.link));
      await other.played.advance("open");
      const named = (url) =>
        changeJson(/^\/api\/registrar\/elections\/\w+$/, (task) => ({ ...task, url }));
      relay.rule = named("https://look-alike.example");
      const refused = await mailing("send", at("third.json"));
      expect(refused).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("another address"),
      });
      expect(smtp.messages).toEqual([]);
      relay.rule = named(relay.url);
      expect((await registrar("check", at("third.json"))).stdout).toContain(
        `lead to: ${relay.url}`,
      );
    } finally {
      relay.stop();
    }
  });

  test("names a refused address, goes on where it stopped, and resends to one", async () => {
    smtp.refuse = (address) => address.startsWith("sean") && 550;
    const first = await mailing("send", at("second.json"));
    expect(first).toMatchObject({ code: 1, stderr: expect.stringContaining("Not sent to sean@") });
    await mailing("resend", at("second.json"), "2", "--to", "shaun@example.org");
    expect((await mailing("send", at("second.json"))).stdout).toContain("Sent: 0. Sent before: 2.");
    const recipients = smtp.messages.flatMap((mail) => mail.recipients);
    expect(recipients).toEqual(["zoe@example.org", "shaun@example.org"]);
    await voteWithLink(played, linkIn(smtp.messages[1]));
    await registrar("export", at("second.json"), "--abstainers", "--out", at("merge.csv"));
    expect(readFileSync(at("merge.csv"), "utf8").match(/^\d+/gm)).toEqual(["1", "007"]);
  });
});
