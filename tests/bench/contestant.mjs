// One tool, launched one way, with a copy of the project and a HOME of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import * as workload from "./workload.mjs";

export class Contestant {
  /** {hook: [{ms, megabytes, later: {ms, megabytes}}]}; `later` is what ran on after the hook. */
  samples = {};
  #calls = 0;

  /**
   * `tools` is a folder with `node` and the built `launch`; `format` is a module of adapters/;
   * `argv` turns the registered shell command into the program to time.
   */
  constructor({ folder, tools, format, argv }) {
    Object.assign(this, { folder, tools, format, argv, root: path.join(folder, "shop") });
    const home = path.join(folder, "home");
    this.env = { HOME: home, LANG: "C.UTF-8", PATH: `${tools}:/usr/bin:/bin` };
    fs.mkdirSync(home, { recursive: true });
    for (const file of workload.files) this.write(file.path, file.content);
    this.run("git", "init", "--quiet");
  }

  read(name) {
    return fs.readFileSync(path.join(this.root, name), "utf8");
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(path.join(this.root, name)), { recursive: true });
    fs.writeFileSync(path.join(this.root, name), content);
  }

  run(...argv) {
    return this.#spawn(argv, { env: this.env }).stdout;
  }

  /** Runs an action's hooks, with its edit between them, and returns their answers. */
  perform(action) {
    const call = this.#call(action);
    const moments = { start: this.format.startHooks ?? ["session_start"], end: ["turn_end"] };
    const hooks = moments[action.tool] ?? [`before_${action.tool}`, `after_${action.tool}`];
    const answers = hooks.map((hook) => {
      if (hook === "after_write") {
        assert.ok(call.content.includes(call.removed), `nothing to edit in ${call.path}`);
        this.write(call.path, call.content.replace(call.removed, call.added));
      }
      const { answer, sample } = this.#fire({ ...call, hook });
      (this.samples[hook] ??= []).push(sample);
      return answer;
    });
    return answers.join("\n");
  }

  /** Runs only the hook before an action, untimed. */
  attempt(action) {
    return this.#fire({ ...this.#call(action), hook: `before_${action.tool}` }).answer;
  }

  time(argv, input = "") {
    const inputFile = path.join(this.folder, "payload.json");
    fs.writeFileSync(inputFile, input);
    const stdio = [fs.openSync(inputFile), "pipe", "pipe", "pipe"];
    const env = { ...this.env, ...this.format.environment(this.root) };
    const { output } = this.#spawn([path.join(this.tools, "launch"), ...argv], { env, stdio });
    fs.closeSync(stdio[0]);
    const figures = output[3].split(" ").map(Number);
    const cost = (at) => ({ ms: figures[at] / 1e6, megabytes: (figures[at + 1] * 1024) / 1e6 });
    const sample = { ...cost(0), later: cost(2) };
    return { answer: output[1] + output[2], sample };
  }

  #call(action) {
    const call = { ...action, id: ++this.#calls, root: this.root };
    if (!action.path) return call;
    return { ...call, file: path.join(this.root, action.path), content: this.read(action.path) };
  }

  #fire(call) {
    const payload = this.format.payload(call);
    const argv = this.argv(this.format.registeredCommand(this.root, payload));
    return this.time(argv, JSON.stringify(payload));
  }

  #spawn([command, ...args], options) {
    const result = spawnSync(command, args, { cwd: this.root, encoding: "utf8", ...options });
    assert.ifError(result.error);
    assert.equal(result.status, 0, `${command} ${args.join(" ")}\n${result.stdout}${result.stderr}`);
    return result;
  }
}
