// What depends on how Codex finds, trusts and calls its hooks.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";
import { test } from "node:test";

import * as shop from "./lib/shop.mjs";
import * as wiring from "./lib/wiring.mjs";

const { cart, tax, refund } = shop;
const patch = (...lines) => ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");

// Codex's own account of the hooks that it has found.
async function listHooks({ root, env }) {
  const codex = path.join(process.env.AGENT_RIG_DIR, "node_modules/@openai/codex/bin/codex.js");
  const options = { cwd: root, env, stdio: ["pipe", "pipe", "ignore"], timeout: 60_000 };
  const server = spawn("unshare", ["-rn", process.execPath, codex, "app-server"], options);
  const requests = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [root] } },
  ];
  server.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  for await (const line of readline.createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    server.stdin.end();
    return result.data[0];
  }
  assert.fail("Codex did not list its hooks");
}

test("Codex works with the binary removed", () => wiring.worksWithoutTheBinary("codex"));
test("Codex fires once with both wirings", () => wiring.firesOnceWithBothWirings("codex"));
test("Codex fires in a subfolder", () => wiring.firesInSubfolder("codex", { global: false }));

test("status is content once the hooks are approved as Codex records it", async () => {
  const { project } = shop.openShop(["codex"]);
  const config = path.join(project.home, ".codex/config.toml");
  fs.mkdirSync(path.dirname(config));
  fs.writeFileSync(config, `[projects."${project.root}"]\ntrust_level = "trusted"\n`);
  const { hooks, warnings, errors } = await listHooks(project);
  assert.deepEqual([hooks.length, warnings, errors], [8, [], []]);
  assert.match(JSON.stringify(project.status().problems), /not approved/);

  for (const { key, currentHash } of hooks) {
    fs.appendFileSync(config, `[hooks.state."${key}"]\ntrusted_hash = "${currentHash}"\n`);
  }

  assert.deepEqual(project.status().problems, []);
});

test("patches count once a file, sent directly or through the shell", () => {
  const { project, rules } = shop.openShop(["codex"]);
  const viaShell = (line) => ({ shell: `cd src && apply_patch <<'E'\n${patch("*** Add File: new.js", line)}\nE` });
  const forbidden = viaShell(`+${shop.forbiddenCode})`);
  const move = [`*** Update File: ${tax.path}`, "*** Move to: src/vat.js", "@@", `-/** ${tax.description}. */`, "+/** VAT. */"];
  const input = patch("*** Add File: a.md", "+# A", ...move, `*** Delete File: ${refund.path}`);

  const sent = project.play("codex", [forbidden, viaShell("+// New."), { tool: "apply_patch", input }]);

  sent.after(forbidden).has(rules.code.id);
  assert.equal(project.openwolf("report").writes, 4);
  assert.match(project.read(".wolf/memory.md"), /src\/new\.js/);
  assert.match(project.read(".wolf/anatomy.md"), /vat\.js/);
  assert.doesNotMatch(project.read(".wolf/anatomy.md"), /tax\.js|refund\.js/);
});

test("a read counts for the folder that it ran in", () => {
  const { project } = shop.openShop(["codex"]);
  const elsewhere = { tool: "exec_command", input: { cmd: "cat cart.js", workdir: "src" } };

  project.play("codex", [elsewhere, { read: cart.path }]);

  assert.equal(project.openwolf("report").withheld_reads, 1);
});

