// What depends on how OpenCode 2 loads and calls our plugin, and the settings of both versions.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { binary, Project } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";
import { forbiddenEdit, worksWithoutTheBinary } from "./lib/wiring.mjs";

const { cart, tax, refund } = shop;
const news = "The second gateway now takes refunds";
const updateStatus = { edit: ".wolf/STATUS.md", old: shop.status, new: news };
const BLOCK = "its digest and rules reach you as";

const systemBlocks = (sent) => sent.bodies().map(({ messages }) => /^\[openwolf\][^]*/m.exec(messages[0].content)?.[0]);

/** Returns a function that lists the payloads that openwolf has got. */
function spyOnHooks(project) {
  project.replaceHooks(`{ cat; echo; } | tee -a "$HOME/payloads" | '${binary}' "$@"`);
  return () => project.read("../home/payloads").trim().split("\n").map((line) => JSON.parse(line));
}

test("OpenCode 2: what we add keeps its bytes through a resume, and is fresh after compaction", () => {
  const { project } = shop.openShop(["opencode"]);
  const [reread, served] = [{ read: tax.path, fillsContext: true }, { read: tax.path }];

  const first = project.play("opencode2", [{ read: tax.path }, updateStatus]);
  const second = project.play("opencode2", [], { prompt: "Go on.", resume: true });
  const third = project.play("opencode2", [reread, served], { prompt: "And on.", resume: true });

  const [block] = systemBlocks(first);
  assert.ok(block.includes(shop.status));
  assert.deepEqual([...systemBlocks(first), ...systemBlocks(second), systemBlocks(third)[0]], Array(5).fill(block));
  const { messages } = second.bodies()[0];
  assert.ok(JSON.stringify(messages.at(-1)).includes(news));
  assert.deepEqual(third.bodies()[0].messages.slice(1, messages.length), messages.slice(1));
  const compacted = systemBlocks(third)[1];
  assert.ok(compacted.includes(news) && !compacted.includes(shop.status), compacted);
  third.after(reread).lacks(tax.marker);
  third.after(served).has(tax.marker);
  assert.equal(project.openwolf("report").sessions, 1);
});

test("OpenCode 2: with global and project wiring, each hook starts one process", () => {
  const { project, rules } = shop.openShop(["opencode"]);
  project.openwolf("init", "--global", "--agent", "opencode");
  assert.deepEqual(project.status().problems, []);
  const received = spyOnHooks(project);
  const failing = { edit: refund.path, old: "no such text", new: "x" };
  const unused = { tool: "skill", input: { id: "none" } };
  // OpenCode takes the old name for its shell, and a tilde for the home folder.
  const oldName = { tool: "bash", input: { command: shop.forbiddenCommand } };
  const byTilde = forbiddenEdit(`~/../my shop/${tax.path}`);

  const sent = project.play("opencode2", [{ read: tax.path }, unused, oldName, byTilde, failing]);

  sent.atStart().hasOnce(shop.status);
  sent.after(oldName).has(rules.command.id);
  sent.after(byTilde).has(rules.code.id);
  sent.after(failing).has("Could not find oldString", rules.prose.text);
  const [before, after] = ["tool.execute.before", "tool.execute.after"];
  assert.deepEqual(
    received().map(({ hook, input }) => input.event?.type ?? hook),
    ["experimental.chat.system.transform", "chat.message", before, after, before, before, before, "message.part.updated", "session.idle", "dispose"],
  );
});

