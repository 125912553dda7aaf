// Unfinished work and what was remembered reach the next session, in any agent.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { Project } from "./lib/project.mjs";
import { SUBAGENTS } from "./lib/subagents.mjs";

test("work stopped in Codex is described in the first request of Claude Code", () => {
  const project = new Project({ "cart.js": "export const total = 1;\n" });
  project.openwolf("init", "--agent", "claude", "codex");
  const goal = "Move the refunds to whole cents.";
  const answer = "The rounding of partial refunds is still open.";
  const check = "node refund.test.js";
  const work = [{ write: "refund.js", content: "export const cents = 100;\n" }, { shell: check }, { say: answer }];
  project.play("codex", work, { prompt: goal });

  const sent = project.play("claude", [], { prompt: "Go on." }).atStart();

  sent.has("Handoff (codex, ", "Changed: refund.js");
  sent.hasOnce(`Goal: ${goal}`, `Still failing: ${check}`, `Last answer: ${answer}`);
});

for (const [first, next] of [["copilot", "qwen"], ["qwen", "copilot"]]) {
  test(`work stopped in ${first} is described in the first request of ${next}`, () => {
    const project = new Project({ "cart.js": "export const total = 1;\n" });
    project.openwolf("init", "--agent", first, next);
    const [goal, answer, check] = ["Move the refunds to whole cents.", "Rounding is still open.", "node refund.test.js"];
    project.play(first, [{ write: "refund.js", content: "export const cents = 100;\n" }, { shell: check }, { say: answer }], { prompt: goal });

    const sent = project.play(next, [], { prompt: "Go on." }).atStart();

    sent.has(`Handoff (${first}, `, "Changed: refund.js");
    sent.hasOnce(`Goal: ${goal}`, `Still failing: ${check}`, `Last answer: ${answer}`);
  });
}

for (const agent of ["claude", "codex", "gemini", "opencode"]) {
  test(`a plain correction is in the first request of the next session of ${agent}`, () => {
    const project = new Project({ "cart.js": "export const total = 1;\n" });
    project.openwolf("init", "--agent", agent);
    const correction = "We use pnpm, never npm";
    project.openwolf("remember", correction);

    project.play(agent, [], { prompt: "Add lodash." }).atStart().hasOnce(correction);
  });
}

const subagents = {
  copilot: SUBAGENTS.copilot[0],
  qwen: SUBAGENTS.qwen[0],
  claude: { tool: "Agent", input: { description: "Look", prompt: "Look around.", run_in_background: false } },
  opencode: { tool: "task", input: { description: "Look", prompt: "Look around.", subagent_type: "general" } },
};
for (const [agent, start] of Object.entries(subagents)) {
  test(`a subagent of ${agent} starts with the rules and the notes`, () => {
    const project = new Project({ "cart.js": "export const total = 1;\n" });
    project.openwolf("init", "--agent", agent);
    project.openwolf("remember", "We use pnpm, never npm");
    project.openwolf("remember", "Log through the logger", "--forbid", "console.log(");

    // Qwen passes them on only with a result.
    const reads = agent === "qwen" ? [{ read: "cart.js" }] : [];
    const first = JSON.stringify(project.play(agent, [start, ...reads, { say: "Seen." }]).bodies()[1 + reads.length]);

    assert.ok(!first.includes("Do the task."), "this is the parent's request");
    assert.match(first, /Log through the logger.*We use pnpm, never npm/);
  });
}

test("after /clear, Claude Code's first request holds the cleared conversation's work", () => {
  const project = new Project({ "cart.js": "export const total = 1;\n" });
  project.openwolf("init", "--agent", "claude");
  const [goal, wish] = ["Move the refunds to whole cents.", "I'd rather not add a dependency."];
  const work = [{ write: "refund.js", content: "export function refundOf() {}\n" }, { say: "Begun." }];

  project.play("claude", work, { prompt: goal });
  for (const prompt of [wish, "/clear"]) project.play("claude", [], { prompt, resume: true });

  const sent = project.play("claude", [], { prompt: "Go on.", resume: true }).atStart();

  sent.hasOnce("Carried over", `Goal: ${goal}`, `Latest prompt: ${wish}`, "refund.js (refundOf)");
});

// `opencode run` has one session, so this calls the plugin as the terminal UI does.
test("OpenCode's plugin takes a new session after an idle one for a clear", () => {
  const project = new Project({ "cart.js": "export const total = 1;\n" });
  project.openwolf("init", "--agent", "opencode");
  project.write("plugin.mjs", project.read(".opencode/plugins/openwolf.js"));
  const script = `
    const { server } = (await import("./plugin.mjs")).default;
    const open = () => server({ client: { session: { get: async () => ({}) } }, directory: process.cwd() });
    const tell = (hooks, type, sessionID) => hooks.event({ event: { type, properties: { sessionID, info: {} } } });
    const [own, beside] = [await open(), await open()];
    for (const [hooks, sessionID, text] of [[own, "a", "Move the refunds"], [beside, "b", "Write the changelog"]]) {
      await tell(hooks, "session.created", sessionID);
      await hooks["chat.message"]({ sessionID }, { parts: [{ type: "text", text }] });
      await tell(hooks, "session.idle", sessionID);
    }
    await tell(own, "session.created", "c");
    const output = { system: [] };
    await own["experimental.chat.system.transform"]({ sessionID: "c" }, output);
    console.log(output.system[0]);`;

  const told = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: project.root, env: project.env });

  assert.match(String(told), /Carried over .*\nGoal: Move the refunds/);
  assert.doesNotMatch(String(told), /changelog/);
});
