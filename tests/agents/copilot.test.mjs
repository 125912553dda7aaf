// What is particular to Copilot CLI, and to the agents that run another's hooks.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import * as shop from "./lib/shop.mjs";

const { cart, tax } = shop;
const forbiddenEdit = { edit: cart.path, old: `${cart.marker} = 1`, new: `paid = ${shop.forbiddenCode})` };

/** Each session's log as "AGENT: EVENT EVENT…". */
function logged(project) {
  const folder = path.join(project.root, ".git/openwolf/top/sessions");
  return fs.readdirSync(folder).filter((name) => name.endsWith(".log")).sort().map((name) => {
    const records = fs.readFileSync(path.join(folder, name), "utf8").split("\n").map((line) => line.split("\t"));
    return `${name.split(".")[0]}: ${records.filter(([topic]) => topic === "event").map(([, , key]) => key).join(" ")}`;
  });
}

test("with Claude Code, Copilot and VS Code wired, here and globally, each fires once as itself", () => {
  const agents = ["claude", "copilot", "vscode"];
  const { project, rules } = shop.openShop(agents);
  project.openwolf("init", "--global", "--agent", ...agents);
  const read = { read: path.join(project.root, cart.path) };
  const edit = { ...forbiddenEdit, edit: read.read };

  for (const agent of ["claude", "copilot"]) {
    const sent = project.play(agent, [read, edit], { folder: "src" });
    sent.atStart().hasOnce(shop.status);
    sent.after(edit).hasOnce(rules.code.id);
  }

  const events = "session_start prompt before_read after_read before_write turn_end session_end";
  assert.deepEqual(logged(project), [`claude: ${events}`, `copilot: ${events}`]);
  assert.equal(project.read(cart.path), cart.content);
});

test("Codex passes over the hooks that it has imported from Claude Code", () => {
  const { project, rules } = shop.openShop(["claude", "codex"]);
  const own = JSON.parse(project.read(".codex/hooks.json"));
  const copied = JSON.parse(project.read(".claude/settings.json")).hooks;
  for (const name of Object.keys(own.hooks)) own.hooks[name].push(...copied[name]);
  project.write(".codex/hooks.json", JSON.stringify(own));
  const command = { shell: shop.forbiddenCommand };

  const sent = project.play("codex", [command]);

  sent.atStart().hasOnce(shop.status);
  sent.after(command).hasOnce(rules.command.id);
  assert.deepEqual(logged(project).map((line) => line.split(":")[0]), ["codex"]);
});

test("Copilot is denied a patch, and shown no private text by a search or a long or late output", () => {
  const { project, rules } = shop.openShop(["copilot"]);
  const bash = (command, more) => ({ tool: "bash", input: { command, description: "Run it", ...more } });
  const lines = ["*** Begin Patch", `*** Add File: src/pay.js`, `+${shop.forbiddenCode})`, "*** End Patch"];
  const steps = {
    patch: { tool: "apply_patch", input: { input: lines.join("\n") } },
    search: { tool: "rg", input: { pattern: "Staging", paths: [".wolf"], output_mode: "content" } },
    failing: bash("cat .wolf/STATUS.md; exit 3"),
    long: bash("cat .wolf/STATUS.md src/*.js"),
    saved: bash("grep -h -A3 gateway $TMPDIR/*copilot-tool-output*"),
    background: bash("sleep 0.3; cat .wolf/STATUS.md", { mode: "async", shellId: "late" }),
    late: { tool: "read_bash", input: { shellId: "late", delay: 5 } },
  };
  project.env.TMPDIR = project.home;

  const sent = project.play("copilot", Object.values(steps), { prompt: "Do it with a patch." });

  sent.after(steps.patch).has(rules.code.id);
  assert.ok(!fs.existsSync(path.join(project.root, "src/pay.js")));
  sent.after(steps.search).has("Staging opens");
  sent.after(steps.failing).has(shop.status, "exit code 3");
  sent.after(steps.long).has("Saved to");
  sent.after(steps.saved).has(shop.status);
  sent.after(steps.late).has(shop.status);
  sent.anywhere().lacks(...Object.values(shop.secrets));
});

test("after a compaction Copilot gets the digest again, and a file that it had read", () => {
  const { project } = shop.openShop(["copilot"]);
  const steps = [{ read: cart.path }, { read: tax.path, promptTokens: 110_000 }, { shell: "sleep 1" }, { read: cart.path }];

  const last = JSON.stringify(project.play("copilot", steps).bodies().at(-1));

  assert.match(last, /has been summarized/);
  assert.equal(last.split(shop.status).length, 2);
  assert.ok(last.includes(cart.marker));
});
