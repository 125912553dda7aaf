// What openwolf keeps out of the context, and what the report claims for it.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import { adapterOf, Project } from "./lib/project.mjs";

const AGENTS = ["claude", "codex", "gemini", "opencode", "opencode2"];
const FUNCTIONS = 220;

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
  project.openwolf("init", "--agent", adapterOf(agent));
  return project;
}

for (const agent of AGENTS) {
  describe(`large reads in ${agent}`, () => {
    let project, sent;

    before(() => {
      project = open(agent, large);
      sent = project.play(agent, Object.values(reads));
    });

    test("give the whole outline, then the slice or the file", () => {
      sent.after(reads.whole).has("43-48 cartStep7", "1315-1320 cartStep219").lacks("cartBodyOf");
      sent.after(reads.slice).has("cartBodyOf7;").lacks("cartBodyOf8;");
      sent.after(reads.other).lacks("taxBodyOf");
      sent.after(reads.again).has("taxBodyOf0;", "taxBodyOf219;");
    });

    test("save the one file that was not fetched", () => {
      const { avoided, net } = project.openwolf("report").estimated;
      const charactersPerToken = large["cart.js"].length / avoided;
      assert.ok(charactersPerToken > 1.8 && charactersPerToken < 4, `avoided ${avoided}`);
      assert.ok(net > avoided / 2, `net ${net}`);
    });
  });
}

for (const agent of AGENTS.filter((each) => each !== "codex")) {
  test(`the read after a failed edit is served in ${agent}`, () => {
    const project = open(agent, { ...large, "fee.js": source("fee").slice(0, 5000) });
    const failing = (file) => ({ edit: file, old: "no such text", new: "other text" });
    const [again, first] = [{ read: "fee.js" }, { read: "cart.js" }];
    const sent = project.play(agent, [{ read: "fee.js" }, failing("fee.js"), again, failing("cart.js"), first]);

    sent.after(again).has("feeBodyOf7;").lacks("unchanged since you read");
    sent.after(first).has("cartBodyOf7;").lacks("its outline");
  });
}

const entry = (n) =>
  n === 200 ? "ERROR the ledger is locked" : `served entry${n}; to ${String.fromCharCode(97 + (n % 26))} in ${n} ms`;
const floods = { ...large, "app.log": Array.from({ length: 500 }, (_, n) => `${entry(n)}\n`).join("") };
const commands = {
  search: { shell: "grep -n -m 200 'order.fee' cart.js tax.js" },
  log: { shell: "cat app.log" },
  build: { shell: "node -e 'for (let n = 0; n < 900; n++) console.log(`built unit${n};`)'" },
};

for (const agent of AGENTS) {
  describe(`long output in ${agent}`, () => {
    let project, sent;

    before(() => {
      project = open(agent, floods);
      sent = project.play(agent, Object.values(commands));
    });

    test("is cut, and a build's is not", () => {
      sent.after(commands.search).has("Cut from 400 lines", "tax.js (200)").lacks("* 2 + 40;");
      sent.after(commands.log).has(entry(200), "entry0;", "entry499;").lacks("entry250;");
      sent.after(commands.build).has("unit450;");
      assert.ok(project.openwolf("report").estimated.avoided > 0);
    });

    test("can be fetched back, which takes the saving away", () => {
      const [, id] = JSON.stringify(sent.bodies().at(-1)).match(/Cut from 500 lines.*?openwolf output (\w+)/);
      const avoided = () => project.openwolf("report").estimated.avoided;
      const saved = avoided();
      const fetch = { shell: `~/.openwolf/bin/openwolf output ${id}` };
      project.play(agent, [fetch], { resume: true }).after(fetch).has("entry250;");
      assert.ok(avoided() < saved - 2000, `${avoided()} of ${saved}`);
    });
  });
}