test("commands work in Codex's sandbox, where .git is read-only", () => {
  const { project } = shop.openShop(["codex"]);
  const matches = Array.from({ length: 900 }, (_, line) => `src/cart.js:${line + 1}:total += fee(${line});`);
  const cut = project.hook("claude", {
    hook_event_name: "PostToolUse",
    session_id: "earlier",
    cwd: project.root,
    tool_name: "Bash",
    tool_input: { command: "grep -rn total src" },
    tool_response: { stdout: matches.join("\n"), stderr: "" },
  });
  const [, id] = cut.match(/openwolf output (\w+)/);
  project.play("codex", [{ say: "There are nine walruses." }], { prompt: "Count the walruses." });
  project.write(".wolf/cerebrum.md", `${project.read(".wolf/cerebrum.md")}\n## Mistakes\n\n- Never round twice.\n`);
  const answers = {
    "touch .git/probe": "Read-only file system",
    "openwolf remember 'Yaks are billed monthly'": "Remembered",
    "openwolf bug log 'Error: no otters' --fix 'Add some'": "Logged",
    "openwolf recall walruses": "There are nine",
    "openwolf handoff show": "Goal: Count the walruses",
    "openwolf find cartStep7": `${cart.path}:`,
    [`openwolf output ${id} | tail -n 5`]: "fee(899)",
    "openwolf report": "3 sessions",
    "openwolf status": "(read-only here)",
    "openwolf distill": "To undo",
    "openwolf sessions forget $(openwolf sessions list | tail -n 1 | cut -d ' ' -f 1)": "outside the agent's sandbox",
  };
  // Codex's login shell resets PATH.
  const steps = Object.keys(answers).map((shell) => ({ shell }));
  fs.writeFileSync(path.join(project.home, ".profile"), 'PATH="$HOME/.openwolf/bin:$PATH"\n');

  const sent = project.play("codex", steps, { sandbox: "workspace-write" });

  for (const step of steps) sent.after(step).has(answers[step.shell]).lacks("not searched", "nothing is recorded");
  assert.match(project.read(".wolf/cerebrum.md"), /Yaks are billed monthly/);
  assert.equal(fs.readdirSync(path.join(project.root, ".git/openwolf/top/backups")).length, 1);
  assert.equal(project.openwolf("sessions", "list").sessions.length, 2);
});

test("in a sandbox below the root, searches are cut, rules hold and notes are explained", () => {
  const { project, rules } = shop.openShop(["codex"]);
  project.write("AGENTS.md", `${"Keep it short.\n".repeat(2300)}${project.read("AGENTS.md")}`);
  project.openwolf("adapters", "enable", "codex");
  project.write("../home/.profile", 'PATH="$HOME/.openwolf/bin:$PATH"\n');
  project.write("../home/.codex/rules/default.rules", 'prefix_rule(pattern=["grep", "-c"], decision="forbidden", justification="Count by hand")\n');
  // The scratch project lies in /tmp, to which the sandbox would let commands write.
  project.write("../home/.codex/config.toml", "[sandbox_workspace_write]\nexclude_slash_tmp = true\n");
  project.env.TMPDIR = fs.mkdtempSync(path.join(project.home, "tmp-"));
  const script = (input) => ({ tool: "exec", input });
  const steps = {
    search: { shell: `grep -n order.fee cart.js tax.js` },
    ruledByUser: { shell: "grep -c order.fee cart.js" },
    counted: script('const r = await tools.exec_command({cmd: "grep -n order cart.js"}); text(`${r.output.trim().split("\\n").length} matches`);'),
    outside: { tool: "exec_command", input: { cmd: shop.forbiddenCommand, workdir: project.home } },
    typed: { tool: "exec_command", input: { cmd: "bash", tty: true } },
    remember: { shell: "openwolf remember 'Yaks are billed monthly'" },
    throughServer: { mcp: "openwolf_remember", args: { text: "Yaks are billed monthly" } },
  };

  const sent = project.play("codex", Object.values(steps), { sandbox: "workspace-write", folder: "src" });

  sent.atStart().has("openwolf:end");
  sent.after(steps.search).has("Cut from 300 lines");
  sent.after(steps.ruledByUser).has("Count by hand");
  sent.after(steps.counted).has("240 matches");
  sent.after(steps.outside).has(rules.command.id);
  sent.after(steps.typed).has("open shell");
  sent.after(steps.remember).has("sandbox", "MCP").lacks("check its permissions");
  assert.match(project.read(".wolf/cerebrum.md"), /Yaks are billed monthly/);
  const [, id] = JSON.stringify(sent.bodies().at(-1)).match(/Cut from 300 lines.*?openwolf output (\w+)/);
  assert.equal(project.openwolf("output", id).total_lines, 300);
  assert.doesNotMatch(JSON.stringify(project.status()), /does not know|answered a prompt|codex: its/);
});
