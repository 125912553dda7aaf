// `openwolf context --trim on`, in the two agents that let old results be replaced.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { adapterOf, binary, Project } from "./lib/project.mjs";

const STUB = /openwolf output (\w+)/;
const status = "The refund flow is half done";
const lines = (name, count = 120) => Array.from({ length: count }, (_, n) => `${name} says that line ${n} is fine\n`).join("");
const files = { "sub/a.txt": lines("alpha"), "sub/late.txt": lines("late") };
const printOnce = { shell: "sed s/alpha/printed/ a.txt" };

/** Plays a first turn in a subfolder. Its first two replies are old, and its read of late.txt is not. */
function begin(agent) {
  const folder = "sub";
  const project = new Project(files);
  project.openwolf("init", "--agent", adapterOf(agent));
  project.write(".wolf/STATUS.md", `${status}\n`);
  project.openwolf("context", "--trim", "on");
  const parallel = [{ read: "a.txt" }, { write: "new.txt", content: lines("written") }, { shell: "echo small" }];
  const old = [parallel, printOnce];
  const recent = [{ shell: "cat late.txt" }, ...Array(8).fill({ shell: "true" }), { say: "Resting." }];
  const sent = project.play(agent, [...old, ...recent], { prompt: "Mind the whole cents.", folder });
  const resume = (steps = [], options = {}) => project.play(agent, steps, { prompt: "Go on.", resume: true, folder, ...options });
  return { project, before: sent.bodies().at(-1), resume };
}

/** Claude Code's transcript is dated back. For OpenCode, the cache is said to last no time. */
function expire(project, agent) {
  if (agent !== "claude") return project.openwolf("config", "set", "trim.cache_minutes", "0");
  const projects = path.join(project.home, ".claude/projects");
  for (const name of fs.readdirSync(projects, { recursive: true }).filter((each) => each.endsWith(".jsonl"))) {
    const earlier = (_, time) => `"timestamp":"${new Date(Date.parse(time) - 2 * 3600_000).toISOString()}"`;
    const file = path.join(projects, name);
    fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/"timestamp":"([^"]+)"/g, earlier));
  }
}

/** Each call as {input, result}. Fails unless the results follow the reply that made their calls. */
function callsIn({ messages }) {
  const calls = new Map();
  const open = new Set();
  const answer = (id, result, isError) => {
    assert.ok(open.delete(id) && !isError, `${id} has a stray or failed result: ${JSON.stringify(result)}`);
    calls.get(id).result = JSON.stringify(result);
  };
  for (const { role, content, tool_calls = [], tool_call_id } of messages) {
    const blocks = Array.isArray(content) ? content : [];
    if (role === "assistant") assert.deepEqual([...open], []);
    for (const { id, input, function: call } of [...blocks.filter(({ type }) => type === "tool_use"), ...tool_calls]) {
      open.add(id);
      calls.set(id, { input: input ?? JSON.parse(call.arguments) });
    }
    if (role === "tool") answer(tool_call_id, content);
    for (const block of blocks.filter(({ type }) => type === "tool_result")) answer(block.tool_use_id, block.content, block.is_error);
  }
  assert.deepEqual([...open], []);
  return calls;
}

/** The last message carries the cache's mark, and Claude Code words it otherwise for that. */
function assertContinues(later, earlier) {
  const start = ({ messages }) => JSON.stringify(messages.slice(0, earlier.messages.length - 2));
  assert.equal(start(later), start(earlier));
}

function assertUntouched(sent, before) {
  assertContinues(sent.bodies()[0], before);
  assert.deepEqual(sent.asides(), []);
}

