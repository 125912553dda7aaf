// What depends on how Claude Code finds, starts and reports its hooks.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { binary, Project } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const { cart, tax } = shop;
const forbiddenEdit = (file) => ({ edit: file, old: tax.marker, new: shop.forbiddenCode });

// A failed hook is shown to the user and not to the model, so only the transcript has it.
function hookErrors(project) {
  const folder = path.join(project.home, ".claude/projects");
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  assert.notEqual(names.length, 0);
  return names
    .flatMap((name) => fs.readFileSync(path.join(folder, name), "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line).attachment)
    .filter((attachment) => /^hook_.*(error|cancelled)/.test(attachment?.type ?? ""));
}

function installCrashingPlugin(project) {
  const folder = path.join(project.home, ".openwolf/plugins/crasher");
  fs.cpSync(path.join(import.meta.dirname, "crashing-plugin"), folder, { recursive: true });
  const sdk = path.join(import.meta.dirname, "../../sdk/include");
  execFileSync("cc", ["-shared", "-fPIC", "-I", sdk, "-o", "crasher.so", "crasher.c"], { cwd: folder });
}

test("hooks fire when the agent starts in a subfolder", () => {
  const { project, rules } = shop.openShop(["claude"]);
  const edit = forbiddenEdit("tax.js");

  const sent = project.play("claude", [edit], { folder: "src" });

  sent.atStart().hasOnce(shop.status);
  sent.after(edit).has(rules.code.id);
  assert.equal(project.read(tax.path), tax.content);
  assert.ok(!fs.existsSync(path.join(project.root, "src/.wolf")));
});

test("a hook that both settings files hold fires once", () => {
  const { project } = shop.openShop(["claude"]);
  for (const name of ["settings.json", "settings.local.json"]) {
    assert.match(project.read(`.claude/${name}`), /hook claude/);
  }
  project.replaceHooks(`tee "$(mktemp "$HOME/payload-XXXXXX")" | '${binary}' "$@"`);

  project.play("claude", [{ read: tax.path }]);

  const events = fs
    .readdirSync(project.home)
    .filter((name) => name.startsWith("payload-"))
    .map((name) => JSON.parse(fs.readFileSync(path.join(project.home, name))).hook_event_name);
  for (const event of ["SessionStart", "PreToolUse", "PostToolUse", "Stop"]) {
    assert.equal(events.filter((each) => each === event).length, 1, `${event} in ${events}`);
  }
  assert.deepEqual(hookErrors(project), []);
});

test("hooks fire when openwolf is not on PATH", () => {
  const { project, rules } = shop.openShop(["claude"], { onPath: false });
  const edit = forbiddenEdit(tax.path);

  const sent = project.play("claude", [edit]);

  sent.atStart().hasOnce(shop.status);
  sent.after(edit).has(rules.code.id);
});

test("a teammate without openwolf is not disturbed", () => {
  const { project } = shop.openShop(["claude"]);
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Set up openwolf");
  const clone = new Project({}, { onPath: false });
  clone.git("pull", "--quiet", project.root);
  assert.match(clone.read(".claude/settings.json"), /hook claude/);
  const steps = [{ read: tax.path }, { read: tax.path }, forbiddenEdit(tax.path)];

  const sent = clone.play("claude", steps);

  sent.after(steps[1]).has(tax.marker);
  assert.deepEqual(hookErrors(clone), []);
  assert.equal(clone.git("status", "--porcelain"), ` M ${tax.path}\n`);
});

test("after /compact the digest comes again and a re-read is served", () => {
  const { project, rules } = shop.openShop(["claude"]);
  project.play("claude", [{ read: tax.path }]);
  const news = "The second gateway now takes refunds";
  project.write(".wolf/STATUS.md", `# Status\n\n${news}\n`);
  project.play("claude", [], { prompt: "/compact", resume: true });
  // Resuming brings a digest too, so a third status tells the two apart.
  project.write(".wolf/STATUS.md", "# Status\n\nResumed\n");
  const reread = { read: tax.path };

  const sent = project.play("claude", [reread], { resume: true });

  sent.atStart().has(news, rules.code.text).lacks(shop.status);
  sent.after(reread).has(tax.marker);
});

test("a subagent's first read is served", () => {
  const { project } = shop.openShop(["claude"]);
  const task = { description: "Look", prompt: "Look at the cart.", run_in_background: false };
  const [parentRead, childRead, parentReread] = [1, 2, 3].map(() => ({ read: cart.path }));
  const subagent = [{ tool: "Agent", input: task }, childRead, { say: "Seen." }];

  const sent = project.play("claude", [parentRead, ...subagent, parentReread]);

  sent.after(childRead).has(cart.marker);
  sent.after(parentReread).lacks(cart.marker);
});

test("rules and private notes hold in a worktree that a subagent gets or the session enters", () => {
  const project = new Project({ "src/a.js": "1\n" });
  project.openwolf("init", "--agent", "claude");
  const rule = "Walruses are fed by the hatch alone";
  project.openwolf("remember", rule, "--forbid", "feedByHand(", "--in", "src/**");
  project.write(".wolf/identity.md", "Be brief.\n<private>plum-jam</private>\n");
  project.git("add", ".");
  project.git("commit", "-qm", "start");
  const task = { description: "Feed", prompt: "Feed them.", run_in_background: false, isolation: "worktree" };
  const [where, childWrite] = [{ shell: "pwd" }, { shell: "echo 'feedByHand(1)' > src/feed.js" }];
  const tree = ".claude/worktrees/side";
  const [write, free] = ["src", "docs"].map((folder) => ({ write: `${tree}/${folder}/feed.js`, content: "feedByHand(1)\n" }));
  const read = { read: `${tree}/.wolf/identity.md` };

  const sent = project.play("claude", [
    { tool: "Agent", input: task }, where, childWrite, { say: "Refused." },
    { tool: "EnterWorktree", input: { name: "side" } }, write, free, read,
  ]);

  sent.after(where).has(".claude/worktrees/");
  sent.after(childWrite).has(rule);
  sent.after(write).has(rule);
  assert.ok(!fs.existsSync(path.join(project.root, write.write)));
  assert.equal(project.read(free.write), free.content);
  sent.after(read).has("Be brief.");
  sent.anywhere().lacks("plum-jam");
});

test("a crashing plugin stops neither the agent nor a denial", () => {
  const { project, rules } = shop.openShop(["claude"]);
  installCrashingPlugin(project);
  const [edit, read] = [forbiddenEdit(tax.path), { read: cart.path }];

  const sent = project.play("claude", [edit, read]);

  sent.after(edit).has(rules.code.id);
  assert.equal(project.read(tax.path), tax.content);
  sent.after(read).has(cart.marker);
  assert.deepEqual(hookErrors(project), []);
  assert.match(JSON.stringify(project.status().problems), /crasher/);
});

test("init refuses the settings that Claude Code would ignore, and no others", () => {
  const file = ".claude/settings.json";
  for (const settings of ["{\n  // ours\n}\n", '{"env": {},}\n']) {
    const project = new Project({ [file]: settings });
    assert.throws(() => project.openwolf("init", "--agent", "claude"), /settings\.json/);
    assert.equal(project.read(file), settings);
  }

  const project = new Project({ [file]: "\uFEFF{}\n", ".wolf/STATUS.md": `${shop.status}\n` });
  project.openwolf("init", "--agent", "claude");
  fs.rmSync(path.join(project.root, ".claude/settings.local.json"));
  project.play("claude", []).atStart().has(shop.status);
});

test("a forked session gets no second digest, and moved memory and raised limits are followed", () => {
  const { project } = shop.openShop(["claude"]);
  project.write("../home/.claude/settings.json", JSON.stringify({ autoMemoryDirectory: "~/moved", env: { BASH_MAX_OUTPUT_LENGTH: "100000" } }));
  project.write("../home/moved/MEMORY.md", "- [Walruses need ice](ice.md)\n");
  project.write("../home/moved/ice.md", "Walruses need thick ice.\n");
  project.write("long.txt", `${"a line of some words\n".repeat(1600)}the very end\n`);
  project.openwolf("config", "set", "anatomy.outline_first", "false");
  const [printed, read] = [{ shell: "cat long.txt" }, { read: "long.txt" }];

  const first = project.play("claude", [printed, read, { write: "src/new.js", content: "// New.\n" }]);
  const fork = project.play("claude", [], { resume: "fork" });

  first.atStart().has("Walruses need ice");
  assert.match(JSON.stringify(project.openwolf("recall", "walruses")), /thick ice/);
  first.after(printed).lacks("the very end");
  first.after(read).has("the very end");
  fork.atStart().hasOnce(shop.status);
  assert.doesNotMatch(JSON.stringify(project.status()), /does not know|answered a prompt|claude: its/);
});
