// What `openwolf audit` finds in the records of the real agents, in a project that was never set up.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { openPage, sees, show, startBrowser, startDashboard } from "../browser/dashboard.mjs";
import { binary, Project } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";
import { SUBAGENTS } from "./lib/subagents.mjs";

const skill = (name) => `---\nname: ${name}\ndescription: Tells how to ${name}.\n---\nTake your time.\n`;
const USES_SKILL = { claude: { tool: "Skill", input: { skill: "brew" } }, codex: { read: ".agents/skills/brew/SKILL.md" } };

function newProject() {
  const files = { [shop.tax.path]: "export const tax = 1;\n", "CLAUDE.md": "Mind the walrus.\n", "AGENTS.md": "Mind the walrus.\n" };
  for (const folder of [".claude", ".agents"]) {
    for (const name of ["brew", "knit"]) files[`${folder}/skills/${name}/SKILL.md`] = skill(name);
  }
  return new Project(files);
}

for (const [agent, subagent] of Object.entries(SUBAGENTS)) {
  test(`audit counts each request of ${agent}, a subagent's too`, () => {
    const project = newProject();
    const steps = [USES_SKILL[agent] ?? { shell: "echo checked" }, ...subagent, { say: "Done." }];
    const requests = project.play(agent, steps).bodies().length;

    for (const found of [project.openwolf("audit"), project.openwolf("audit", "--all")]) {
      assert.deepEqual([found.sessions, found.requests, found.subagent_requests], [1, requests, 2]);
      const cache_write = ["gemini", "qwen"].includes(agent) ? null : 0;
      assert.deepEqual(found.measured, { input: 600 * requests, cache_read: 400 * requests, cache_write, output: 50 * requests });
      assert.deepEqual([found.malformed_lines, found.problems], [0, []]);
      if (!USES_SKILL[agent]) continue;
      assert.deepEqual(found.unused.map(({ name }) => name).filter((name) => ["brew", "knit"].includes(name)), ["knit"]);
      assert.deepEqual(found.instructions.map(({ name }) => path.dirname(name)), [project.root]);
    }
    assert.ok(!fs.existsSync(path.join(project.home, ".openwolf")) && !fs.existsSync(path.join(project.root, ".wolf")));
  });
}

test("the dashboard's audit shows the command's figures, for the time that is chosen", async (context) => {
  const project = newProject();
  project.play("claude", [USES_SKILL.claude, { read: shop.tax.path }, { say: "Done." }]);
  const { by_source, what_if } = project.openwolf("audit");
  project.openwolf("init", "--agent", "claude");
  const dashboard = await startDashboard(binary, project);
  context.after(dashboard.stop);
  const browser = await startBrowser(project.env);
  context.after(() => browser.close());
  const page = await openPage(browser, dashboard.url);

  const main = await show(page, "audit");
  const card = (title) => main.locator(".card", { has: page.getByRole("heading", { name: title }) });
  assert.equal(await main.locator(".stat strong").first().innerText(), "3");
  for (const { label, percent } of by_source.slice(0, 2)) {
    await sees(card("By source").locator("tr", { hasText: label }), `${percent.toFixed(1)}%`);
  }
  for (const { command } of what_if) await sees(main, command);
  await sees(card("Instruction files"), "CLAUDE.md");
  await sees(card("never used"), "Skill, claude");
  assert.doesNotMatch(await main.innerText(), /walrus|brew/);
  const folder = process.env.OPENWOLF_TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: path.join(folder, "audit.png"), fullPage: true });
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), 360);

  await sees(await show(page, "audit?since=2999-01-01"), "No conversation in this time");
  assert.deepEqual(page.complaints, []);
});
