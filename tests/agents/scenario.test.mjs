// One working session, the same for every agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";

import * as shop from "./lib/shop.mjs";

const AGENTS = ["claude", "codex", "copilot", "qwen", "gemini", "opencode", "opencode2"];
// Qwen answers a repeated read by itself, and the retry too, so openwolf only adds its hint.
const WITHHOLDS_ITSELF = ["qwen"];

const { cart, tax, refund } = shop;
const steps = {
  // A range without the file's first line, so that its description can only come from the hint.
  peek: { read: tax.path, offset: 20, limit: 3 },
  read: { read: cart.path },
  reread: { read: cart.path },
  retry: { read: cart.path },
  readRuled: { read: refund.path },
  rereadAndMoveOn: { read: refund.path },
  forbiddenEdit: { edit: cart.path, old: `${cart.marker} = 1`, new: `paid = ${shop.forbiddenCode})` },
  allowedEdit: { edit: tax.path, old: `${tax.marker} = 1`, new: `${tax.marker} = 2` },
  forbiddenCommand: { shell: shop.forbiddenCommand },
  allowedCommand: { shell: "touch built.flag" },
  readNotes: { read: ".wolf/cerebrum.md" },
  printNotes: { shell: "cat .wolf/STATUS.md" },
};

for (const agent of AGENTS) {
  describe(`a session in ${agent}`, () => {
    let project, rules, sent;
    const withholdsItself = WITHHOLDS_ITSELF.includes(agent);
    const exists = (name) => fs.existsSync(path.join(project.root, name));

    before(() => {
      ({ project, rules } = shop.openShop([agent]));
      sent = project.play(agent, Object.values(steps));
    });

    test("starts with the status and the rules", () => {
      sent.atStart().hasOnce(shop.status, rules.code.text);
    });

    test("gets a file's description with its first read", () => {
      sent.after(steps.peek).hasOnce(tax.description).lacks(tax.marker);
    });

    test("is told of a re-read, and has the retry served", () => {
      sent.after(steps.read).has(cart.marker);
      sent.after(steps.reread).hasOnce("[openwolf] ").lacks(cart.marker);
      if (!withholdsItself) sent.after(steps.retry).has(cart.marker);
    });

    test("gets a prose rule with the file that it names", () => {
      sent.after(steps.read).lacks(rules.prose.text);
      sent.after(steps.readRuled).hasOnce(rules.prose.text).has(refund.marker);
    });

    test("is denied a forbidden edit, and no other", () => {
      sent.after(steps.forbiddenEdit).has(rules.code.text, rules.code.id);
      assert.equal(project.read(cart.path), cart.content);
      assert.ok(project.read(tax.path).includes(steps.allowedEdit.new));
    });

    test("is denied a forbidden command, and no other", () => {
      sent.after(steps.forbiddenCommand).has(rules.command.text, rules.command.id);
      assert.ok(!exists("deployed.flag"));
      assert.ok(exists("built.flag"));
    });

    test("sees nothing private", () => {
      sent.after(steps.readNotes).has(rules.code.text);
      sent.after(steps.printNotes).has(shop.status);
      sent.anywhere().lacks(...Object.values(shop.secrets));
    });

    test("is reported as it happened", () => {
      const { sessions, reads, writes, estimated } = project.openwolf("report");
      // The second write is that of the allowed command.
      assert.deepEqual({ sessions, reads, writes }, { sessions: 1, reads: withholdsItself ? 8 : 6, writes: 2 });
      assert.ok(estimated.injected > 0);
      assert.equal(estimated.net, estimated.avoided - estimated.injected);
      if (withholdsItself) return assert.equal(project.openwolf("report").withheld_reads, 0);

      // Only the re-read that was not retried saved anything; the other file is four times larger.
      sent.after(steps.rereadAndMoveOn).lacks(refund.marker);
      const charactersPerToken = refund.content.length / estimated.avoided;
      assert.ok(charactersPerToken > 2 && charactersPerToken < 6, `avoided ${estimated.avoided}`);
    });
  });
}
