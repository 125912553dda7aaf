// What depends on how OpenCode loads and calls our plugin.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { binary, Project } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const { cart, tax } = shop;
const forbiddenEdit = (file) => ({ edit: file, old: tax.marker, new: shop.forbiddenCode });
const news = "The second gateway now takes refunds";
const updateStatus = { edit: ".wolf/STATUS.md", old: shop.status, new: news };
const pluginFile = ".opencode/plugins/openwolf.js";

const isOurs = ({ role, content }) => role === "system" && content.startsWith("[openwolf]");
const systemBlocks = (sent) => sent.bodies().map(({ messages }) => messages.find(isOurs)?.content);

/** Returns a function that lists the hooks, or for events their types, that openwolf has got. */
function spyOnHooks(project) {
  project.replaceHooks(`{ cat; echo; } | tee -a "$HOME/payloads" | '${binary}' "$@"`);
  return () => {
    const lines = fs.readFileSync(path.join(project.home, "payloads"), "utf8").trim().split("\n");
    return lines.map((line) => JSON.parse(line)).map(({ hook, input }) => input.event?.type ?? hook);
  };
}

test("OpenCode: the system block keeps its bytes through edits and a resume", () => {
  const { project } = shop.openShop(["opencode"]);
  const steps = [{ read: tax.path }, updateStatus];

  const first = project.play("opencode", steps);
  const reread = { read: tax.path };
  const resumed = project.play("opencode", [reread], { resume: true });

  const blocks = [...systemBlocks(first), ...systemBlocks(resumed)];
  assert.ok(blocks[0].includes(shop.status));
  assert.deepEqual(blocks, Array(5).fill(blocks[0]));
  assert.ok(JSON.stringify(resumed.bodies()[0].messages.at(-1)).includes(news));
  resumed.after(reread).lacks(tax.marker);
  assert.equal(project.openwolf("report").sessions, 1);
});

test("OpenCode: after compaction the digest is fresh and a re-read is served", () => {
  const { project } = shop.openShop(["opencode"]);
  const update = { ...updateStatus, fillsContext: true };

  const sent = project.play("opencode", [{ read: tax.path }, update, { read: tax.path }]);

  const [first, , compacted, last] = systemBlocks(sent);
  assert.ok(first.includes(shop.status));
  assert.ok(compacted.includes(news) && !compacted.includes(shop.status), compacted);
  assert.equal(last, compacted);
  assert.ok(sent.bodies().at(-1).messages.at(-1).content.includes(tax.marker));
});

test("OpenCode: a subagent works in its parent's session with a context of its own", () => {
  const { project, rules } = shop.openShop(["opencode"]);
  const task = { description: "Look", prompt: "Look at the cart.", subagent_type: "general" };
  const [parentRead, childRead, parentReread] = [1, 2, 3].map(() => ({ read: cart.path }));
  const edit = forbiddenEdit(tax.path);
  const subagent = [{ tool: "task", input: task }, childRead, edit, { say: "Seen." }];

  const sent = project.play("opencode", [parentRead, ...subagent, parentReread]);

  sent.after(childRead).has(cart.marker);
  sent.after(edit).has(rules.code.id);
  sent.after(parentReread).lacks(cart.marker);
  const { sessions, reads } = project.openwolf("report");
  assert.deepEqual({ sessions, reads }, { sessions: 1, reads: 2 });
});

test("OpenCode: with global and project wiring, each hook that we use starts one process", () => {
  const { project } = shop.openShop(["opencode"]);
  project.openwolf("init", "--global", "--agent", "opencode");
  assert.ok(fs.existsSync(path.join(project.home, ".config/opencode/plugins/openwolf.js")));
  const received = spyOnHooks(project);
  const failing = { edit: tax.path, old: "no such text", new: "x" };
  const unused = { tool: "todowrite", input: { todos: [] } };

  const sent = project.play("opencode", [{ read: tax.path }, unused, forbiddenEdit(tax.path), failing]);

  sent.atStart().hasOnce(shop.status);
  const [before, after] = ["tool.execute.before", "tool.execute.after"];
  const tools = [before, after, before, before, "message.part.updated"];
  assert.deepEqual(received(), ["session.created", "chat.message", ...tools, "session.idle", "dispose"]);
});

test("OpenCode: started in a subfolder, off PATH, a session is guarded and journalled", () => {
  const { project, rules } = shop.openShop(["opencode"], { onPath: false });
  const edit = forbiddenEdit("tax.js");

  const sent = project.play("opencode", [edit, { write: "fee.js", content: "1;\n" }], { folder: "src" });

  sent.atStart().hasOnce(shop.status);
  sent.after(edit).has(rules.code.id);
  assert.match(project.read(".wolf/memory.md"), /src\/fee\.js/);
});

test("OpenCode: a session that only reads leaves git clean [fault10]", () => {
  const { project } = shop.openShop(["opencode"]);
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Set up openwolf");

  project.play("opencode", [{ read: tax.path }]);

  assert.equal(project.git("status", "--porcelain", "-uall", "--", ".", ":!.wolf"), "");
  assert.doesNotMatch(project.git("status", "--porcelain"), /\?\?/);
});

test("OpenCode: /wolf-scan and /wolf-learn lead the model to our commands", () => {
  const { project } = shop.openShop(["opencode"]);
  project.write("src/fee.js", "/** Adds the handling fee. */\n");
  const scan = project.play("opencode", [{ shell: "openwolf scan" }], { prompt: "--command wolf-scan" });
  scan.atStart().hasOnce("Run `openwolf scan`");
  assert.match(project.read(".wolf/anatomy.md"), /Adds the handling fee/);

  const lesson = "Prefer $(pwd) to `pwd` in $HOME";
  const remember = { shell: `openwolf remember --section preferences -- '${lesson}'` };
  const learn = project.play("opencode", [remember], { prompt: `--command wolf-learn ${lesson}` });
  learn.atStart().hasOnce("openwolf remember --section", `Lesson: ${lesson}`);
  assert.ok(project.read(".wolf/cerebrum.md").includes(lesson));
});

test("OpenCode: a hanging or babbling openwolf does not stop the agent", () => {
  const { project } = shop.openShop(["opencode"]);
  project.replaceHooks("if grep -q tool.execute.before; then exec sleep 600; fi; echo '{babble'");
  const read = { read: tax.path };

  project.play("opencode", [read]).after(read).has(tax.marker);
});

test("OpenCode: a teammate without openwolf is not disturbed", () => {
  const { project } = shop.openShop(["opencode"]);
  const committed = [pluginFile, ".opencode/opencode.json", tax.path, ".wolf/STATUS.md"];
  const files = committed.map((name) => [name, project.read(name)]);
  const clone = new Project(Object.fromEntries(files), { onPath: false });
  const steps = [{ read: tax.path }, { read: tax.path }, forbiddenEdit(tax.path)];

  const sent = clone.play("opencode", steps);

  sent.anywhere().lacks("[openwolf]");
  sent.after(steps[1]).has(tax.marker);
  assert.ok(clone.read(tax.path).includes(shop.forbiddenCode));
});

test("OpenCode: wiring hides neither the project's nor the user's CLAUDE.md", () => {
  const [local, global] = ["Indent with three spaces", "Answer in short sentences"];
  const project = new Project({ "CLAUDE.md": `${local}\n`, "../home/.claude/CLAUDE.md": `${global}\n` });
  project.openwolf("init", "--agent", "opencode");
  project.openwolf("init", "--global", "--agent", "opencode");

  const start = project.play("opencode", []).atStart();

  start.hasOnce(local, global);
  assert.equal(start.count("openwolf:begin"), 2);
});
