// Holds `openwolf callers` to a compiler's view of a real project. docs/measurements.md has the method.
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const USAGE = `usage: scripts/test --bench callers --tree PATH --language typescript|go|python|java
         [--targets N] [--truth FILE] [--details]
PATH is the absolute path of a git repository. FILE keeps the compiler's answers for the next run.`;

const oracle = (/** @type {string} */ name) => path.join(import.meta.dirname, "callers", name);
/**
 * Each prints lines of `file PATH`, `target PLACE NAME`, `call PLACE TARGET` and `unknown PLACE NAME`.
 * @type {Record<string, string[]>}
 */
const ORACLES = {
  typescript: [process.execPath, "--max-old-space-size=8000", oracle("typescript.mjs")],
  go: ["go", "run", oracle("go.go")],
  python: ["python3", "-B", oracle("ask_jedi.py")],
  java: ["java", oracle("Javac.java")],
};

const { values: options } = parseArgs({
  options: {
    ...Object.fromEntries(["prefix", "peer", "tree", "language", "truth"].map((name) => [name, { type: "string", default: "" }])),
    targets: { type: "string", default: "500" },
    details: { type: "boolean", default: false },
  },
});
if (!path.isAbsolute(options.tree) || !ORACLES[options.language]) {
  console.error(USAGE);
  process.exit(2);
}

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "callers-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const root = path.join(scratch, "tree");
execFileSync("git", ["clone", "--quiet", options.tree, root]);

function readTruth() {
  if (options.truth && fs.existsSync(options.truth)) return fs.readFileSync(options.truth, "utf8");
  const [program, ...rest] = ORACLES[options.language];
  const truth = execFileSync(program, [...rest, root], { encoding: "utf8", maxBuffer: 1 << 30 });
  if (options.truth) fs.writeFileSync(options.truth, truth);
  return truth;
}

/** @param {string[]} words */
function openwolf(...words) {
  const env = { HOME: scratch, PATH: "/usr/bin:/bin" };
  return spawnSync(path.join(options.prefix, "bin/openwolf"), words, { cwd: root, env, encoding: "utf8", maxBuffer: 1 << 28 });
}

const rows = readTruth().split("\n").map((line) => line.split(" "));
const rowsOf = (/** @type {string} */ kind) => rows.filter(([first]) => first === kind).map((row) => row.slice(1));
const files = new Set(rowsOf("file").map(([file]) => file));
const unknown = new Set(rowsOf("unknown").map((row) => row.join(" ")));
/** @type {Map<string, Set<string>>} */
const calls = new Map();
for (const [place, target] of rowsOf("call")) calls.set(target, (calls.get(target) ?? new Set()).add(place));
const hash = (/** @type {string[]} */ [place]) => createHash("sha256").update(place).digest("hex");
const targets = rowsOf("target").sort((a, b) => hash(a).localeCompare(hash(b))).slice(0, Number(options.targets));

fs.mkdirSync(path.join(root, ".wolf"));
openwolf("scan");
const sums = { calls: 0, right: 0, wrong: 0, unjudged: 0, possible: 0 };
/** @type {number[]} */
const lengths = [];
for (const [target, name] of targets) {
  /** @type {{path: string, line: number, sure: boolean}[]} */
  const hits = JSON.parse(openwolf("callers", target, "--json").stdout || "{}").hits ?? [];
  const found = new Map(hits.filter((hit) => files.has(hit.path)).reverse().map((hit) => [`${hit.path}:${hit.line}`, hit.sure]));
  const truth = calls.get(target) ?? new Set();
  const tell = (/** @type {string} */ what, /** @type {string} */ place) => options.details && console.log(what, name, target, place);
  for (const [place, isSure] of found) {
    if (!isSure) continue;
    const verdict = truth.has(place) ? "right" : unknown.has(`${place} ${name}`) ? "unjudged" : "wrong";
    sums[verdict]++;
    if (verdict === "wrong") tell("wrong", place);
  }
  for (const place of truth) {
    if (found.get(place) === false) sums.possible++;
    if (!found.get(place)) tell(found.has(place) ? "possible" : "missed", place);
  }
  sums.calls += truth.size;
  lengths.push(hits.filter((hit) => !hit.sure).length);
}

lengths.sort((a, b) => a - b);
const shares = [sums.right / (sums.right + sums.wrong), sums.right / sums.calls, (sums.right + sums.possible) / sums.calls];
const possible = [0.5, 0.9, 1].map((share) => lengths[Math.ceil(share * lengths.length) - 1]).join(" / ");
console.log("| Project | Targets | True calls | Sure hits right | Calls found as sure | Found at all | Possible hits: median / 90% / most | Sure, but unknown to the compiler |");
console.log(`| ${[path.basename(options.tree), targets.length, sums.calls, ...shares.map((share) => `${(100 * share).toFixed(1)}%`), possible, sums.unjudged].join(" | ")} |`);
const hasLimits = ["typescript", "go"].includes(options.language);
process.exitCode = hasLimits && [0.98, 0.9, 0.99].some((least, index) => !(shares[index] >= least)) ? 1 : 0;
