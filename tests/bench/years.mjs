// A project after thousands of sessions, or one very long one, beside a new one. docs/measurements.md has the method.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import * as claude from "./adapters/claude.mjs";
import { medians } from "./index/tree.mjs";
import { finish, Project, readOptions, scratch } from "./recall-project.mjs";

const MOST_SLOWDOWN = 1.25;
const FILES = 20;
const HOOKS = ["session_start", "prompt", "subagent_start", ...["read", "write", "shell"].flatMap((tool) => [`before_${tool}`, `after_${tool}`]), "turn_end", "session_end"];
const CALLS = HOOKS.filter((hook) => /^(before|after)_/.test(hook));
const COMPACTION = ["compaction", "compacted_start", "resumed_start"];
const CLEAR = ["cleared_end", "cleared_start"];
const ROUNDS_A_TURN = 8;
const ROUNDS_A_CUT = 100;

const options = readOptions({ sessions: "10000", events: "0", rounds: "60" });
const launch = path.join(scratch, "launch");
execFileSync("cc", ["-O2", "-o", launch, path.join(import.meta.dirname, "launch.c")]);

/** @param {number} number */
const contentOf = (number) => `"""Part ${number % FILES} of the shop."""\nSESSION = ${number}\n${"print(SESSION)\n".repeat(100)}`;

/**
 * In the long session, a command now and then prints enough to be cut.
 * @param {number} number
 * @param {string} session
 */
function commandOf(number, session) {
  if (session !== "long" || number % ROUNDS_A_CUT !== ROUNDS_A_CUT - 1) return { command: "make", output: "done\n" };
  const lines = Array.from({ length: 400 }, (_, line) => `part${line % FILES}.py:${line}:total = limit_${number}(order, ${line})\n`);
  return { command: `grep -rn limit_${number} .`, output: lines.join("") };
}

function newProject() {
  const project = new Project(options.prefix);
  for (let number = 0; number < FILES; ++number) fs.writeFileSync(path.join(project.root, `part${number}.py`), contentOf(number));
  project.run(["remember", "Never call eval", "--forbid", "eval("]);
  project.run(["scan"]);
  return project;
}

/**
 * Runs one hook of step `number`, and gives its milliseconds. Each step is a session, unless one is named.
 * @param {Project} project
 * @param {string} hook
 * @param {number} number
 */
function play(project, hook, number, session = `session-${number}`) {
  const file = path.join(project.root, `part${number % FILES}.py`);
  const text = `Raise the limit of part ${number % FILES} to ${number}`;
  if (hook === "after_write") fs.writeFileSync(file, contentOf(number));
  if (hook === "turn_end") project.say(session, { id: `${number}`, session: 0, date: new Date().toISOString().slice(0, 16), speaker: "Dev", text }, "user");
  const edit = { removed: "SESSION = ", added: `SESSION = ${number} + `, ...commandOf(number, session) };
  const call = { hook, session, id: `${number}-${hook.split("_")[1]}`, root: project.root, file, content: fs.readFileSync(file, "utf8"), ...edit };
  const plain = {
    prompt: { hook_event_name: "UserPromptSubmit", prompt: text },
    subagent_start: { hook_event_name: "SubagentStart", agent_id: `helper-${number}`, agent_type: "general-purpose" },
    compaction: { hook_event_name: "PreCompact", trigger: "auto" },
    compacted_start: { hook_event_name: "SessionStart", source: "compact" },
    cleared_start: { hook_event_name: "SessionStart", source: "clear" },
    cleared_end: { hook_event_name: "SessionEnd", reason: "clear" },
    resumed_start: { hook_event_name: "SessionStart", source: "resume" },
    session_end: { hook_event_name: "SessionEnd", reason: "other" },
  };
  const fields = plain[hook] ?? claude.payload(call);
  const payload = { ...fields, ...JSON.parse(project.payload(hook === "cleared_start" ? "next" : session, {})) };
  const { output } = project.spawn([launch, project.binary, "hook", "claude"], JSON.stringify(payload));
  if (hook === "cleared_start") {
    assert.ok(output[1].includes(text), `nothing was carried over: ${output[1]}`);
    fs.rmSync(path.join(project.root, ".git/openwolf/top/sessions/claude.next.log")); // So that it can be cleared again.
  }
  return parseInt(output[3]) / 1e6;
}

/**
 * Every session edits a file, each tenth gets a summary, and each twentieth logs a bug.
 * @param {Project} project
 * @param {number} sessions
 */
