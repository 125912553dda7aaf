// Each agent compacts at the user's limit, and the work survives that.
import assert from "node:assert/strict";
import { test } from "node:test";

import { binary } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const goal = "Move the refunds of the shop to whole cents.";
const fact = "The staging gateway only accepts the merchant code quetzal7741.";

/** Whether the request after `step` still holds what the first turn read. */
const keepsFirstTurn = (sent, step) => sent.after(step).lines().some((line) => line.includes(shop.tax.marker));

for (const agent of ["claude", "codex", "gemini", "opencode", "opencode2"]) {
  test(`${agent} compacts at the limit and not without it, and the work is carried over`, () => {
    const { project, rules } = shop.openShop([agent]);
    project.openwolf("config", "set", "context.notice_multiple", "2");
    project.replaceHooks(`[ "$1" = hook ] || exec '${binary}' "$@"\n'${binary}' "$@" | tee -a "$HOME/answers"`);
    const large = { write: "src/cents.js", content: "export const cents = 100;\n", promptTokens: 160_000 };
    const opening = [{ read: shop.tax.path }, large, { say: fact, promptTokens: 110_000 }];

    const first = project.play(agent, opening, { prompt: goal });

    assert.ok(keepsFirstTurn(first, large), "it compacted without a limit");
    // OpenCode 2 lets our plugin show the user nothing.
    assert.equal(project.read("../home/answers").split("The context has grown to 110,000").length - 1, agent === "opencode2" ? 0 : 1);

    project.openwolf("context", "--limit", "140000");
    const below = { shell: "echo below", promptTokens: 130_000 };
    const above = { shell: "echo above", promptTokens: 145_000 };
    const search = { shell: `'${binary}' recall staging gateway merchant` };

    const second = project.play(agent, [below, above, search], { prompt: "Go on.", resume: true });

    assert.ok(keepsFirstTurn(second, below), "it compacted below the limit");
    assert.ok(!keepsFirstTurn(second, above), "it did not compact at the limit");
    const compacted = second.after(above).lines().join("\n");
    for (const part of [`Goal: ${goal}`, "src/cents.js", rules.code.text]) assert.ok(compacted.includes(part), part);
    second.after(search).has("quetzal7741").lacks(`Goal: ${goal}`);
    for (const sent of [first, second]) sent.anywhere().lacks("The context has grown");
  });
}
