// An outside check of the ledger: the same scripted sessions in real Claude Code, with and without
// openwolf, counted by a real tokenizer. Exits with 1 if a reported figure misses the count.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { parseArgs } from "node:util";

const { values: options } = parseArgs({ options: { prefix: { type: "string" }, peer: { type: "string" } } });
process.env.OPENWOLF_TEST_PREFIX = options.prefix;
const { Project } = await import("../agents/lib/project.mjs");
const { countTokens } = createRequire(path.resolve(options.peer, "package.json"))("gpt-tokenizer");

const MOST_FIXED_TOKENS = 900;
const repository = path.join(import.meta.dirname, "../..");

/** Real code: the sources in a folder of this repository, as one file of about this size. */
function sources(/** @type {string} */ folder, /** @type {number} */ kilobytes) {
  const names = fs.readdirSync(path.join(repository, folder), { recursive: true }).sort();
  let text = "";
  for (const name of names.filter((each) => each.endsWith(".cpp"))) {
    if (text.length < kilobytes * 1024) text += fs.readFileSync(path.join(repository, folder, name), "utf8");
  }
  return text;
}

const files = {
  "src/config.cpp": sources("core/engine/config", 6),
  "src/events.cpp": sources("core/engine/events", 6),
  "src/cli.cpp": sources("cli", 50),
  "src/adapters.cpp": sources("adapters", 50),
  "src/lib.cpp": sources("core/util", 140), // More than Claude Code shows at once.
  "app.log": Array.from({ length: 600 }, (_, n) => `12:00:${n % 60} served /item/${n * 7} in ${n % 97} ms\n`).join(""),
};

// A step that is `caused` follows only from openwolf's answer, so the run without it leaves it out.
const SESSIONS = {
  wasteful: [
    { read: "src/config.cpp" },
    { read: "src/events.cpp" },
    { read: "src/config.cpp" },
    { read: "src/events.cpp" },
    { read: "src/events.cpp", caused: true },
    { read: "src/cli.cpp" },
    { read: "src/cli.cpp", offset: 200, limit: 60, caused: true },
    { read: "src/cli.cpp", offset: 700, limit: 40, caused: true },
    { read: "src/adapters.cpp" },
    { read: "src/adapters.cpp", caused: true },
    { read: "src/lib.cpp" },
    { read: "src/lib.cpp", offset: 3000, limit: 80, caused: true },
    { shell: "grep -n -m 120 'const ' src/cli.cpp src/lib.cpp" },
    { shell: "cat app.log" },
  ],
  frugal: [
    { read: "src/config.cpp" },
    { write: "notes.txt", content: "The config is read once.\n" },
    { shell: "wc -l notes.txt" },
  ],
  // Every answer is overruled, so that the costs are not lost beside a large saving.
  stubborn: [
    { read: "src/config.cpp" },
    { read: "src/config.cpp" },
    { read: "src/config.cpp", caused: true },
    { read: "src/cli.cpp" },
    { read: "src/cli.cpp", caused: true },
  ],
};

/** What a model reads of a part of a request: no ids, and no JSON around its text. */
function textOf(/** @type {any} */ part) {
  if (typeof part === "string") return part;
  if (Array.isArray(part)) return part.map(textOf).join("\n");
  return part.type === "tool_use" ? part.name + JSON.stringify(part.input) : textOf(part.text ?? part.content ?? "");
}

/** The tokens of the last request, and openwolf's own figure. */
function play(/** @type {Record<string, string>} */ tree, /** @type {object[]} */ steps, /** @type {boolean} */ withOpenwolf) {
  const project = new Project(tree);
  if (withOpenwolf) project.openwolf("init", "--agent", "claude");
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message", "Start");
  const played = steps.filter(({ caused }) => withOpenwolf || !caused);
  const { system, tools, messages } = project.play("claude", played).bodies().at(-1);
  return {
    tokens: countTokens(textOf([system, JSON.stringify(tools), messages]), { disallowedSpecial: new Set() }),
    net: withOpenwolf ? project.openwolf("report").estimated.net : 0,
  };
}

/** @returns {{without: number, with: number, counted: number, reported: number, holds: boolean}} */
function compare(/** @type {Record<string, string>} */ tree, /** @type {object[]} */ steps) {
  const [without, within] = [false, true].map((withOpenwolf) => play(tree, steps, withOpenwolf));
  const counted = without.tokens - within.tokens;
  const holds = Math.abs(within.net - counted) <= Math.max(0.15 * Math.abs(counted), 150);
  return { without: without.tokens, with: within.tokens, counted, reported: within.net, holds };
}

const results = Object.fromEntries(Object.entries(SESSIONS).map(([name, steps]) => [name, compare(files, steps)]));
results.frugal.holds &&= results.frugal.reported < 0;
results["new project"] = compare({ "main.js": "export {};\n" }, []);
results["new project"].holds &&= -results["new project"].counted < MOST_FIXED_TOKENS;

console.table(results);
process.exitCode = Object.values(results).every(({ holds }) => holds) ? 0 : 1;
