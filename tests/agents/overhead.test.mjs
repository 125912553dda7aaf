// What the ledger says that a context costs, beside a tokenizer's count of what the agent sent.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";

import { adapterOf, Project, setting } from "./lib/project.mjs";

const { countTokens } = createRequire(path.join(setting("AGENT_RIG_DIR"), "package.json"))("gpt-tokenizer");

// A model sees tools as JSON, and everything else as plain text.
function textOf(value, key) {
  if (key === "tools") return JSON.stringify(value);
  if (typeof value !== "object" || value === null) return typeof value === "string" ? value : "";
  return Object.entries(value).map(([name, member]) => textOf(member, name)).join("\n");
}

function firstRequest(project, agent) {
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Save");
  return countTokens(textOf(project.play(agent, []).bodies()[0]), { disallowedSpecial: new Set() });
}

for (const agent of ["claude", "codex", "gemini", "opencode", "opencode2"]) {
  test(`the ledger knows what ${agent} is sent at the start`, (context) => {
    const [bare, wired] = [1, 2].map(() => new Project({ "main.js": "export {};\n" }));
    wired.openwolf("init", "--agent", adapterOf(agent));

    const counted = firstRequest(wired, agent) - firstRequest(bare, agent);

    const { injected } = wired.openwolf("report").estimated;
    const both = `${injected} booked, ${counted} counted`;
    context.diagnostic(both);
    assert.ok(Math.abs(injected - counted) <= Math.max(0.15 * counted, 150), both);
  });
}
