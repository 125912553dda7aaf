// Claude Code and Gemini CLI for Windows, under Wine 10, against the scripted model.
// scripts/test --wine-agents gives this its own mounts, processes and network.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";

import { setting } from "../agents/lib/project.mjs";
import { Recording } from "../agents/lib/recording.mjs";
import * as shop from "../agents/lib/shop.mjs";

const rig = setting("WINE_RIG_DIR");
const agentsDir = setting("AGENT_RIG_DIR");
const prefix = setting("OPENWOLF_TEST_PREFIX");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "wine-agents-"));
const windows = (file) => `Z:${file.replaceAll("/", "\\")}`;
const node = windows(`${rig}/programs/node.exe`);
const openwolf = windows(`${prefix}/bin/openwolf.exe`);

async function inRoot(program, ...args) {
  const env = { PATH: "/usr/bin:/usr/sbin", LANG: "C.UTF-8", HOME: scratch, WINEPREFIX: `${scratch}/prefix`, WINEDEBUG: "-all", WINEDLLOVERRIDES: "winebrowser.exe=" };
  // Else it offers to download Mono and Gecko. PowerShell needs mscoree later.
  if (args.includes("-i")) env.WINEDLLOVERRIDES = "mscoree,mshtml=";
  const log = fs.openSync(`${scratch}/wine.log`, "a");
  await once(spawn("chroot", [`${rig}/root`, `/usr/lib/wine/${program}`, ...args], { env, stdio: ["ignore", log, log] }), "exit");
}

before(async () => {
  const mounts = ["/dev", "/proc", scratch, prefix, agentsDir, `${rig}/programs`, setting("CLAUDE_FOR_WINDOWS"), import.meta.dirname];
  for (const folder of mounts) execFileSync("mount", ["--mkdir", "--rbind", folder, `${rig}/root${folder}`]);
  execFileSync("ip", ["link", "set", "lo", "up"]);
  await inRoot("wine64", "wineboot", "-i");
  await inRoot("wineserver64", "-k");
  await inRoot("wineserver64", "-w");
  await inRoot("wineserver64", "-p");
  await inRoot("wine64", "wineboot");
});
after(async () => {
  await inRoot("wineserver64", "-k");
  fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

class WindowsProject {
  constructor(name) {
    this.root = `${scratch}/${name}/my café`;
    this.home = `${scratch}/${name}/home`;
    fs.mkdirSync(`${this.root}/src`, { recursive: true });
    fs.mkdirSync(this.home);
    execFileSync("git", ["init", "--quiet", this.root]);
    for (const file of [shop.cart, shop.tax]) fs.writeFileSync(`${this.root}/${file.path}`, file.content);
  }

  async run(command, args, variables = {}) {
    const folders = [`${prefix}/bin`, `${rig}/programs`, `${rig}/programs/powershell`].map(windows);
    const env = { USERPROFILE: windows(this.home), PATH: [...folders, "C:\\windows\\system32"].join(";"), ...variables };
    const [job, result] = [`${this.home}/../job.json`, `${this.home}/../result.json`];
    fs.rmSync(result, { force: true });
    fs.writeFileSync(job, JSON.stringify({ command, args, cwd: windows(this.root), env, result: windows(result) }));
    await inRoot("wine64", node, windows(`${import.meta.dirname}/launch.cjs`), windows(job));
    const { status, output } = JSON.parse(fs.readFileSync(result, "utf8"));
    assert.equal(status, 0, output);
    return output;
  }

  async play(agent, steps) {
    const driver = await import(`../agents/rig/drivers/${agent}.mjs`);
    const requests = [];
    let played = 0;
    const server = http.createServer(async (request, response) => {
      const body = JSON.parse((await text(request)) || "{}");
      let step = null;
      const reply = driver.answer({ url: request.url, body, project: this.root, agentsDir }, () => steps[(step = played++)] ?? { say: "Done." });
      requests.push({ step, url: request.url, body });
      response.writeHead(reply.status ?? 200, reply.headers ?? { "content-type": "application/json" }).end(reply.body);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    try {
      const { args, env } = driver.launch({ port: server.address().port, home: this.home, project: windows(this.root), agentsDir, prompt: "Do the task." });
      if (agent === "gemini") await this.run(node, [windows(args[0]), ...args.slice(1)], env);
      else await this.run(windows(`${setting("CLAUDE_FOR_WINDOWS")}/claude.exe`), [...args, "PowerShell"], env);
    } finally {
      server.close();
    }
    return new Recording(steps, requests);
  }
}

function stepsFor(agent, root) {
  const { cart } = shop;
  const file_path = windows(`${root}/${cart.path}`);
  const [old_string, new_string] = [`${cart.marker} = 1`, `paid = ${shop.forbiddenCode})`];
  const command = "Set-Location src; if ($true) { & 'New-Item' -Path deployed.flag }";
  const isClaude = agent === "claude";
  const read = () => (isClaude ? { tool: "Read", input: { file_path } } : { read: file_path });
  return {
    read: read(),
    reread: read(),
    edit: isClaude ? { tool: "Edit", input: { file_path, old_string, new_string } } : { edit: file_path, old: old_string, new: new_string },
    command: isClaude ? { tool: "PowerShell", input: { command } } : { shell: command },
    mcp: { mcp: "openwolf_find", server: "openwolf", args: { query: "taxStep7" } },
  };
}

for (const agent of ["claude", "gemini"]) {
  describe(`a session in ${agent} for Windows`, () => {
    let project, steps, sent;

    before(async () => {
      project = new WindowsProject(agent);
      await project.run(openwolf, ["init", "--agent", agent]);
      await project.run(openwolf, ["remember", "It bills twice", "--forbid", shop.forbiddenCode]);
      await project.run(openwolf, ["remember", "Only the pipeline makes flags", "--forbid-command", "New-Item"]);
      fs.writeFileSync(`${project.root}/.wolf/STATUS.md`, `# Status\n\n${shop.status}\n`);
      steps = stepsFor(agent, project.root);
      sent = await project.play(agent, Object.values(steps));
    });

    test("starts with the digest", () => {
      sent.atStart().hasOnce(shop.status);
    });

    test("has a repeated read withheld", () => {
      sent.after(steps.read).has(shop.cart.marker);
      sent.after(steps.reread).hasOnce("[openwolf] ").lacks(shop.cart.marker);
    });

    test("is denied an edit", () => {
      sent.after(steps.edit).has("It bills twice");
      assert.equal(fs.readFileSync(`${project.root}/${shop.cart.path}`, "utf8"), shop.cart.content);
    });

    test("is denied a PowerShell command", () => {
      sent.after(steps.command).has("Only the pipeline makes flags");
      assert.ok(!fs.existsSync(`${project.root}/src/deployed.flag`));
    });

    test("calls a tool of the MCP server", () => {
      sent.after(steps.mcp).has(`${shop.tax.path}:9`);
    });
  });
}

test("a module in JavaScript passes its check", async () => {
  const project = new WindowsProject("script");
  await project.run(openwolf, ["plugins", "new", "module", "mine", "--lang", "js"]);

  assert.match(await project.run(openwolf, ["plugins", "check", "mine"]), /mine passes/);
});
