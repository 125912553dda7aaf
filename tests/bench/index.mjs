// Times scans and searches on a real tree. docs/measurements.md has the method.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { growth } from "./index/growth.mjs";
import { buildBareParse, race } from "./index/race.mjs";
import { Tree } from "./index/tree.mjs";

/**
 * @typedef {{binary: string, peer: string, bareParse: string, name: string, smallName: string,
 *   rounds: number}} Setup
 * @typedef {{what: string, ms: number, beside: string, otherMs: number, most?: number}} Row
 */

const USAGE = `usage: scripts/test --bench index --tree PATH --name SYMBOL [--rounds N]
         [--small-tree PATH --small-name SYMBOL [--in-place]]
Paths are absolute. With --in-place, the tree itself is set up and scanned, not a copy.`;

/** @param {string} message */
function refuse(message) {
  console.error(`bench: ${message}`);
  process.exit(2);
}

function readOptions() {
  const texts = ["prefix", "peer", "tree", "name", "small-tree", "small-name"];
  const { values } = parseArgs({
    options: {
      ...Object.fromEntries(texts.map((name) => [name, { type: "string", default: "" }])),
      rounds: { type: "string", default: "3" },
      "in-place": { type: "boolean", default: false },
    },
  });
  const hasSmall = values["small-tree"] !== "";
  const fits = hasSmall ? values["small-name"] : !values["in-place"];
  if (!values.tree || !values.name || !fits || !/^[1-9]\d?$/.test(values.rounds)) refuse(USAGE);
  for (const tree of [values.tree, values["small-tree"]].filter(Boolean)) {
    if (!path.isAbsolute(tree) || !fs.existsSync(tree)) refuse(`${tree} is no absolute path of a folder`);
  }
  if (process.pid !== 1 || Object.keys(os.networkInterfaces()).length > 0) {
    refuse("the peer runs only in namespaces of its own; use scripts/test --bench index");
  }
  return values;
}

/** @param {Row} row */
const isMissed = ({ ms, otherMs, most }) => most !== undefined && ms / otherMs > most;

/** @param {Row} row */
function lineOf(row) {
  const ratio = (/** @type {number} */ r) => (r < 0.6 ? `1/${(1 / r).toFixed(1)}` : r.toFixed(2));
  const limit = row.most === undefined ? "" : ratio(row.most) + (isMissed(row) ? ", missed" : "");
  const cells = [row.what, row.ms.toFixed(2), row.beside, row.otherMs.toFixed(2)];
  return `| ${[...cells, ratio(row.ms / row.otherMs), limit].join(" | ")} |`;
}

const options = readOptions();
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "index-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

const tools = path.join(scratch, "tools");
fs.mkdirSync(tools);
fs.symlinkSync(process.execPath, path.join(tools, "node"));
execFileSync("cc", ["-O2", "-o", `${tools}/launch`, path.join(import.meta.dirname, "launch.c")]);

/** @type {Setup} */
const setup = {
  binary: path.resolve(options.prefix, "bin/openwolf"),
  peer: path.resolve(options.peer, "node_modules/.bin/openwolf"),
  bareParse: options["small-tree"] ? "" : buildBareParse(),
  name: options.name,
  smallName: options["small-name"],
  rounds: Number(options.rounds),
};
const [first, second] = ["first", "second"].map((name) => path.join(scratch, name));
const tree = options["in-place"]
  ? new Tree(fs.realpathSync(options.tree), first, tools)
  : Tree.copyOf(options.tree, first, tools);
const other = Tree.copyOf(options["small-tree"] || options.tree, second, tools);
const rows = (options["small-tree"] ? growth : race)(tree, other, setup);

const machine = `${os.cpus()[0].model}, ${os.availableParallelism()} cores`;
console.log(`\n${options.tree}; ${machine}, load ${os.loadavg()[0].toFixed(1)}\n`);
console.log("| What | Median ms | Beside | Its ms | Ratio | Limit |\n|---|---|---|---|---|---|");
console.log(rows.map(lineOf).join("\n"));
process.exitCode = rows.some(isMissed) ? 1 : 0;
