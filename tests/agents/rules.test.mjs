// Protected paths, notes for a folder and required commands, the same for every agent.
import assert from "node:assert/strict";
import { before, describe, test } from "node:test";

import { adapterOf, Project } from "./lib/project.mjs";

const AGENTS = ["claude", "codex", "gemini", "opencode", "opencode2"];
// Its plugins cannot make a turn go on.
const NEVER_HELD = ["opencode"];

const generated = "export const version = 1;\n";
const commit = (subject) => `git -c user.name=test -c user.email=test@invalid commit -qam ${subject}`;
const steps = {
  readGenerated: { read: "gen/client.js" },
  editGenerated: { edit: "gen/client.js", old: "version = 1", new: "version = 2" },
  sedGenerated: { shell: "sed -i s/1/3/ gen/client.js" },
  script: { shell: "sh tool.sh" },
  readApi: { read: "api/routes.js" },
  editApi: { edit: "api/routes.js", old: "limit = 1", new: "limit = 2" },
  early: { shell: commit("early") },
  failing: { shell: "sh verify.sh" },
  afterFailure: { shell: commit("failed") },
  mend: { shell: "sed -i s/2/3/ api/routes.js" },
  passing: { shell: "sh verify.sh" },
  afterPass: { shell: commit("passed") },
  changeAgain: { shell: "sed -i s/3/4/ api/routes.js" },
  finish: { say: "All done." },
  finishAgain: { say: "Still done." },
};

for (const agent of AGENTS) {
  describe(`the team's rules in ${agent}`, () => {
    let project, sent;

    before(() => {
      project = new Project({
        "gen/client.js": generated,
        "api/routes.js": "export const limit = 1;\n",
        "src/cart.js": "logger.info(1);\n",
        "tool.sh": "sed -i s/logger.info/console.log/ src/*.js\n",
        "verify.sh": "grep -q 'limit = 3' api/routes.js\n",
      });
      project.git("add", ".");
      project.git("commit", "-qm", "first");
      project.openwolf("init", "--agent", adapterOf(agent));
      project.openwolf("remember", "The client is generated.", "--protect", "gen/**");
      project.openwolf("remember", "Verify the routes.", "--after", "api/**", "--run", "sh verify.sh");
      project.openwolf("remember", "Routes are versioned.", "--in", "api/");
      project.openwolf("remember", "Log through the logger.", "--forbid", "console.log(");
      sent = project.play(agent, Object.values(steps));
    });

    test("leave a protected file unchanged after an edit and after sed -i", () => {
      sent.after(steps.readGenerated).has("version = 1");
      sent.after(steps.editGenerated).has("Changing gen/client.js is forbidden", "The client is generated");
      sent.after(steps.sedGenerated).has("Changing gen/client.js is forbidden");
      assert.equal(project.read("gen/client.js"), generated);
    });

    test("report a pattern that a script added, with that command's result", () => {
      sent.after(steps.script).has("added `console.log(` to src/cart.js", "Log through the logger.");
    });

    test("bring a folder's note by the time that its file is read", () => {
      assert.ok(sent.after(steps.readApi).lines().some((line) => line.includes("Routes are versioned.")));
    });

    test("refuse a commit until the required command has passed", () => {
      sent.after(steps.early).has("`sh verify.sh` must pass");
      sent.after(steps.afterFailure).has("`sh verify.sh` must pass");
      assert.equal(project.git("log", "--format=%s"), "passed\nfirst\n");
    });

    test("say once that the command is still owed when the turn ends", () => {
      const owed = "`sh verify.sh` has not passed since";
      if (NEVER_HELD.includes(agent)) {
        project.play(agent, [], { resume: true }).atStart().hasOnce(owed);
      } else {
        // Claude Code quotes one answer of a hook twice. A second answer would bring another request.
        assert.equal(sent.after(steps.finish).count(owed), agent === "claude" ? 2 : 1);
        assert.equal(sent.bodies().length, Object.keys(steps).length);
      }
    });
  });
}
