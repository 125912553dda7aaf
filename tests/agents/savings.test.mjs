// What openwolf keeps out of the context, and what the report claims for it.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import { Project } from "./lib/project.mjs";

const AGENTS = ["claude", "codex", "gemini", "opencode"];
const FUNCTIONS = 150;

// Function N lies at the lines 6N + 1 to 6N + 6, and only its body holds `bodyOfN;`.
function source(name) {
  const body = (n) => [1, 2, 3].map((k) => `  order.total += order.fee * ${k} + ${n};`).join("\n");
  return Array.from(
    { length: FUNCTIONS },
    (_, n) => `function ${name}Step${n}(order) {\n${body(n)}\n  return ${name}BodyOf${n};\n}\n`,
  ).join("");
}

const large = { "cart.js": source("cart"), "tax.js": source("tax") };
const reads = {
  whole: { read: "cart.js" },
  slice: { read: "cart.js", offset: 43, limit: 6 },
  other: { read: "tax.js" },
  again: { read: "tax.js" },
};

function open(agent, files) {
  const project = new Project(files);
  project.openwolf("init", "--agent", agent);
  return project;
}

for (const agent of AGENTS) {
  describe(`large reads in ${agent}`, () => {
    let project, sent;

    before(() => {
      project = open(agent, large);
      project.openwolf("config", "set", "anatomy.outline_min_tokens", "5000");
      sent = project.play(agent, Object.values(reads));
    });

    if (agent === "codex") {
      test("are served, and nothing is claimed", () => {
        sent.after(reads.whole).has("cartBodyOf7;").lacks("its outline");
        assert.equal(project.openwolf("report").estimated.avoided, 0);
      });
      return;
    }

    test("give the whole outline, then the slice or the file", () => {
      sent.after(reads.whole).has("43-48 cartStep7", "895-900 cartStep149").lacks("cartBodyOf");
      sent.after(reads.slice).has("cartBodyOf7;").lacks("cartBodyOf8;");
      sent.after(reads.other).lacks("taxBodyOf");
      sent.after(reads.again).has("taxBodyOf0;", "taxBodyOf149;");
    });

    test("save the one file that was not fetched", () => {
      const { avoided, net } = project.openwolf("report").estimated;
      const charactersPerToken = large["cart.js"].length / avoided;
      assert.ok(charactersPerToken > 1.8 && charactersPerToken < 4, `avoided ${avoided}`);
      assert.ok(net > avoided / 2, `net ${net}`);
    });
  });
}
