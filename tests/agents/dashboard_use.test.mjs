// The page's figures, edits and links, as someone meets them who clicks through it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { openPage, sees, show, startBrowser, startDashboard } from "../browser/dashboard.mjs";
import { binary } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const large = "src/large.js";
const flood = `grep -n Step ${shop.cart.path}`;
const filler = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const figureOf = (text) => Number(text.replace("−", "-").replace(/[^\d-]/g, ""));
const statOf = (main, label) => main.locator(".stat", { has: main.page().getByText(label, { exact: true }) });

/** Fails unless it shows, clear of the top bar, without any scrolling by the test. */
async function assertInView(locator) {
  await locator.waitFor();
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 55 && y + height <= locator.page().viewportSize().height, `${locator} is at ${y}`);
}

describe("the dashboard in use", () => {
  let project, rules, dashboard, browser, page, undone, kept, posts;

  /** A denied write in a session that has no transcript to measure. */
  function deny(session) {
    const tool_input = { file_path: path.join(project.root, "src/new.js"), content: shop.forbiddenCode };
    const input = JSON.stringify({ hook_event_name: "PreToolUse", session_id: session, cwd: project.root, tool_name: "Write", tool_input });
    assert.match(execFileSync(binary, ["hook", "claude"], { cwd: project.root, env: project.env, input, encoding: "utf8" }), /deny/);
  }
  const append = (name, text) => project.write(name, project.read(name) + text);
  const entryOf = async (text) => (await show(page, "cerebrum")).locator("li.rule", { hasText: text });
  const search = async (query) => (await show(page, `search?query=${query}`)).locator(".rows > li");

  before(async () => {
    ({ project, rules } = shop.openShop(["claude"]));
    project.write(large, filler(60, (n) => `export function part${n}() {\n${filler(20, (m) => `  total += rateOf(${n}, ${m}) * weightOf(order);`)}\n}`));
    project.openwolf("scan");
    const latest = () => project.openwolf("report").recent_sessions.at(-1);
    const askingAgain = [{ read: large }, { read: large }, { shell: flood }, { read: shop.cart.path }];
    project.play("claude", [...askingAgain, { shell: "ls no-such-folder" }]);
    undone = latest();
    project.play("claude", [{ read: large }], { prompt: "Count the pelicans." });
    kept = latest();
    for (let count = 0; count < 11; ++count) deny(`unmeasured-${count % 2}`);

    dashboard = await startDashboard(binary, project);
    browser = await startBrowser(project.env);
    page = await openPage(browser, dashboard.url);
    posts = [];
    page.on("request", (request) => request.method() === "POST" && posts.push(new URL(request.url()).pathname));
  });
  after(async () => {
    await browser?.close();
    await dashboard?.stop();
  });
  afterEach(async ({ name }) => {
    const folder = process.env.OPENWOLF_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: path.join(folder, `${name.replace(/\W+/g, "-")}.png`) });
    assert.deepEqual(page.complaints.splice(0), []);
  });

  test("puts a session's net on top, and marks the savings that were undone", async () => {
    let main = await show(page, `activity?session=${kept.id}`);
    assert.match(await statOf(main, "Net").and(page.locator(".good")).locator("strong").innerText(), /^\+/);
    assert.equal(figureOf(await main.locator(".price .good").innerText()), kept.estimated.avoided);

    main = await show(page, `activity?session=${undone.id}`);
    const net = statOf(main, "Net").and(page.locator(".bad")).locator("strong");
    await assertInView(net);
    assert.ok(undone.estimated.net < 0);
    assert.equal(figureOf(await net.innerText()), undone.estimated.net);
    for (const kind of ["In place of the file", "In place of the result"]) await sees(main.locator(".told", { hasText: kind }), "Saving undone");
    assert.equal(await main.locator(".good").count(), 0);
    assert.doesNotMatch((await main.locator(".price").allInnerTexts()).join(), /[+−-]/);
  });

  test("shows each shell step with its command", async () => {
    const main = await show(page, `activity?session=${undone.id}`);

    assert.deepEqual(await main.locator(".command").allInnerTexts(), ["ls no-such-folder", flood]);
    await sees(main.locator(".step", { hasText: "ls no-such-folder" }), "failed");
  });

  test("counts the measured sessions, and fits the overview in 1280 px", async () => {
    const main = await show(page, "overview");
    const recent = main.locator(".card", { hasText: "Recent sessions" });

    await sees(statOf(main, "Tokens used"), "Measured in 2 sessions");
    await sees(recent, "of 4 sessions");
    const nets = (await recent.locator("td:last-child").allInnerTexts()).slice(2);
    assert.deepEqual(nets.map(figureOf), [kept.estimated.net, undone.estimated.net]);
    assert.match(nets.join(" "), /^\+\S+ −/);
    assert.equal(await recent.locator(".scroller").evaluate((box) => box.scrollWidth - box.clientWidth), 0);
    assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), 1280);
    await recent.scrollIntoViewIfNeeded();
  });

  test("credits denials, and gives no advice to switch rules off", async () => {
    const main = await show(page, "tokens");
    const row = main.locator("tr", { hasText: "cerebrum" });

    assert.equal(await row.locator("td").nth(2).innerText(), "11");
    assert.equal(await row.locator("[title], .bad").count(), 0);
    assert.doesNotMatch(await main.innerHTML(), /disable (cerebrum|digest|privacy)|off: null/);
    await row.scrollIntoViewIfNeeded();
  });

  test("keeps an edited rule's firings, and leads its old links to it", async () => {
    await (await entryOf(rules.code.text)).getByRole("button", { name: "Edit" }).click();
    await page.getByLabel("What should the agent know?").fill("It bills twice");
    await page.getByRole("button", { name: "Save" }).click();
    await sees(await entryOf("It bills twice"), "denied 11×");

    const main = await show(page, "activity?session=unmeasured-0");
    await main.getByRole("link", { name: rules.code.id }).first().click();
    await sees(main, "1 entry");
    await sees(main, "It bills twice");
  });

  test("warns before a change of section drops a rule's patterns", async () => {
    await (await entryOf(rules.command.text)).getByRole("button", { name: "Edit" }).click();
    const warning = page.getByRole("dialog").getByRole("status");

    await page.getByLabel("Section").selectOption("learnings");
    await sees(warning, shop.forbiddenCommand);
    await page.getByLabel("Section").selectOption("do-not-repeat");
    await warning.waitFor({ state: "detached" });
    assert.equal(await page.getByLabel("Deny commands").inputValue(), shop.forbiddenCommand);

    await page.getByLabel("Section").selectOption("decisions");
    await page.getByRole("button", { name: "Save without the patterns" }).click();
    await sees(page.locator(".toast"), shop.forbiddenCommand);
  });

  test("adds protected paths, a required command and a note for some files", async () => {
    const add = async (words, section, fields) => {
      await (await show(page, "cerebrum")).getByRole("button", { name: "Add a rule" }).click();
      await page.getByLabel("What should the agent know?").fill(words);
      await page.getByLabel("Section").selectOption(section);
      for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
      await page.getByRole("button", { name: "Save" }).click();
      await page.locator("li.rule", { hasText: words }).waitFor();
    };
    await add("Regenerate it", "do-not-repeat", { "Deny changing": "gen/**", "After a change": "api/**", "must pass": "make gen" });
    await add("Use script setup", "learnings", { "Only in files": "*.vue" });

    const written = project.read(".wolf/cerebrum.md");
    assert.ok(written.includes("Regenerate it\n  protect: `gen/**`\n  after: `api/**`\n  run: `make gen`\n"));
    assert.ok(written.includes("Use script setup\n  in: `*.vue`\n"));
  });

  test("adds an entry with its bullets and its code", async () => {
    await (await show(page, "cerebrum")).getByRole("button", { name: "Add a rule" }).click();
    await page.getByLabel("What should the agent know?").fill("Release so:\n- tag it\n- push it\n\n```sh\n# last\nmake dist\n```");
    await page.getByRole("button", { name: "Save" }).dblclick();

    const entry = await entryOf("Release so");
    assert.equal(await entry.locator("pre").textContent(), "# last\nmake dist\n");
    assert.deepEqual(await entry.locator("li").allInnerTexts(), ["tag it", "push it"]);
  });

  test("lists, finds and archives a title with its body", async () => {
    const titled = "### [2026-05-02] Queue over polling\nPolling drained the battery.\n\n- Retries back off\n";
    append(".wolf/cerebrum.md", `\n## Design\n\n${titled}\n### [2026-05-01] Cache by tenant\nKeys collided.\n`);
    await sees(await entryOf("Queue over polling"), "Retries back off");

    await (await search("battery")).filter({ hasText: "Queue over polling" }).getByRole("link").click();
    await sees(page, "1 entry");
    await page.locator("li.rule").getByRole("button", { name: "Archive" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Archive" }).click();

    await sees(page, "No entry fits");
    assert.ok(project.read(".wolf/cerebrum-archive.md").includes(titled));
    assert.match(project.read(".wolf/cerebrum.md"), /## Design\s+### \[2026-05-01] Cache by tenant\nKeys collided.\n$/);
  });

  test("takes a double-click for one action", async () => {
    posts.length = 0;
    const entry = await entryOf(rules.prose.text);
    // A slow second click comes after the page has changed, and a quick one before.
    await entry.getByRole("button", { name: "Archive" }).dblclick({ delay: 100 });
    await page.getByRole("dialog").getByRole("button", { name: "Archive" }).dblclick();
    await entry.waitFor({ state: "detached" });

    await (await show(page, "plugins")).getByRole("switch", { name: "reminders" }).click();
    await page.getByRole("switch", { name: "reminders", checked: false }).waitFor();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });

    // Two presses of Enter are single clicks.
    const scan = (await show(page, "anatomy")).getByRole("button", { name: "Scan" });
    await scan.evaluate((button) => [button.click(), button.click()]);
    await page.locator("main .notice.info").waitFor();

    assert.deepEqual(posts, [`/api/rules/archive/${rules.prose.id}`, "/api/modules/disable/reminders", "/api/scan"]);
  });

  test("brings a clicked search hit into view", async () => {
    const bullets = filler(450, (n) => `- Remark ${n}`);
    append(".wolf/STATUS.md", `\n${bullets}\n- The ibis waits\n${bullets}\n`);
    append(".wolf/cerebrum-archive.md", `\n${bullets}\n\nThe heron left.\n`);
    project.write(".wolf/archive/memory/2026-01.md", `| Time | Outcome |\n|---|---|\n${filler(90, (n) => `| 10:00 | ${n === 70 ? "egret" : n} |`)}\n`);

    for (const word of ["ibis", "heron", "egret", "pelicans"]) {
      await (await search(word)).first().getByRole("link").click();
      await assertInView(page.locator("[data-found]", { hasText: word }));
    }
    await (await search("cartStep200")).getByRole("link", { name: "cartStep200" }).click();
    await assertInView(page.locator("[data-found]", { hasText: "cartStep200" }));
  });

  test("shows the callers of a symbol", async () => {
    project.write("till/sum.js", "export function sumUp() {}\n");
    project.write("till/ring.js", 'import { sumUp } from "./sum.js";\nfunction ring() { sumUp(); }\nany.sumUp();\n');
    project.openwolf("scan");
    await show(page, "anatomy");
    for (const name of ["till", "sum.js", "sumUp"]) await page.getByRole("link", { name, exact: true }).click();

    const rows = page.locator("#callers tbody tr");
    await rows.nth(1).waitFor();
    assert.deepEqual((await rows.allInnerTexts()).map((row) => row.split(/\s+/).join(" ").trim()),
      ["till/ring.js:2 ring sure", "till/ring.js:3 possible"]);
  });

  test("brings into view a file that is low in the table", async () => {
    for (let n = 0; n < 45; ++n) project.write(`many/file${n}.js`, `export function only${n}() {}\n`);
    project.openwolf("scan");
    const low = (await show(page, "anatomy")).locator("a.entry", { hasText: /^file/ }).last();
    await page.getByRole("link", { name: "many" }).click();

    for (let round = 0; round < 2; ++round) {
      await low.click();
      await assertInView(page.locator("td code", { hasText: "only" }));
    }
  });

  test("shows a task's result with its lines", async () => {
    const main = await show(page, "cron");
    await main.getByRole("button", { name: "Run token-audit now" }).click();

    const result = await main.locator(".notice pre").innerText();
    assert.match(result, /^ +avoided {2,}[\d,]+/m);
    assert.match(result, /^ +cerebrum {2,}/m);
  });

  test("lets in one browser by a ticket, and no second one", async () => {
    const opened = path.join(project.home, "opened");
    fs.writeFileSync(path.join(project.home, "../bin/xdg-open"), '#!/bin/sh\necho "$1" >"$HOME/new" && mv "$HOME/new" "$HOME/opened"\n', { mode: 0o755 });
    project.openwolf("dashboard");
    while (!fs.existsSync(opened)) await sleep(50);
    const url = fs.readFileSync(opened, "utf8").trim();
    assert.ok(!url.includes(dashboard.token));

    const first = await openPage(browser, url);
    await sees(first, "Live");
    assert.equal(new URL(first.url()).search, "");
    await first.reload();
    await sees(first, "Measured in");
    await first.close();

    const second = await openPage(browser, url);
    await sees(second, "needs the dashboard's token");
    await second.close();
  });
});
