// What is meant for the user reaches the user, and no request.
import assert from "node:assert/strict";
import { test } from "node:test";

import { binary } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

for (const agent of ["claude", "codex", "gemini", "opencode"]) {
  test(`with a broken config, ${agent}'s model hears of the rules and not of the fault`, () => {
    const { project } = shop.openShop([agent]);
    const rule = "Walruses are fed by the hatch alone";
    project.openwolf("remember", rule, "--forbid", "feedByHand(");
    project.write(".wolf/config.toml", "[digest]\nbudget_tokens = 2,000\n");
    project.replaceHooks(`'${binary}' "$@" | tee -a "$HOME/answers"`);
    const write = { write: "feed.js", content: "feedByHand(1)\n" };

    const sent = project.play(agent, [write]);

    sent.after(write).has(rule);
    sent.anywhere().lacks("not valid TOML");
    assert.equal(project.read("../home/answers").split("not valid TOML").length - 1, 1);
  });
}
