// A scratch git project with a HOME of its own. Nothing that runs in it sees the caller's
// environment, and an agent reaches no network but the scripted model's loopback.
import assert from "node:assert/strict";
import { execFile, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { Recording } from "./recording.mjs";

export function setting(name) {
  assert.ok(process.env[name], `${name} is not set; run these tests with scripts/test --agents`);
  return path.resolve(process.env[name]);
}

export const binary = path.join(setting("OPENWOLF_TEST_PREFIX"), "bin/openwolf");
const agentsDir = setting("AGENT_RIG_DIR");
const player = path.join(import.meta.dirname, "../rig/play.mjs");

/** One adapter serves both versions of OpenCode. */
export const adapterOf = (agent) => (agent === "opencode2" ? "opencode" : agent);

const scratchFolders = [];
process.on("exit", () => {
  for (const folder of scratchFolders) {
    if (process.env.OPENWOLF_TEST_KEEP) console.log(`kept ${folder}`);
    else fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
});

export class Project {
  #scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "agent-test-")));
  #runs = 0;

  root = path.join(this.#scratch, "my shop");
  home = path.join(this.#scratch, "home");
  env = { HOME: this.home, LANG: "C.UTF-8", TERM: "dumb" };

  /** With `onPath` false, the installed openwolf is on no PATH that the agent sees. */
  constructor(files = {}, { onPath = true } = {}) {
    scratchFolders.push(this.#scratch);
    // Node's own folder may hold other programs, such as a developer's agent or openwolf.
    const tools = path.join(this.#scratch, "bin");
    for (const folder of [this.root, this.home, tools]) fs.mkdirSync(folder);
    fs.symlinkSync(process.execPath, path.join(tools, "node"));
    this.env.PATH = [...(onPath ? [path.dirname(binary)] : []), tools, "/usr/bin:/bin"].join(":");
    this.git("init", "--quiet");
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  /** For what hooks have handed on to a process of its own. */
  #waitForLaterWork() {
    const folder = path.join(this.home, ".openwolf/later");
    for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) spawnSync("flock", [path.join(folder, name), "true"]);
  }

  read(name) {
    this.#waitForLaterWork();
    return fs.readFileSync(path.join(this.root, name), "utf8");
  }

  write(name, content) {
    const file = path.join(this.root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }

  /** Has hooks run this shell script in place of openwolf. The MCP server stays the real one. */
  replaceHooks(script) {
    const link = path.join(this.home, ".openwolf/bin/openwolf");
    const server = `[ "$1" = mcp ] && exec '${binary}' "$@"`;
    fs.rmSync(link);
    fs.writeFileSync(link, `#!/bin/sh\n${server}\n${script}\n`, { mode: 0o755 });
  }

  git(...args) {
    return this.#run("git", ["-c", "user.name=test", "-c", "user.email=test@invalid", ...args]);
  }

  /** Runs a command with --json, and returns its answer. */
  openwolf(...args) {
    return JSON.parse(this.#run(binary, [...args, "--json"]));
  }

  /** What a hook prints for this payload. */
  hook(adapter, payload) {
    return this.#spawn(binary, ["hook", adapter], JSON.stringify(payload)).stdout;
  }

  /** The answer of `openwolf status`, whatever its exit code. */
  status() {
    return JSON.parse(this.#spawn(binary, ["status", "--json"]).stdout);
  }

  /**
   * Has the model take `steps`, one a reply, in a real agent started in `folder`.
   * `throughRun` starts it with `openwolf run`; `aside` answers Claude Code's requests without tools;
   * `sandbox` is a mode of Codex's.
   */
  play(agent, steps, options = {}) {
    const { args, recording } = this.#job(agent, steps, options);
    this.#run("unshare", args);
    return recording();
  }

  /** Like `play`, but other agents can run meanwhile. */
  async start(agent, steps, options = {}) {
    const { args, recording } = this.#job(agent, steps, options);
    await promisify(execFile)("unshare", args, { cwd: this.root, env: this.env });
    return recording();
  }

  #job(agent, steps, { folder = ".", prompt = "Do the task.", resume = false, throughRun = false, aside, sandbox }) {
    const jobFile = path.join(this.#scratch, `job-${++this.#runs}.json`);
    const record = path.join(this.#scratch, `requests-${this.#runs}.json`);
    const { home, env } = this;
    const project = path.join(this.root, folder);
    const job = { agent, agentsDir, steps, prompt, resume, project, home, env, record, aside, sandbox };
    if (throughRun) Object.assign(job, { launcher: binary, tools: path.join(this.#scratch, "bin") });
    fs.writeFileSync(jobFile, JSON.stringify(job));

    const isolate = process.getuid() === 0 ? "-n" : "-rn";
    const script = 'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"';
    return {
      args: [isolate, "sh", "-c", script, "sh", process.execPath, player, jobFile],
      recording: () => new Recording(steps, JSON.parse(fs.readFileSync(record, "utf8"))),
    };
  }

  #spawn(command, args, input) {
    const result = spawnSync(command, args, { cwd: this.root, env: this.env, input, encoding: "utf8" });
    assert.ifError(result.error);
    this.#waitForLaterWork();
    return result;
  }

  #run(command, args) {
    const result = this.#spawn(command, args);
    assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.stdout}${result.stderr}`);
    return result.stdout;
  }
}
