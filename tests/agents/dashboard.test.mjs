// The page in a real browser, on a project that real agents have worked in.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";

import { openPage, PANELS, sees, show, startBrowser, startDashboard } from "../browser/dashboard.mjs";
import { binary, Project } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const { cart, tax, refund } = shop;
const markup = `<script>alert("run")</script><img src=x onerror=alert(1)>`;
const correction = "Never call moment( here.";
const lessons = {
  preferences: [],
  rules: [{ quote: correction, forbid: "moment(" }],
  skills: [{ name: "walrus-release", description: "When shipping the walrus", body: `Tag it. ${markup}` }],
};
const editOf = (file, code) => ({ edit: file.path, old: `export const ${file.marker} = 1;`, new: `export const rate = ${code};` });

describe("the dashboard", () => {
  let project, rules, dashboard, browser, page, firstSession;
  const steps = {
    read: { read: cart.path },
    reread: { read: cart.path },
    note: { read: refund.path },
    denied: editOf(refund, `${shop.forbiddenCode})`),
    write: { write: "src/added.js", content: "export const added = 1;\n" },
    flood: { shell: "grep -n Step src/cart.js" },
    failure: { shell: "ls no-such-folder" },
  };

  before(async () => {
    ({ project, rules } = shop.openShop(["claude", "codex"]));
    project.openwolf("modules", "enable", "activity");
    project.openwolf("remember", `Markup stays **text**: ${markup} [link](javascript:alert(2)) ![shot](http://example.invalid/a.png)`);
    project.openwolf("bug", "log", `Pool exhausted ${markup}`, "--fix", "Close each connection");
    const memory = path.join(project.home, ".claude/projects", project.root.replace(/[^a-z0-9]/gi, "-"), "memory");
    fs.mkdirSync(memory, { recursive: true });
    fs.writeFileSync(path.join(memory, "MEMORY.md"), `- Otters hold hands ${markup}\n<private>${shop.secrets.notes}</private>\n`);
    project.write(".wolf/suggestions.json", JSON.stringify({ risks: [`Refunds lack tests ${markup}`] }));
    project.play("codex", [{ read: tax.path }]);
    const options = { throughRun: true, prompt: correction, aside: { say: JSON.stringify(lessons) } };
    firstSession = project.play("claude", Object.values(steps), options);

    dashboard = await startDashboard(binary, project);
    browser = await startBrowser(project.env);
    page = await openPage(browser, dashboard.url);
  });
  after(async () => {
    await browser?.close();
    await dashboard?.stop();
  });
  afterEach(() => assert.deepEqual(page.complaints.splice(0), []));

  const expected = {
    overview: shop.status,
    activity: cart.description,
    tokens: "codex",
    audit: "Up to 50,000 tokens",
    commands: "ls no-such-folder",
    cerebrum: "denied 1×",
    anatomy: "src",
    memory: "src/added.js",
    bugs: "Close each connection",
    native: "Otters hold hands",
    suggestions: "Refunds lack tests",
    designqc: "No screenshots yet",
    cron: "anatomy-rescan",
    plugins: "no faults",
    projects: "my shop",
  };
  for (const panel of PANELS) {
    test(`shows ${panel}, with no private text and no note as markup`, async () => {
      const main = await show(page, panel);

      await sees(main, expected[panel]);
      assert.doesNotMatch(await page.content(), /vault-phrase/);
      assert.equal(await main.locator("script, img, [role=alert], a[href^=javascript]").count(), 0);
    });
  }

  test("keeps a note's markup as text, and renders its Markdown", async () => {
    const entry = (await show(page, "cerebrum")).locator("li", { hasText: "Markup stays" });

    assert.ok((await entry.innerText()).includes(markup));
    assert.equal(await entry.locator("strong").innerText(), "text");
  });

  test("shows in a timeline the words that the model received, and why", async () => {
    const main = await show(page, "activity");

    const told = await main.locator(".told pre").allTextContents();
    for (const text of told) firstSession.anywhere().has(...text.trim().split("\n").filter((line) => !/["\\]/.test(line)));
    for (const kind of ["Denial", "In place of the file", "In place of the result", "A rule forbids this."]) await sees(main, kind);
    await sees(main.locator("blockquote"), correction);
    await main.getByRole("link", { name: rules.code.id }).first().click();
    await sees(main, "1 entry");
  });

  test("shows a hook's event without a reload", async () => {
    const main = await show(page, "activity");
    await page.evaluate(() => (globalThis.notReloaded = true));

    await project.start("claude", [{ write: "src/live.js", content: "export {};\n" }]);

    await sees(main, "src/live.js");
    assert.equal(await page.evaluate(() => globalThis.notReloaded), true);
  });

  test("adds a rule that denies the next edit, then edits and archives it", async () => {
    const main = await show(page, "cerebrum");
    const attempt = async (code) => {
      const edit = editOf(tax, code);
      return (await project.start("claude", [{ read: tax.path }, edit])).after(edit);
    };
    await main.getByRole("button", { name: "Add a rule" }).press("Enter");
    await page.keyboard.type("Floats lose cents");
    await page.getByLabel("Deny writes that add").fill("parseFloat(");
    await page.getByRole("button", { name: "Save" }).click();
    const entry = main.locator("li", { hasText: "Floats lose" });
    await entry.waitFor();

    (await attempt('parseFloat("1")')).has("Floats lose cents");
    assert.equal(project.read(tax.path), tax.content);
    await sees(entry, "denied 1×");

    await entry.getByRole("button", { name: "Edit" }).click();
    await page.getByLabel("What should the agent know?").fill("Floats lose money");
    await page.getByRole("button", { name: "Save" }).click();
    await sees(entry, "Floats lose money");
    assert.match(project.read(".wolf/cerebrum.md"), /Floats lose money\n {2}forbid: `parseFloat\(`/);
    assert.match(project.read(".wolf/cerebrum-archive.md"), /Floats lose cents/);

    await entry.getByRole("button", { name: "Archive" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Archive" }).click();
    await entry.waitFor({ state: "detached" });
    (await attempt('parseFloat("1")')).lacks("Floats lose");
    assert.match(project.read(tax.path), /parseFloat/);
  });

  test("edits an entry where it stands, with its lines", async () => {
    const own = "\n## Deployment\n\n- Ship so:\n  ```sh\n  # first\n  make C:\\out\n  ```\n- Then rest. forbid: `nap(`\n";
    project.write(".wolf/cerebrum.md", project.read(".wolf/cerebrum.md") + own);
    const main = await show(page, "cerebrum");
    await sees(main.locator("li", { hasText: "Then rest" }), "not enforced");

    await main.locator("li", { hasText: "Ship so" }).getByRole("button", { name: "Edit" }).click();
    const words = page.getByLabel("What should the agent know?");
    await words.fill((await words.inputValue()).replace("so", "thus"));
    await page.getByRole("button", { name: "Save" }).click();

    await sees(main.locator("li"), "Ship thus");
    assert.ok(project.read(".wolf/cerebrum.md").replace(/\[.{10}\] Ship thus/, "Ship so").endsWith(own));
  });

  test("keeps a table with a long path within its card", async () => {
    project.write(".wolf/memory.md", `## Session\n\n| Time | Files | Outcome |\n|---|---|---|\n| 10:00 | ${"deep/".repeat(80)} | shipped |\n`);
    const table = (await show(page, "memory")).locator(".scroller", { hasText: "shipped" });

    assert.equal(await table.evaluate((box) => box.scrollWidth - box.clientWidth), 0);
  });

  test("keeps the form and says why when a rule is refused", async () => {
    await (await show(page, "cerebrum")).getByRole("button", { name: "Add a rule" }).click();
    await page.getByLabel("What should the agent know?").fill("Half a pattern");
    await page.getByLabel("Deny writes that match").fill("(open");
    await page.getByRole("button", { name: "Save" }).click();

    await sees(page.getByRole("dialog").getByRole("alert"), "cannot use this");
    assert.equal(await page.getByLabel("Deny writes that match").inputValue(), "(open");
    assert.match(page.complaints.pop(), /422/);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  });

  test("accepts a proposed rule", async () => {
    const main = await show(page, "suggestions");
    await sees(main, lessons.skills[0].description);

    await main.getByRole("button", { name: "Accept" }).click();

    await sees(main, "None waits");
    assert.ok(project.openwolf("rules").some(({ text, level }) => text.startsWith(correction) && level === 1));
  });

  test("switches a module off and on", async () => {
    const main = await show(page, "plugins");
    for (const checked of [false, true]) {
      await main.getByRole("switch", { name: "reminders" }).press("Space");
      await main.getByRole("switch", { name: "reminders", checked }).waitFor();
      assert.equal(project.openwolf("modules", "list").find(({ name }) => name === "reminders").enabled, checked);
    }
  });

  test("runs a task now, and clears a dead letter", async () => {
    const letter = { task_id: "token-audit", error: "The disk was full", timestamp: "2026-01-01T00:00:00.000Z", attempts: 2 };
    project.write(".wolf/cron-state.json", JSON.stringify({ execution_log: [], dead_letter_queue: [letter] }));
    const main = await show(page, "cron");

    await main.getByRole("button", { name: "Run anatomy-rescan now" }).click();
    await sees(main.locator("tr", { hasText: "anatomy-rescan" }), "success");
    await main.getByRole("button", { name: "Clear token-audit" }).click();
    await sees(main, "None. A task that fails");
  });

  test("leads the ledger with the share of the bill, and what rules stopped", async () => {
    const { worth, stopped } = project.openwolf("report");
    const stats = (await show(page, "tokens")).locator(".stats").first();
    await sees(stats, `${Math.abs(worth.net_percent).toFixed(2)}%`);
    await sees(stats, `${stopped.writes} write`);
  });

  test("searches notes and code from one box, and leads to a file's symbols", async () => {
    const main = await show(page, "overview");
    await page.keyboard.press("/");
    await page.keyboard.type("refund");
    await page.keyboard.press("Enter");

    await sees(main, rules.prose.text);
    await main.getByRole("link", { name: "refundStep0" }).click();
    await sees(main.locator("tr"), "refundStep24");
    await page.reload();
    await sees(main, refund.description);
  });

  test("captures a site and shows its images", async (t) => {
    const site = http.createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<h1>Shop</h1>"));
    await new Promise((resolve) => site.listen(0, "127.0.0.1", resolve));
    t.after(() => site.close());
    const main = await show(page, "designqc");

    await main.getByLabel("Address").fill(`http://127.0.0.1:${site.address().port}`);
    await main.getByRole("button", { name: "Capture" }).click();

    const image = main.getByRole("img", { name: "/, mobile, top" });
    assert.equal(await image.evaluate((element) => element.decode().then(() => element.naturalWidth)), 375);
  });

  test("says when the daemon is down, and starts it", async (t) => {
    t.after(() => spawnSync(binary, ["daemon", "stop"], { env: project.env }));
    const banner = page.getByText("The daemon is not running");
    await banner.waitFor();

    await page.getByRole("button", { name: "Start it" }).click();
    await banner.waitFor({ state: "detached" });
    project.openwolf("daemon", "stop");
    await banner.waitFor();
  });

  test("switches to another project, whose panels have empty states", async () => {
    const other = new Project();
    other.env.HOME = project.home;
    fs.renameSync(other.root, (other.root = `${other.root} two`));
    other.openwolf("init", "--agent", "claude");

    await (await show(page, "projects")).getByRole("link", { name: "my shop two" }).click();
    const within = `?${new URLSearchParams({ project: other.root })}`;
    for (const panel of PANELS) assert.equal(await (await show(page, panel + within)).getByRole("alert").count(), 0, panel);
    await sees(await show(page, `cerebrum${within}`), "Nothing remembered yet");
    other.openwolf("remember", "Only in the second shop");
    await sees(page, "Only in the second shop");

    fs.renameSync(other.root, `${other.root} moved`);
    await page.reload();
    for (const text of ["is gone", "Live"]) await sees(page, text);
    assert.equal(await page.getByRole("combobox", { name: "Project" }).inputValue(), "");
    fs.renameSync(`${other.root} moved`, other.root);
    await sees(page, "Only in the second shop");
    for (const complaint of page.complaints.splice(0)) assert.match(complaint, /422/);
  });

  test("fits a phone in the dark theme", async () => {
    const phone = await openPage(browser, dashboard.url, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
    for (const panel of PANELS) {
      await show(phone, panel);
      assert.equal(await phone.locator("html").evaluate((html) => html.scrollWidth), 360, panel);
    }
    await phone.getByRole("button", { name: "Menu" }).click();
    await phone.getByRole("link", { name: "Bugs" }).click();
    await sees(phone, "Close each connection");
    await phone.getByRole("button", { name: "Menu" }).click();
    await phone.getByRole("searchbox", { name: "Search" }).fill("refund");
    await phone.keyboard.press("Enter");
    await sees(phone, "refundStep0");
    assert.equal(await phone.locator("html").getAttribute("data-theme"), "dark");
    assert.deepEqual(phone.complaints, []);
    await phone.close();
  });

  test("shows nothing without the token, and says when the server has stopped", async () => {
    for (const search of ["", "?token=wrong"]) {
      const stranger = await openPage(browser, `http://127.0.0.1:${dashboard.port}/${search}#cerebrum`);
      await sees(stranger, "needs the dashboard's token");
      await stranger.close();
    }
    assert.equal(await dashboard.stop(), 0);
    await sees(page, "The dashboard has stopped");
    await page.close();
    page.complaints.length = 0; // Of the connections that were refused.
  });
});
