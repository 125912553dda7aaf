// How many lines of real source trees the privacy filter alters. docs/measurements.md has the method.
//   scripts/test --bench false-masks [--show KIND] TREE...
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

const MOST_IN_100_000 = 1;
const SOURCE = /\.(c|cc|cpp|cs|go|h|hpp|java|js|jsx|kt|mjs|php|pl|pm|py|rb|rs|sh|svelte|swift|ts|tsx|vue)$/;
// These hold keys and passwords on purpose, so a mask there says nothing about wrong ones.
const TEST = /(^|[/._-])(e2e|fixtures?|spec|tests?|testdata)[/._-]/;

const text = { type: /** @type {const} */ ("string") };
const { values, positionals: trees } = parseArgs({
  options: { prefix: text, peer: text, program: text, show: text },
  allowPositionals: true,
});
if (trees.length === 0) {
  console.error("bench: name one or more source trees, such as /usr/include");
  process.exit(2);
}

function builtProgram() {
  const cwd = path.resolve(path.dirname(new URL(import.meta.url).pathname), "../..");
  execFileSync("cmake", ["--build", "--preset", "default", "--target", "masked_lines"], { cwd });
  return path.join(cwd, "build/default/tests/bench/masked_lines");
}

/**
 * @param {string} tree
 * @returns {string[]}
 */
function sourcesIn(tree, folder = "") {
  return fs.readdirSync(path.join(tree, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.isDirectory()) return sourcesIn(tree, name);
    return entry.isFile() && SOURCE.test(name) && !TEST.test(name) ? [path.join(tree, name)] : [];
  });
}

const program = values.program ?? builtProgram();
const all = { lines: 0, code: 0, output: 0, prose: 0 };
/** @type {Record<string, Record<string, number>>} */
const table = {};
for (const tree of trees) {
  const printed = execFileSync(program, { input: sourcesIn(tree).join("\n"), encoding: "utf8", maxBuffer: 1 << 28 });
  const rows = printed.trimEnd().split("\n").map((line) => line.split("\t"));
  const [, lines, bytes, seconds] = rows.find(([kind]) => kind === "total prose") ?? [];
  const of = (/** @type {string | undefined} */ wanted) => rows.filter(([kind]) => kind === wanted);
  for (const [, place, line] of of(values.show)) console.log(`${place}: ${line}`);
  const counts = { lines: Number(lines), code: of("code").length, output: of("output").length, prose: of("prose").length };
  for (const [name, count] of Object.entries(counts)) all[name] += count;
  table[path.basename(tree)] = { ...counts, "MB/s": Math.round(Number(bytes) / Number(seconds) / 1e6) };
}
console.table({ ...table, all });

// Every masked line counts as wrong, so the figure is an upper bound.
const rate = (100_000 * all.code) / all.lines;
console.log(`As code, ${rate.toFixed(2)} in 100,000 lines are altered; the limit is ${MOST_IN_100_000}.`);
process.exit(rate < MOST_IN_100_000 ? 0 : 1);
