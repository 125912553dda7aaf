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
      project.openwolf("modules", "disable", "handoff"); // It would bring the last answer too.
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

// Agents differ in what a compaction keeps, so each fact must come either with the context or by recall.
for (const [agent, full] of [
  ["claude", {}],
  ["codex", { promptTokens: 900_000 }],
  ["gemini", { promptTokens: 900_000 }],
  ["opencode", { fillsContext: true }],
  ["opencode2", { fillsContext: true }],
]) {
  test(`after a compaction ${agent} has each fact that is asked for, once`, () => {
    const { project } = shop.openShop([agent]);
    project.openwolf("modules", "disable", "handoff");
    const early = "The narwhal importer writes to bucket fjord";
    const late = "The beluga scheduler wakes at midnight";
    project.play(agent, [{ read: shop.tax.path }, { say: `${finding}.` }], { prompt: `${early}.` });
    project.play(agent, [{ shell: "echo checked", ...full }], { prompt: `${late}.`, resume: true });
    if (agent === "claude") project.play(agent, [], { prompt: "/compact", resume: true });

    const prompt = "When does pgbouncer drop idle staging connections? Which bucket does the narwhal importer write to? When does the beluga scheduler wake?";
    const sent = project.play(agent, [], { prompt, resume: true }).atStart();

    sent.has("Earlier in this conversation").hasOnce(finding).hasOnce(early).hasOnce(late);
  });
}