test("OpenCode 2's service takes over from Codex in a subfolder, and its subagent has a context of its own", () => {
  const { project, rules } = shop.openShop(["opencode", "codex"], { onPath: false });
  const [goal, answer] = ["Move the refunds to whole cents.", "The rounding is still open."];
  project.play("codex", [{ write: "cents.js", content: "1;\n" }, { say: answer }], { prompt: goal });
  project.env.USE_SERVICE = "1";
  const [parentRead, childRead, parentReread] = [1, 2, 3].map(() => ({ read: path.basename(cart.path) }));
  const edit = forbiddenEdit("tax.js");
  const start = { tool: "subagent", input: { agent: "general", description: "Look", prompt: "Look." } };
  const steps = [parentRead, start, childRead, edit, { say: "Seen." }, parentReread, { write: "fee.js", content: "1;\n" }, { say: "The cart is fine." }];

  const sent = project.play("opencode2", steps, { folder: "src", prompt: "Check the cart." });

  sent.atStart().hasOnce("Handoff (codex, ", `Goal: ${goal}`, `Last answer: ${answer}`);
  assert.ok(systemBlocks(sent)[2].includes(rules.code.text));
  sent.after(childRead).has(cart.marker);
  sent.after(edit).has(rules.code.id);
  sent.after(parentReread).lacks(cart.marker);
  assert.equal(project.openwolf("report").sessions, 2);
  assert.match(JSON.stringify(project.openwolf("handoff", "show")), /Check the cart\..*The cart is fine\./);
});

test("OpenCode 2: a turn that the provider breaks off ends all the same", () => {
  const { project } = shop.openShop(["opencode"]);
  const received = spyOnHooks(project);

  assert.throws(() => project.play("opencode2", [{ write: "fee.js", content: "1;\n" }, { say: "", fails: true }]), /Refused/);

  assert.deepEqual(received().slice(-2).map(({ hook, input }) => input.event?.type ?? hook), ["session.idle", "dispose"]);
  assert.match(project.read(".wolf/memory.md"), /fee\.js/);
});

test("OpenCode 2: a patch is judged, and a command in the background neither passes nor prints a note", () => {
  const { project, rules } = shop.openShop(["opencode"]);
  project.write("opencode.json", JSON.stringify({ provider: { mock: { models: { "gpt-5.5": { tool_call: true } } } } }));
  project.openwolf("remember", "Verify the sources.", "--after", "src/**", "--run", "sleep 1");
  const patch = (line) => ({ tool: "patch", input: { patchText: `*** Begin Patch\n*** Add File: src/fee.js\n+${line}\n*** End Patch` } });
  const background = (command) => ({ tool: "shell", input: { command, background: true } });
  const steps = [patch(shop.forbiddenCode), patch("1;"), background("cat .wolf/STATUS.md"), background("sleep 1"), { shell: "git commit -m x" }];

  const sent = project.play("opencode2", steps, { prompt: "--model mock/gpt-5.5 Go." });

  sent.after(steps[0]).has(rules.code.id);
  assert.equal(project.read("src/fee.js"), "1;\n");
  sent.after(steps[2]).has("openwolf filter");
  sent.after(steps[4]).has("`sleep 1` must pass");
  sent.anywhere().lacks(...Object.values(shop.secrets));
});

test("OpenCode 2: it gets our block from CLAUDE.md, which it does not read, and a note without its private text", () => {
  const own = "Indent with three spaces";
  const note = "Ships on Fridays\n<private>\nThe vault owes narwhal money\n</private>\n";
  const project = new Project({ "CLAUDE.md": `${own}\n` });
  project.openwolf("init", "--agent", "opencode");
  project.write(".wolf/plan.md", note);
  const long = { shell: "cat .wolf/plan.md; seq 3000" };
  const saved = { shell: 'head -n 5 "$HOME"/.local/share/opencode/shell/*/*' };

  const sent = project.play("opencode2", [long, saved], { prompt: "Look at this. --file .wolf/plan.md" });

  sent.atStart().hasOnce(BLOCK, "Ships on Fridays").lacks(own);
  sent.after(saved).has("Ships on Fridays");
  sent.anywhere().lacks("narwhal");
  const [{ session }] = project.openwolf("sessions", "list").sessions;
  assert.equal(project.openwolf("sessions", "show", session).entries[0].text, "Look at this.");
});

