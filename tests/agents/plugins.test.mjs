// packaging/plugin and packaging/gemini, installed by the real agents.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";

import { Project, setting } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const shared = path.join(setting("OPENWOLF_TEST_PREFIX"), "share/openwolf");
const programs = path.join(setting("AGENT_RIG_DIR"), "node_modules");
const AGENTS = {
  claude: {
    program: `@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`,
    install: [["plugin", "marketplace", "add", shared], ["plugin", "install", "openwolf@openwolf"]],
    hooks: ["plugin/claude-hooks.json", ".claude/settings.json"],
    manifest: "plugin/.claude-plugin/plugin.json",
  },
  codex: {
    program: ".bin/codex",
    install: [["plugin", "marketplace", "add", shared], ["plugin", "add", "openwolf@openwolf"]],
    hooks: ["plugin/codex-hooks.json", ".codex/hooks.json"],
    manifest: "plugin/.codex-plugin/plugin.json",
  },
  gemini: {
    program: ".bin/gemini",
    install: [["extensions", "install", "--consent", path.join(shared, "packaging/gemini")]],
    hooks: ["gemini/hooks/hooks.json", ".gemini/settings.json"],
    manifest: "gemini/gemini-extension.json",
  },
};
const packaged = (name) => JSON.parse(fs.readFileSync(path.join(shared, "packaging", name), "utf8").replaceAll(" --plugin", ""));
const steps = [{ read: shop.tax.path }, { shell: shop.forbiddenCommand }, { shell: "true" }];

function install(project, agent) {
  for (const args of AGENTS[agent].install) {
    const words = [process.getuid() === 0 ? "-n" : "-rn", path.join(programs, AGENTS[agent].program), ...args];
    execFileSync("unshare", words, { cwd: project.home, env: { ...project.env, GEMINI_API_KEY: "dummy" }, input: "y\n", stdio: "pipe" });
  }
}

function assertFiresOnce(project, rules, agent, folder = ".") {
  const here = steps.map((step) => (step.read ? { read: path.relative(folder, step.read) } : step));
  const sent = project.play(agent, here, { folder });

  sent.atStart().hasOnce(shop.status, rules.code.text);
  sent.after(here[0]).has(shop.tax.marker);
  sent.after(here[1]).hasOnce(rules.command.text);
  const { sessions, reads, denials } = project.openwolf("report");
  assert.deepEqual({ sessions, reads, denials }, { sessions: 1, reads: 1, denials: 1 });
  return sent;
}

for (const [agent, { hooks, manifest }] of Object.entries(AGENTS)) {
  describe(`the plugin for ${agent}`, () => {
    let mentionsAlone;
    const mentions = (sent) => sent.atStart().count("openwolf_memory_health");

    test("holds what init would write", () => {
      const project = new Project();
      project.openwolf("init", "--agent", agent, "claude");

      assert.deepEqual(packaged(hooks[0]).hooks, JSON.parse(project.read(hooks[1])).hooks);
      assert.deepEqual(packaged(agent === "gemini" ? manifest : "plugin/server.json").mcpServers, JSON.parse(project.read(".mcp.json")).mcpServers);
      assert.equal(packaged(manifest).version, project.status().version);
    });

    test("wires a project that has no file of the agent's", () => {
      const { project, rules } = shop.openShop(["cursor"]);
      project.openwolf("adapters", "disable", "cursor");
      install(project, agent);
      if (agent !== "claude") project.openwolf("adapters", "disable", "claude");
      const { agents, files } = project.openwolf("init");
      assert.deepEqual({ agents, files }, { agents: [agent], files: [] });

      mentionsAlone = mentions(assertFiresOnce(project, rules, agent));

      const { adapters, problems } = project.status();
      assert.equal(adapters.find(({ name }) => name === agent).wiring, "wired by its plugin");
      assert.deepEqual(problems, []);
      // Codex lists a server's tools only when asked.
      const call = { mcp: "openwolf_find", args: { query: "taxStep7" } };
      if (agent === "codex") project.play(agent, [call]).after(call).has(`${shop.tax.path}:9`);
      else assert.ok(mentionsAlone > 0);
    });

    for (const folder of agent === "claude" ? [".", "src"] : ["."]) {
      test(`fires once beside the project's own wiring, started in ${folder}`, () => {
        const { project, rules } = shop.openShop([agent]);
        install(project, agent);

        assert.equal(mentions(assertFiresOnce(project, rules, agent, folder)), mentionsAlone);
      });
    }
  });
}
