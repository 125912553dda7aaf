// Compares what the hooks of a command that writes cost, beyond those of one that reads, with the
// time of `git status`. --files gives the sizes of the projects.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import * as format from "./adapters/claude.mjs";
import { Contestant } from "./contestant.mjs";
import * as workload from "./workload.mjs";

const text = (/** @type {string} */ fallback) => /** @type {const} */ ({ type: "string", default: fallback });
const { values: options } = parseArgs({ options: { prefix: text(""), peer: text(""), files: text("400,10000") } });
const binary = path.resolve(options.prefix, "bin/openwolf");
const MOST_TIMES = 1.5;
const RUNS = 31;

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "shell-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));
execFileSync("cc", ["-O2", "-o", `${scratch}/launch`, path.join(import.meta.dirname, "launch.c")]);

const median = (/** @type {number[]} */ times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** @param {number} size */
function projectOf(size) {
  const project = new Contestant({ folder: path.join(scratch, `${size}`), tools: scratch, format, argv: null });
  for (let n = workload.files.length; n < size; ++n) project.write(`lib/part${n >> 4}/file${n}.ts`, `${n}\n`);
  project.run("git", "add", ".");
  project.run("git", "-c", "user.name=bench", "-c", "user.email=bench@invalid", "-c", "gc.auto=0", "commit", "-qm", "first");
  project.run(binary, "init", "--agent", "claude");
  for (const rule of workload.rules.slice(0, 6)) project.run(binary, "remember", ...rule);
  project.run("git", "status");
  return project;
}

/**
 * The time of a command's two hooks, with `work` between them.
 * @param {Contestant} project
 * @param {string} command
 */
function hooksOf(project, command, work = () => {}) {
  const fire = (/** @type {string} */ hook) => {
    const payload = format.payload({ hook, command, output: "", id: 1, root: project.root, session: "bench" });
    return project.time([binary, "hook", "claude"], JSON.stringify(payload));
  };
  const before = fire("before_shell");
  project.run("sleep", "0.01");
  work();
  const after = fire("after_shell");
  return { ms: before.sample.ms + after.sample.ms, answer: after.answer };
}

console.log("| Files | The command | `git status` ms | Added ms | Times |\n|---|---|---|---|---|");
for (const size of options.files.split(",").map(Number)) {
  const project = projectOf(size);
  const git = project.run("sh", "-c", "command -v git").trim();
  hooksOf(project, "python3 first.py");
  /** @type {Record<string, number[]>} */
  const times = { status: [], reads: [], "Changes nothing": [], "Changes a file": [], "Breaks a rule": [] };
  for (let run = 0; run < RUNS; ++run) {
    const adding = (/** @type {number} */ n, /** @type {string} */ line) =>
      hooksOf(project, "python3 tool.py", () => fs.appendFileSync(path.join(project.root, workload.files[n].path), line));
    times.status.push(project.time([git, "status"]).sample.ms);
    times.reads.push(hooksOf(project, "ls src").ms);
    times["Changes nothing"].push(hooksOf(project, "python3 tool.py").ms);
    times["Changes a file"].push(adding(run, "// Checked.\n").ms);
    const breach = adding(RUNS + run, "legacyCharge(order);\n");
    assert.match(breach.answer, /added `legacyCharge\(`/);
    times["Breaks a rule"].push(breach.ms);
  }
  const { status, reads, ...writes } = times;
  for (const [name, samples] of Object.entries(writes)) {
    const added = median(samples) - median(reads);
    const ratio = added / median(status);
    console.log(`| ${size} | ${name} | ${median(status).toFixed(1)} | ${added.toFixed(1)} | ${ratio.toFixed(1)} |`);
    if (ratio > MOST_TIMES) process.exitCode = 1;
  }
}
