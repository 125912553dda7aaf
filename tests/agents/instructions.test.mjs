// Which instruction files reach the model, and how often.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Project } from "./lib/project.mjs";

const BLOCK = "its digest and rules reach you as";
const OWN = "Invoices are numbered by fiscal year";
const steps = [{ write: "new.txt", content: "new\n" }];

for (const agent of ["claude", "gemini"]) {
  test(`${agent} gets our block once through a file that imports AGENTS.md`, () => {
    const project = new Project({ "CLAUDE.md": "@AGENTS.md\n", "GEMINI.md": "@./AGENTS.md\n", "AGENTS.md": OWN });
    project.openwolf("init", "--agent", "claude", "codex", "gemini");

    project.play(agent, steps).atStart().hasOnce(BLOCK, OWN);
  });
}

test("OpenCode still gets CLAUDE.md beside the AGENTS.md that Codex needs", () => {
  const project = new Project({ "CLAUDE.md": `${OWN}\n` });
  project.openwolf("init", "--agent", "opencode", "codex");

  project.play("opencode", steps).atStart().hasOnce(BLOCK, OWN);
});

test("Claude Code works under init --local, and git sees only the agent's own change", () => {
  const project = new Project({ "AGENTS.md": `${OWN}\n` });
  project.git("add", "-A");
  project.git("commit", "-m", "first");
  project.openwolf("init", "--local");
  project.openwolf("remember", "Floats lose cents", "--forbid", "parseFloat(");

  project.play("claude", steps).atStart().hasOnce(BLOCK, OWN).has("Floats lose cents");

  assert.equal(project.git("status", "--porcelain", "-uall"), "?? new.txt\n");
  assert.match(project.read(".wolf/memory.md"), /Created new\.txt/);
});
