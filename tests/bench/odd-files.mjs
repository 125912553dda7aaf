// What one odd file costs each hook that meets it. docs/measurements.md has the method.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { medians } from "./index/tree.mjs";
import { finish, Project, readOptions, scratch } from "./recall-project.mjs";

const MOST_MS = 100;
const MEGABYTE = 1e6;
const ENDINGS = "js ts py go c rs java json md html vue ipynb yaml".split(" ");

/** @param {string} piece */
const filled = (piece, size = MEGABYTE) => piece.repeat(size / piece.length);
/** @type {Record<string, string>} */
const SHAPES = {
  "One line of code": filled("function f(a){return g(a)+1};var b=f(2);"),
  "One string": `x = "${filled("a")}"`,
  "One sum": `x = ${filled("a+")}a`,
  "Nested brackets": `x = ${filled("[", MEGABYTE / 2)}${filled("]", MEGABYTE / 2)}`,
  "Nested blocks, a line each": filled("function f() {\n", 0.8 * MEGABYTE) + filled("}\n", 0.1 * MEGABYTE),
  "Never closed": filled("f({<a `[ "),
  "One line, small enough to be parsed": filled("function f(a){return g(a)+1};var b=f(2);", 0.25 * MEGABYTE),
};

const options = readOptions({ rounds: "3" });
const launch = path.join(scratch, "launch");
execFileSync("cc", ["-O2", "-o", launch, path.join(import.meta.dirname, "launch.c")]);
const project = new Project(options.prefix);
project.run(["remember", "Never call eval", "--forbid", "eval(", "--forbid-regex", "debug(ger)?;"]);

let sessions = 0;

/**
 * One session that writes, reads and edits the file. Gives its slowest hook.
 * @param {string} ending
 * @param {string} text
 */
function slowestOf(ending, text) {
  const session = `session-${++sessions}`;
  const file = path.join(project.root, `odd.${ending}`);
  const content = `${text} ${sessions}`; // So that nothing of it is known yet.
  let slowest = { hook: "", ms: 0, megabytes: 0 };
  const fire = (/** @type {string} */ hook, /** @type {object} */ fields) => {
    const [ns, kibibytes] = project.spawn([launch, project.binary, "hook", "claude"], project.payload(session, fields)).output[3].split(" ");
    const megabytes = Math.max(slowest.megabytes, (Number(kibibytes) * 1024) / 1e6);
    slowest = { ...(Number(ns) / 1e6 > slowest.ms ? { hook, ms: Number(ns) / 1e6 } : slowest), megabytes };
  };
  const use = (/** @type {string} */ tool, /** @type {object} */ input, /** @type {object} */ response, after = "") => {
    fire(`before ${tool}`, { hook_event_name: "PreToolUse", tool_name: tool, tool_input: input });
    if (after) fs.writeFileSync(file, after);
    fire(`after ${tool}`, { hook_event_name: "PostToolUse", tool_name: tool, tool_input: input, tool_response: response });
  };
  fire("prompt", { hook_event_name: "UserPromptSubmit", prompt: `Look at odd.${ending}` });
  use("Write", { file_path: file, content }, { type: "create" }, `function gone() {}\n${content}`);
  use("Read", { file_path: file }, { type: "text", file: { content: content.slice(0, 50_000) } });
  use("Edit", { file_path: file, old_string: "function gone() {}\n", new_string: " " }, {}, ` ${content}`);
  use("Bash", { command: "./generate" }, { stdout: "", stderr: "" }, content);
  fire("turn's end", { hook_event_name: "Stop" });
  fs.rmSync(file);
  return slowest;
}

const misses = [];
console.log("| File | Slowest hook | ms | Peak MB |\n|---|---|---|---|");
for (const [shape, content] of Object.entries(SHAPES)) {
  const runs = ENDINGS.map((ending) => ({ ending, ...slowestOf(ending, content) }));
  const { ending, hook } = runs.reduce((a, b) => (b.ms > a.ms ? b : a));
  const [ms] = medians(Number(options.rounds), () => slowestOf(ending, content).ms);
  console.log(`| ${shape} | ${hook}, .${ending} | ${ms.toFixed(0)} | ${Math.max(...runs.map((run) => run.megabytes)).toFixed(0)} |`);
  if (ms > MOST_MS) misses.push(`${shape}: ${hook} of a .${ending} takes ${ms.toFixed(0)} ms`);
}
finish(misses);
