// What the adapters read from the records that the real agents keep.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";

import { adapterOf } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";
import { SUBAGENTS } from "./lib/subagents.mjs";

const { cart, tax } = shop;

let builtAsker;

function installAsker(project) {
  const folder = path.join(project.home, ".openwolf/plugins/asker");
  fs.cpSync(builtAsker ?? path.join(import.meta.dirname, "asking-plugin"), folder, { recursive: true });
  if (builtAsker) return;
  const sdk = path.join(import.meta.dirname, "../../sdk/include");
  execFileSync("c++", ["-std=c++20", "-shared", "-fPIC", "-I", sdk, "-o", "asker.so", "asker.cpp"], { cwd: folder });
  builtAsker = folder;
}

const ask = (project, service, request) => project.openwolf("ask", service, JSON.stringify(request));

function conversation(project, played) {
  const agent = adapterOf(played);
  installAsker(project);
  const { transcripts } = ask(project, `${agent}:transcript.list`, { root: project.root });
  assert.deepEqual(
    transcripts.map(({ session }) => session),
    project.openwolf("report").recent_sessions.map(({ id }) => id),
  );
  const entries = [];
  for (let page = { more: true }; page.more; entries.push(...page.entries)) {
    page = ask(project, `${agent}:transcript.read`, { ...transcripts[0], cursor: page.cursor });
  }
  return entries;
}

const spoken = (entries) => entries.filter(({ text }) => text).map(({ role, text }) => `${role}: ${text}`);

for (const [agent, subagent] of Object.entries(SUBAGENTS)) {
  describe(`the records of ${agent}`, () => {
    const started = Date.now();
    const turns = [
      ["Open the cart.", [{ read: cart.path }, { shell: "echo checked" }, { say: "It is open." }]],
      ["Have the tax looked at.", [...subagent, { say: "It was looked at." }]],
      ["Write it down.", [{ write: "note.txt", content: "Fine.\n" }, { say: "It is written." }]],
    ];
    const booked = [];
    let project;

    before(() => {
      ({ project } = shop.openShop([agent]));
      let replies = 0;
      for (const [prompt, steps] of turns) {
        replies += project.play(agent, steps, { prompt, resume: replies > 0 }).bodies().length;
        booked.push({ replies, lifetime: JSON.parse(project.read(".wolf/token-ledger.json")).lifetime });
      }
    });

    test("each turn's end books every reply so far", () => {
      assert.equal(booked.at(-1).replies, turns.flatMap(([, steps]) => steps).length);
      for (const { replies, lifetime } of booked) {
        assert.equal(lifetime.real_api_calls, replies);
        assert.equal(lifetime.real_output_tokens, 50 * replies);
      }
    });

    test("measured usage is the model's own, with resumes and a subagent", () => {
      const { replies } = booked.at(-1);
      const { measured, sessions } = project.openwolf("report");
      assert.equal(sessions, 1);
      assert.deepEqual(measured, {
        input: 600 * replies,
        cache_read: 400 * replies,
        cache_write: ["gemini", "qwen"].includes(agent) ? null : 0,
        output: 50 * replies,
      });
    });

    test("the session is priced, with its subagent", () => {
      const { worth, estimated } = project.openwolf("report");
      assert.equal(worth.bill, (600 + 400 * 0.1 + 50 * 5) * booked.at(-1).replies);
      assert.equal(worth.priced_sessions, 1);
      assert.ok(worth.added > 2 * estimated.injected, `${worth.added} for ${estimated.injected} tokens`);
    });

    test("the transcript holds what was said and touched, once, and nothing else", () => {
      const entries = conversation(project, agent);
      assert.deepEqual(
        spoken(entries),
        turns.flatMap(([prompt, steps]) => [`user: ${prompt}`, `assistant: ${steps.at(-1).say}`]),
      );
      assert.deepEqual(
        entries.flatMap(({ commands }) => commands),
        [...(agent === "codex" ? [`cat ${cart.path}`] : []), "echo checked"],
      );
      assert.deepEqual(
        entries.flatMap(({ files }) => files).map((file) => path.resolve(project.root, file)),
        [cart.path, "note.txt"].map((file) => path.join(project.root, file)),
      );
      assert.ok(entries.every(({ time }) => time >= started && time <= Date.now()));
    });
  });
}

test("Claude's compaction adds nothing to the records that are read", () => {
  const { project } = shop.openShop(["claude"]);
  project.play("claude", [{ say: "One." }], { prompt: "First." });
  project.play("claude", [], { prompt: "/compact", resume: true });
  project.play("claude", [{ say: "Two." }], { prompt: "Second.", resume: true });

  assert.deepEqual(spoken(conversation(project, "claude")), ["user: First.", "assistant: One.", "user: Second.", "assistant: Two."]);
  assert.equal(project.openwolf("report").replies, 2);
});

for (const [agent, full] of [["gemini", { promptTokens: 900_000 }], ["opencode", { fillsContext: true }]]) {
  test(`the compaction of ${agent} adds nothing to its transcript`, () => {
    const { project } = shop.openShop([agent]);
    project.play(agent, [{ read: cart.path }, { say: "One." }], { prompt: "First." });
    const steps = [{ read: tax.path }, { shell: "echo checked", ...full }, { say: "Two." }];
    project.play(agent, steps, { prompt: "Second.", resume: true }).anywhere().has("Summary.");

    assert.deepEqual(spoken(conversation(project, agent)), ["user: First.", "assistant: One.", "user: Second.", "assistant: Two."]);
  });
}
