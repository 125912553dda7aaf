// That a hook's time is linear in its payload. docs/measurements.md has the method.
import fs from "node:fs";
import path from "node:path";

import { finish, Project, readOptions } from "./recall-project.mjs";
import { median, strike } from "./strike.mjs";

const SIZES = [2e6, 20e6];
const MOST_RATIO = 12;

const SHAPES = {
  "Lines": (n) => `src/part${n % 97}.js:${n}:  const total${n} = add(order, "fee", ${n % 13});\n`,
  "One string": (n) => ((n * 2654435761) >>> 0).toString(16),
  "Markup": (n) => `<private>a${n}</private> \`b "password": "c${n}" $(d) <private `,
  "Not ASCII": (n) => `连接池超时 ${n} 😀 größer\n`,
};

const options = readOptions({ rounds: "9", clock: "wall", only: "." });
const project = new Project(options.prefix);
const file = path.join(project.root, "big.js");

const tool = (event, name, input, more) => ({ hook_event_name: event, tool_name: name, tool_input: input, ...more });
const edit = (text) => ({ file_path: file, old_string: "// end", new_string: text });
const shown = (content) => ({ type: "text", file: { filePath: file, content, numLines: 1, startLine: 1, totalLines: 1 } });

// A read's own input is small, so that payload is padded. In each case the file is as large too.
const HOOKS = {
  "Prompt": (text) => ({ hook_event_name: "UserPromptSubmit", prompt: text }),
  "Before a read": (text) => tool("PreToolUse", "Read", { file_path: file, padding: text }),
  "After a read": (text) => tool("PostToolUse", "Read", { file_path: file }, { tool_response: shown(text) }),
  "Before a write": (text) => tool("PreToolUse", "Write", { file_path: file, content: text }),
  "After a write": (text) => tool("PostToolUse", "Write", { file_path: file, content: text }),
  "Before an edit": (text) => tool("PreToolUse", "Edit", edit(text)),
  "After an edit": (text) => tool("PostToolUse", "Edit", edit(text)),
  "Before a command": (text) => tool("PreToolUse", "Bash", { command: `echo ${text}` }),
  "After a command": (text) => tool("PostToolUse", "Bash", { command: "grep -rn total src" }, { tool_response: { stdout: text, stderr: "" } }),
  "After a failure": (text) => tool("PostToolUseFailure", "Bash", { command: "npm test" }, { error: `Exit code 1\n${text}` }),
};

/** Text that takes `size` bytes as JSON. */
function textOf(shape, size) {
  const pieces = [];
  for (let bytes = 0; bytes < size; bytes += Buffer.byteLength(JSON.stringify(pieces.at(-1))) - 2) pieces.push(shape(pieces.length));
  return pieces.join("");
}

let sessions = 0;

/** The milliseconds of the small and the large payload, and their ratio: each the median of the rounds. */
async function measure(hook, texts) {
  const bodies = texts.map((text) => Buffer.from(JSON.stringify(hook(text)).slice(1)));
  const rounds = [];
  for (let round = 0; round < Number(options.rounds); ++round) {
    const times = [];
    for (const [index, body] of bodies.entries()) {
      fs.rmSync(file, { force: true });
      fs.linkSync(`${project.root}.${index}`, file);
      const head = `${project.payload(`session-${++sessions}`, {}).slice(0, -1)},`;
      times.push((await strike(project, ["hook", "claude"], [head, body]))[options.clock] / 1000);
    }
    rounds.push([...times, times[1] / times[0]]);
  }
  return [0, 1, 2].map((column) => median(rounds.map((round) => round[column])));
}

project.run(["remember", "Never call eval", "--forbid", "eval(", "--forbid-regex", "debug(ger)?;"]);
project.run(["remember", "Keep history", "--forbid-command", "git push --force"]);
project.run(["remember", "The total of an order in big.js comes from addFee()"]);
project.run(["bug", "log", "Error: Cannot find module 'left-pad'", "--fix", "Run npm ci"]);
project.run(["config", "set", "activity.enabled", "true"]);

const misses = [];
const rows = Object.keys(HOOKS).filter((name) => new RegExp(options.only).test(name)).map((name) => [name]);
for (const [shape, piece] of Object.entries(SHAPES)) {
  const texts = SIZES.map((size) => textOf(piece, size));
  texts.forEach((text, index) => fs.writeFileSync(`${project.root}.${index}`, `${text}// end`));
  for (const row of rows) {
    const [small, large, ratio] = await measure(HOOKS[row[0]], texts);
    row.push(`${small.toFixed(0)}, ${large.toFixed(0)}: ${ratio.toFixed(1)}`);
    if (ratio > MOST_RATIO) misses.push(`${row[0]}, ${shape}: ${ratio.toFixed(1)} times, not ${MOST_RATIO}`);
  }
}
console.log(`Milliseconds of ${options.clock} time for 2 MB and 20 MB, and their ratio\n`);
console.log(`| Hook | ${Object.keys(SHAPES).join(" | ")} |\n|---|---|---|---|---|`);
for (const row of rows) console.log(`| ${row.join(" | ")} |`);

// A hook that gave up would look fast.
const counted = JSON.parse(project.run(["report", "--json"])).sessions;
if (counted !== sessions) misses.push(`${counted} of ${sessions} hooks were recorded`);
finish([...misses, ...JSON.parse(project.run(["status", "--json"])).problems]);