// `opencode run` neither attaches a file by its address nor runs a command, so a plugin does both.
test("OpenCode 2: an @-mention is filtered, and /wolf-learn leads the model to our command", () => {
  const { project } = shop.openShop(["opencode"]);
  const lesson = "Prefer $& to `pwd` in $HOME";
  project.write(".opencode/plugins/user.js", `
    import { pathToFileURL } from "node:url";
    export default { id: "user", async setup({ session, tool, location }) {
      const files = ["STATUS.md", "cerebrum.md"].map((name) => ({ uri: pathToFileURL(location.directory + "/.wolf/" + name).href }));
      files[0].uri += "?start=3&end=5";
      await tool.hook("execute.after", ({ sessionID }) => session.command({ sessionID, name: "wolf-learn", text: ${JSON.stringify(lesson)}, files }));
    } };`);
  const step = { shell: "true" };

  const sent = project.play("opencode2", [step]);

  sent.after(step).hasOnce("openwolf remember --section", `Lesson: ${lesson}`, "Attached file: STATUS.md", "Staging opens with").lacks("# Status");
  sent.anywhere().lacks(...Object.values(shop.secrets));
});

test("OpenCode 2: a teammate without openwolf is not disturbed", () => worksWithoutTheBinary("opencode2"));

for (const agent of ["opencode", "opencode2"]) {
  test(`${agent}: global wiring follows OPENCODE_CONFIG_DIR, and the user's tool_output reaches us`, () => {
    const { project, rules } = shop.openShop(["opencode"]);
    project.openwolf("adapters", "disable", "opencode");
    project.openwolf("config", "set", "opencode.enabled", "true");
    project.env.OPENCODE_CONFIG_DIR = path.join(project.home, "elsewhere");
    project.write("../home/elsewhere/opencode.jsonc", '{ // Mine, see https://example.invalid\n"tool_output": {"max_lines": 7,},\n}');
    project.openwolf("init", "--global", "--agent", "opencode");
    assert.ok(!fs.existsSync(path.join(project.home, ".config")));
    const received = spyOnHooks(project);
    const [count, edit] = [{ shell: "seq -f 'row %g.' 20" }, forbiddenEdit(tax.path)];
    const find = { server: "openwolf", mcp: "openwolf_find", args: { query: tax.marker } };

    const sent = project.play(agent, [count, edit, find]);

    sent.atStart().hasOnce(shop.status, BLOCK);
    sent.after(count).has("row 20.").lacks("row 13.");
    sent.after(edit).has(rules.code.id);
    sent.after(find).has(tax.path);
    assert.deepEqual(received().find(({ hook }) => hook === "tool.execute.before").limits, { max_lines: 7 });
  });
}

test("a session of OpenCode 1 goes on in OpenCode 2, and each reply and prompt counts once", () => {
  const { project } = shop.openShop(["opencode"]);
  project.play("opencode", [{ read: tax.path }, { say: "One." }], { prompt: "First." });

  const sent = project.play("opencode2", [{ shell: "true" }, { say: "Two." }], { prompt: "Second.", resume: true });

  sent.atStart().hasOnce(shop.status, "One.");
  const { sessions, measured } = project.openwolf("report");
  assert.deepEqual([sessions, measured.output, project.openwolf("audit").measured.output], [1, 200, 200]);
  const [{ session }] = project.openwolf("sessions", "list").sessions;
  const said = project.openwolf("sessions", "show", session).entries.map(({ text }) => text);
  assert.deepEqual(said.filter((text) => /^\w+\.$/.test(text)), ["First.", "One.", "Second.", "Two."]);
});

test("OpenCode 2: a project's limit outranks the user's, with the reserve that they have set", () => {
  const { project } = shop.openShop(["opencode"]);
  project.openwolf("init", "--global", "--agent", "opencode");
  project.write("opencode.json", '{"compaction": {"buffer": 40000}}');
  project.openwolf("context", "--limit", "70000", "--global");
  project.openwolf("context", "--limit", "100000");
  const [below, above] = [97_000, 101_000].map((promptTokens) => ({ shell: "true", promptTokens }));

  const sent = project.play("opencode2", [below, above]);

  sent.after(below).lacks("<conversation-checkpoint>");
  sent.after(above).has("<conversation-checkpoint>");
});
