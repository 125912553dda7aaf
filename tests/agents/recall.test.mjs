// What is said in one agent comes back in another.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import * as shop from "./lib/shop.mjs";

const finding = "Pgbouncer drops idle staging connections after ninety seconds";

for (const agent of ["codex", "gemini", "opencode", "claude"]) {
  describe(`something said in a session of ${agent}`, () => {
    let project;

    before(() => {
      ({ project } = shop.openShop([...new Set([agent, "claude"])]));
      const steps = [{ shell: "echo igloo-$((6 * 7))" }, { say: `${finding}.` }];
      project.play(agent, steps, { prompt: "Look into the walrus outage. <private>orca</private>" });
    });

    test("is indexed without tool output, private text or our own notes", () => {
      const hits = (query) => project.openwolf("recall", query).local.filter((hit) => hit.agent === agent);

      assert.deepEqual(hits("walrus").map(({ role }) => role), ["user"]);
      assert.equal(hits("igloo").length, 1);
      assert.deepEqual(hits("42 orca"), []);
      assert.ok(!hits(shop.status).some(({ text }) => text.includes(shop.status)));
    });

    test("reaches the model on a related prompt in Claude Code", () => {
      const prompt = "Why does pgbouncer keep dropping my staging connection?";
      project.play("claude", [], { prompt }).atStart().hasOnce(finding);
    });

    if (agent === "codex") {
      test("stays away from an unrelated prompt", () => {
        project.play("claude", [], { prompt: "Add a test for the cart." }).anywhere().lacks(finding);
      });
    }
  });
}
