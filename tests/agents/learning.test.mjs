// `openwolf run`, and what is learned through the real headless Claude Code.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { before, describe, test } from "node:test";

import { binary, Project } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const preference = "Always spell colours the British way.";
const skill = { name: "walrus-release", description: "When shipping the walrus", body: "Tag it, then publish." };
const lessons = JSON.stringify({ preferences: [{ quote: preference }], rules: [], skills: [skill] });
const learnLog = (project) => fs.readFileSync(path.join(project.home, ".openwolf/learn.log"), "utf8");

describe("a preference stated in one run", () => {
  let project;
  let first;

  before(() => {
    project = new Project({ "one/a.txt": "a\n", "two/b.txt": "b\n" }, { onPath: false });
    const options = { throughRun: true, folder: "one", aside: { say: lessons } };
    first = project.play("claude", [{ say: "Understood." }], { ...options, prompt: `${preference} <private>orca</private>` });
  });

  test("is learned by the cheap model with no tools, no private text and none of our notes", () => {
    const asked = first.asides().filter((body) => JSON.stringify(body.system ?? "").includes("past conversation"));

    assert.equal(asked.length, 1, learnLog(project));
    assert.deepEqual(asked[0].tools ?? [], []);
    assert.match(asked[0].model, /haiku/);
    assert.ok(JSON.stringify(asked[0]).includes(preference));
    assert.doesNotMatch(JSON.stringify(asked[0]), /orca|\[openwolf\]/);
    assert.equal(project.git("status", "--porcelain", "-uall", "--ignored"), "?? one/a.txt\n?? two/b.txt\n");
  });

  test("is in the first request of a session in another project, with the skill until it is archived", () => {
    project.openwolf("init", "--agent", "claude");

    project.play("claude", []).atStart().hasOnce(preference).has(skill.description, "Tell the user");
    project.openwolf("skills", "archive", skill.name);
    project.play("claude", []).atStart().hasOnce(preference).lacks(skill.description);
  });
});

test("an answer that Claude Code reports as cut off is not used", () => {
  const project = new Project({}, { onPath: false });

  project.play("claude", [], { throughRun: true, prompt: preference, aside: { say: lessons, stopReason: "max_tokens" } });

  assert.match(learnLog(project), /Stopped/);
  assert.deepEqual(project.openwolf("memory").preferences, []);
});

for (const agent of ["claude", "opencode", "opencode2"]) {
  test(`run attaches hooks and tools to ${agent} in any folder, and nothing twice in a wired one`, () => {
    const project = new Project({}, { onPath: false });
    project.openwolf("config", "set", "--global", "learn.after_run", "false");
    const remember = { mcp: "openwolf_remember", server: "openwolf", args: { text: "Zebras come first", section: "do-not-repeat" } };

    project.play(agent, [remember], { throughRun: true }).after(remember).has("Remembered c-");
    project.play(agent, [], { throughRun: true }).atStart().hasOnce("Zebras come first");

    const { project: wired } = shop.openShop([agent]);
    wired.openwolf("config", "set", "--global", "learn.after_run", "false");
    wired.play(agent, [], { throughRun: true }).atStart().hasOnce(shop.status);
  });
}

test("with default settings, no hook of a session opens a connection, starts another program or leaves one running [fault36]", () => {
  const { project } = shop.openShop(["claude"]);
  const traces = fs.mkdtempSync(path.join(project.home, "traces"));
  project.replaceHooks(`exec strace -ff -qq -o '${traces}/process' -e trace=%network,%process '${binary}' "$@"`);
  const steps = [{ read: shop.tax.path }, { write: "new.js", content: "export {};\n" }, { shell: "false" }];

  project.play("claude", steps).atStart().hasOnce(shop.status);

  const lines = fs.readdirSync(traces).flatMap((file) => fs.readFileSync(path.join(traces, file), "utf8").match(/^\w+\(.*/gm) ?? []);
  const callsOf = (name) => lines.filter((line) => line.startsWith(`${name}(`));
  assert.ok(callsOf("execve").length >= 9);
  assert.deepEqual(callsOf("execve").filter((line) => !line.includes(binary)), []);
  assert.equal(callsOf("exit_group").length, callsOf("execve").length);
  assert.deepEqual(lines.filter((line) => !/^(execve|exit_group|clone3?|vfork)\(/.test(line)), []);
  assert.equal(callsOf("execve").filter((line) => line.includes("--later")).length, 2);
});
