// Times a cold scan and `callers` beside npm's codegraph. docs/measurements.md has the method.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { bareParseMs, buildBareParse, coldScanMs } from "./index/race.mjs";
import { medians, Tree } from "./index/tree.mjs";

const { values: options } = parseArgs({
  options: {
    ...Object.fromEntries(["prefix", "peer", "tree", "name", "codegraph"].map((name) => [name, { type: "string", default: "" }])),
    rounds: { type: "string", default: "3" },
  },
});
const isAlone = process.pid === 1 && Object.keys(os.networkInterfaces()).length === 0;
if (!isAlone || !options.name || ![options.tree, options.codegraph].every(path.isAbsolute)) {
  console.error("usage: scripts/test --bench callers-speed --tree PATH --name SYMBOL --codegraph PROGRAM [--rounds N]");
  process.exit(2);
}

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "callers-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const tools = path.join(scratch, "tools");
fs.mkdirSync(tools);
fs.symlinkSync(process.execPath, path.join(tools, "node"));
execFileSync("cc", ["-O2", "-o", `${tools}/launch`, path.join(import.meta.dirname, "launch.c")]);

const setup = { binary: path.resolve(options.prefix, "bin/openwolf"), bareParse: buildBareParse() };
const [ours, theirs] = ["ours", "theirs"].map((name) => Tree.copyOf(options.tree, path.join(scratch, name), tools));
const codegraph = (/** @type {string[]} */ ...words) =>
  theirs.run([options.codegraph, ...words], "", { CODEGRAPH_TELEMETRY: "0", DO_NOT_TRACK: "1" });
const rounds = Number(options.rounds);

ours.run([setup.binary, "init", "--agent", "claude"]);
const [cold, bare, peerCold] = medians(
  rounds,
  () => coldScanMs(ours, setup),
  () => bareParseMs(ours, setup) / os.availableParallelism(),
  () => {
    fs.rmSync(theirs.path(".codegraph"), { recursive: true, force: true });
    return codegraph("init").ms;
  },
);
const [callers, peerCallers] = medians(
  rounds * 3,
  () => {
    const { ms, out } = ours.run([setup.binary, "callers", options.name, "--json"]);
    assert.ok(JSON.parse(out).hits.length > 0, `nothing calls ${options.name}`);
    return ms;
  },
  () => codegraph("callers", options.name, "--json").ms,
);

/** @type {[string, number, string, number, number][]} */
const rows = [
  ["Cold scan", cold, "bare parse / cores", bare, 2],
  ["Cold scan", cold, "codegraph", peerCold, 1 / 2.5],
  ["callers", callers, "codegraph", peerCallers, 1 / 20],
];
const ratio = (/** @type {number} */ r) => (r < 0.6 ? `1/${(1 / r).toFixed(1)}` : r.toFixed(2));
console.log("| What | Median ms | Beside | Its ms | Ratio | Limit |\n|---|---|---|---|---|---|");
for (const [what, ms, beside, otherMs, most] of rows) {
  const limit = ratio(most) + (ms / otherMs > most ? ", missed" : "");
  console.log(`| ${[what, ms.toFixed(1), beside, otherMs.toFixed(1), ratio(ms / otherMs), limit].join(" | ")} |`);
}
process.exitCode = rows.some(([, ms, , otherMs, most]) => ms / otherMs > most) ? 1 : 0;
