// Several agents in one project.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import * as shop from "./lib/shop.mjs";

const { cart, tax, refund } = shop;
const OTHERS = ["codex", "gemini", "opencode"];

describe("a rule remembered in Claude Code", () => {
  const rule = { text: "Floats lose cents", code: "parseFloat(" };
  let project;

  before(() => {
    ({ project } = shop.openShop(["claude", ...OTHERS]));
    const remember = { shell: `openwolf remember '${rule.text}' --forbid '${rule.code}'` };
    project.play("claude", [remember]).atStart().lacks(rule.text);
  });

  for (const agent of OTHERS) {
    test(`is enforced in the next session of ${agent}`, () => {
      const line = `export const ${tax.marker} = 1;`;
      const edit = { edit: tax.path, old: line, new: `export const rate = ${rule.code}"1");` };

      const sent = project.play(agent, [edit]);

      sent.atStart().has(rule.text);
      sent.after(edit).has(rule.text);
      assert.equal(project.read(tax.path), tax.content);
    });
  }
});

// Each agent waits here for the other, so the sessions overlap whichever starts faster.
function meet(point, self, other) {
  const [own, others] = [self, other].map((agent) => `${agent}.${point}.met`);
  const wait = `for n in $(seq 500); do [ -e ${others} ] && break; sleep 0.2; done`;
  return { shell: `touch ${own}; ${wait}; cat ${others} && echo met-$((${point}))` };
}

test("two agents at once keep their sessions apart", async () => {
  const { project } = shop.openShop(["claude", "opencode"]);
  project.write(".gitignore", "*.met\n");
  const script = (self, other, own, others) => ({
    read: { read: own.path },
    write: { write: `src/by-${self}.js`, content: "export {};\n" },
    meeting: meet(1, self, other),
    readOthers: { read: others.path },
    reread: { read: own.path },
    parting: meet(2, self, other),
  });
  const scripts = {
    claude: script("claude", "opencode", cart, refund),
    opencode: script("opencode", "claude", refund, cart),
  };

  const [claude, opencode] = await Promise.all(
    Object.entries(scripts).map(([agent, steps]) => project.start(agent, Object.values(steps))),
  );

  for (const [sent, steps, own, others] of [
    [claude, scripts.claude, cart, refund],
    [opencode, scripts.opencode, refund, cart],
  ]) {
    sent.atStart().hasOnce(shop.status);
    sent.after(steps.meeting).has("met-1");
    sent.after(steps.readOthers).has(others.marker);
    sent.after(steps.reread).lacks(own.marker);
    sent.after(steps.parting).has("met-2");
  }
  const { sessions } = JSON.parse(project.read(".wolf/token-ledger.json"));
  const written = sessions.map(({ agent, writes }) => [agent, writes.map(({ file }) => file)]);
  assert.deepEqual(written.sort(), Object.keys(scripts).map((agent) => [agent, [`src/by-${agent}.js`]]));
});
