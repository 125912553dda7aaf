// One agent's unfinished work reaches the next agent.
import { test } from "node:test";

import { Project } from "./lib/project.mjs";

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
