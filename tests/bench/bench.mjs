// Times our hooks beside those of npm's openwolf. docs/measurements.md has the method.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import * as claude from "./adapters/claude.mjs";
import { Contestant } from "./contestant.mjs";
import { report } from "./report.mjs";
import * as workload from "./workload.mjs";

function refuse(message) {
  console.error(`bench: ${message}`);
  process.exit(2);
}

function readOptions() {
  const text = (fallback) => ({ type: "string", default: fallback });
  const options = { prefix: text(""), peer: text(""), adapter: text("claude"), turns: text("50") };
  const { values } = parseArgs({ options });
  const known = fs.readdirSync(path.join(import.meta.dirname, "adapters"));
  const names = known.map((file) => path.parse(file).name);
  if (!names.includes(values.adapter)) refuse(`--adapter takes one of: ${names.join(", ")}`);
  if (!/^[1-9]\d*$/.test(values.turns) || values.turns > 1000) refuse("--turns takes 1 to 1000");
  if (process.pid !== 1 || Object.keys(os.networkInterfaces()).length > 0) {
    refuse("the peer runs only in namespaces of its own; use scripts/test --bench");
  }
  return values;
}

const options = readOptions();
const format = await import(`./adapters/${options.adapter}.mjs`);
const binary = path.resolve(options.prefix, "bin/openwolf");
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "hook-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const tools = path.join(scratch, "tools");
const node = path.join(tools, "node");
fs.mkdirSync(tools);
fs.symlinkSync(process.execPath, node);
execFileSync("cc", ["-O2", "-o", `${tools}/launch`, path.join(import.meta.dirname, "launch.c")]);
execFileSync("cc", ["-O2", "-o", `${tools}/empty`, "-xc", "-"], { input: "int main(void) {}" });

function setUp(title, leastSpeedup, ourArgv, peerArgv) {
  const folder = (name) => path.join(scratch, title.split(" ")[0], name);
  const ours = new Contestant({ folder: folder("ours"), tools, format, argv: ourArgv });
  ours.run(binary, "init", "--agent", options.adapter);
  for (const rule of workload.rules) ours.run(binary, "remember", ...rule);
  ours.write(".wolf/STATUS.md", `# Status\n\n## Next phase\n\n${workload.status}\n`);

  const peer = new Contestant({ folder: folder("peer"), tools, format: claude, argv: peerArgv });
  peer.run(path.resolve(options.peer, "node_modules/.bin/openwolf"), "init", "--agent", "claude");
  for (const name of [".wolf/cerebrum.md", ".wolf/STATUS.md"]) peer.write(name, ours.read(name));
  return { title, leastSpeedup, ours, peer, empty: [] };
}

function assertAlone() {
  const others = fs.readdirSync("/proc").filter((name) => /^\d+$/.test(name) && name !== "1");
  assert.deepEqual(others, [], "a process was left running, and would disturb the figures");
}

function assertAnswered(answer, { tool, expect = "" }) {
  assert.ok(answer.includes(expect), `the answer to a ${tool} lacks "${expect}": ${answer}`);
}

// Hooks exit 0 whatever happens, and one that gave up early would look fast.
function assertWorkDone({ ours, peer }, actions) {
  const [reads, writes] = ["read", "write"].map((tool) => actions.filter((a) => a.tool === tool));
  const booked = JSON.parse(ours.run(binary, "report", "--json"));
  assert.deepEqual([booked.reads, booked.writes], [reads.length, writes.length]);
  for (const action of workload.forbiddenActions) assertAnswered(ours.attempt(action), action);
  for (const side of [ours, peer]) {
    const journal = side.read(".wolf/memory.md");
    assert.ok(journal.includes(writes.at(-1).path), `no edit was recorded in ${side.root}`);
  }
}

const inShell = (command) => ["/bin/sh", "-c", command];
const races = [
  setUp(
    "Bare command",
    25,
    () => [binary, "hook", options.adapter],
    (command) => [node, /^node "(.*)"$/.exec(command)[1]],
  ),
  setUp("Registered shell command", 20, inShell, inShell),
];
assertAlone();

const actions = [...workload.actions(Number(options.turns))];
for (const [index, action] of actions.entries()) {
  if (process.stderr.isTTY) process.stderr.write(`\r${index + 1} of ${actions.length} actions`);
  for (const { ours, peer, empty } of races) {
    assertAnswered(ours.perform(action), action);
    peer.perform(action);
    empty.push(ours.time([`${tools}/empty`]).sample);
  }
}
assertAlone();
races.forEach((race) => assertWorkDone(race, actions));

const machine = `${os.cpus()[0].model}, ${os.availableParallelism()} cores`;
const load = os.loadavg()[0].toFixed(1);
console.log(`\nAdapter ${options.adapter}; ${machine}, load ${load}; Node.js ${process.version}`);
const misses = races.flatMap(report);
console.log(`\n${misses.join("\n") || "Every hook is within its limits."}`);
process.exitCode = misses.length > 0 ? 1 : 0;