for (const agent of ["claude", "opencode", "opencode2"]) {
  test(`${agent}: a request after an expired cache holds stubs, and a warm one is unchanged`, () => {
    const { project, before, resume } = begin(agent);
    assert.ok(!STUB.test(JSON.stringify(before.messages)));

    expire(project, agent);
    const cold = resume();
    const [read, write, small, printed, late] = callsIn(cold.bodies()[0]).values();
    assert.deepEqual([...callsIn(cold.bodies()[0]).keys()], [...callsIn(before).keys()]);
    for (const text of [read.result, write.input.content, printed.result]) assert.match(text, STUB);
    assert.match(small.result, /small/);
    assert.match(late.result, /late says that line 119/);
    cold.atStart().lacks("alpha says", "written says", "printed says").hasOnce("Mind the whole cents.", status, "Resting.");
    assert.deepEqual(cold.asides(), []);

    // By the last of these requests the read of late.txt is old too, but the cache is warm.
    project.openwolf("config", "set", "trim.cache_minutes", "5");
    const fetch = { shell: `openwolf output ${STUB.exec(printed.result)[1]}` };
    const reread = { read: "a.txt" };
    const warm = resume([fetch, reread]);
    assertUntouched(warm, cold.bodies()[0]);
    assertContinues(warm.bodies()[2], warm.bodies()[1]);
    warm.after(fetch).has(lines("printed").trim());
    warm.after(reread).has("alpha says that line 119").lacks("already read");

    const { sessions, measured } = project.openwolf("report");
    assert.equal(sessions, 1);
    assert.equal(measured.output, 50 * 16);
    assert.equal(project.openwolf("audit").measured.output, 50 * 16);
    const [{ session }] = project.openwolf("sessions", "list").sessions;
    const said = project.openwolf("sessions", "show", session).entries.map(({ text }) => text);
    assert.equal(said.filter((text) => text.includes("Mind the whole cents.")).length, 1);
    project.openwolf("sessions", "forget", session);
    assert.throws(() => project.openwolf("output", STUB.exec(printed.result)[1]), /no output/);
  });

  if (agent === "opencode2") continue; // Both versions call openwolf through the same code.
  test(`${agent}: when openwolf fails, the conversation stays as it was and no summary is bought`, () => {
    const { project, before, resume } = begin(agent);
    const failures = ["exit 127", "kill -SEGV $$", "echo rubbish", `echo '{"stubs":{"calls":{"a":{"result":7}},"time":1}}'`, "exec sleep 20"];
    for (const failure of failures) {
      const isAsked = 'case $payload in *BeforeRequest* | *messages.transform*) echo >> "$HOME/asked"';
      project.replaceHooks(`payload=$(cat)\n${isAsked}; ${failure};; *) printf %s "$payload" | '${binary}' "$@";; esac`);
      expire(project, agent);
      assertUntouched(resume(), before);
    }
    assert.equal(fs.readFileSync(path.join(project.home, "asked"), "utf8").length, failures.length);
  });
}

test("claude: another model gets stubs, and the user's threshold and compaction still hold", () => {
  const { project, resume } = begin("claude");
  Object.assign(project.env, { ANTHROPIC_MODEL: "claude-sonnet-4-5", CLAUDE_AUTOCOMPACT_PCT_OVERRIDE: "77" });
  const show = { shell: "echo threshold=$CLAUDE_AUTOCOMPACT_PCT_OVERRIDE,${CLAUDE_CODE_AUTO_COMPACT_WINDOW-unset}" };
  const sent = resume([show]);
  sent.atStart().has("openwolf output").lacks("alpha says");
  sent.after(show).has("threshold=77,unset");
  assert.deepEqual(sent.asides(), []);

  expire(project, "claude");
  assert.equal(resume([], { prompt: "/compact" }).asides().length, 1);
});

test("claude: a compaction that is due is not replaced by a trim", () => {
  const { project, resume } = begin("claude");
  expire(project, "claude");
  project.env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE = "0.1";
  resume().atStart().has("Summary of the session.").lacks("Trimmed later");
});

test("opencode: stubs hold when openwolf stops answering in the middle of a turn", () => {
  const { project, resume } = begin("opencode");
  expire(project, "opencode");
  project.replaceHooks(`[ -e "$HOME/gone" ] && exit 127\nexec '${binary}' "$@"`);
  const [first, second] = resume([{ shell: 'touch "$HOME/gone"' }]).bodies();
  assert.match(JSON.stringify(first.messages), STUB);
  assertContinues(second, first);
});

test("opencode: while trimming is off, no request is shown to openwolf", () => {
  const project = new Project(files);
  project.openwolf("init", "--agent", "opencode");
  project.replaceHooks(`tee -a "$HOME/payloads" | '${binary}' "$@"`);
  project.play("opencode", [{ shell: "true" }]);
  const payloads = fs.readFileSync(path.join(project.home, "payloads"), "utf8");
  assert.ok(payloads.includes("tool.execute.after") && !payloads.includes("messages.transform"));
});