function age(project, sessions) {
  for (let number = 0; number < sessions; ++number) {
    play(project, "after_write", number);
    if (number % 20 === 0) project.run(["bug", "log", `Crash ${number}`, "--fix", `Mend ${number}`]);
    play(project, "turn_end", number);
    if (number % 10 === 0) fs.appendFileSync(path.join(project.root, ".wolf/memory.md"), `\n**Did:** task ${number}.\n`);
  }
}

/**
 * One session, in turns of 50 events, that is never compacted. Gives the number of its steps.
 * @param {Project} project
 * @param {number} events
 */
function lengthen(project, events) {
  const turns = Math.ceil(events / (ROUNDS_A_TURN * CALLS.length + 2));
  play(project, "session_start", 0, "long");
  for (let number = 0; number < turns * ROUNDS_A_TURN; ++number) {
    if (number % ROUNDS_A_TURN === 0) play(project, "prompt", number, "long");
    for (const hook of CALLS) play(project, hook, number, "long");
    if ((number + 1) % ROUNDS_A_TURN === 0) play(project, "turn_end", number, "long");
  }
  return turns * ROUNDS_A_TURN;
}

/**
 * @param {Project} project
 * @param {number} sessions
 */
function breachesOf(project, sessions) {
  const wolf = (/** @type {string} */ name) => path.join(project.root, ".wolf", name);
  const read = (/** @type {string} */ name) => fs.readFileSync(wolf(name), "utf8");
  const archives = fs.existsSync(wolf("archive/memory")) ? fs.readdirSync(wolf("archive/memory")) : [];
  const memory = ["memory.md", ...archives.map((name) => `archive/memory/${name}`)].map(read).join("");
  const ledger = JSON.parse(read("token-ledger.json"));
  const checks = [
    ["memory.md, bytes", fs.statSync(wolf("memory.md")).size, (n) => n <= 262_144],
    ["Session logs", fs.readdirSync(wolf("../.git/openwolf/top/sessions")).length, (n) => n <= 200],
    ["Sessions in token-ledger.json", ledger.sessions.length, (n) => n <= 200],
    ["Lifetime sessions", ledger.lifetime.total_sessions, (n) => n === sessions],
    ["Summaries kept", memory.match(/^\*\*Did:\*\* task/gm).length, (n) => n === Math.ceil(sessions / 10)],
    ["Bugs kept", JSON.parse(project.run(["bug", "search", "crash", "--json"])).total, (n) => n === Math.ceil(sessions / 20)],
  ];
  for (const [what, count] of checks) console.log(`${what}: ${count}`);
  console.log(execFileSync("sh", ["-c", "du -ak | sort -rn | head -8"], { cwd: wolf(""), encoding: "utf8" }));
  return checks.filter(([, count, holds]) => !holds(count)).map(([what, count]) => `${what}: ${count}`);
}

const [sessions, events] = [options.sessions, options.events].map(Number);
const old = newProject();
let number = sessions;
if (events > 0) number = lengthen(old, events);
else age(old, sessions);
const misses = events > 0 ? [] : breachesOf(old, sessions);

// At first is a project's second session, or a session's second turn, so every round gets a new project.
const session = events > 0 ? "long" : undefined;

/**
 * Prints a row for each of `timed`, which a round plays after `before`.
 * @param {string[]} before
 * @param {string[]} timed
 */
function compare(before, timed) {
  let young = old;
  const renew = () => {
    young = newProject();
    for (const hook of session ? HOOKS.slice(0, -1) : HOOKS) play(young, hook, 0, session);
    ++number;
    for (const project of [old, young]) for (const hook of before) play(project, hook, number, session);
    return number;
  };
  const tasks = timed.flatMap((hook) => [old, null].map((project) => () => play(project ?? young, hook, number, session)));
  const [, ...times] = medians(Number(options.rounds), renew, ...tasks);
  timed.forEach((hook, row) => {
    const [later, first] = times.slice(2 * row);
    console.log(`| ${hook} | ${later.toFixed(1)} | ${first.toFixed(1)} | ${(later / first).toFixed(2)} |`);
    if (later / first > MOST_SLOWDOWN) misses.push(`${hook} costs ${(later / first).toFixed(2)} times as much`);
  });
}

console.log(`| Hook | After ${session ? `${events} events` : `${sessions} sessions`}, ms | At first, ms | Ratio |\n|---|---|---|---|`);
compare([], session ? HOOKS.slice(1) : HOOKS);
compare(HOOKS.slice(session ? 1 : 0, -1), CLEAR);
// Last, since the other hooks have less to read after a compaction.
compare(HOOKS.slice(session ? 1 : 0, -1), COMPACTION);
finish(misses);
