// Compares `openwolf find --file` with an independent parser. docs/measurements.md has the method.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { tagsOf } from "./ctags.mjs";

/** @typedef {[container: string, name: string, start: number, end: number]} Definition */
/** @typedef {{path: string, definitions: Definition[]}} Parsed */
/** @typedef {(expected: Definition, ours: Definition) => boolean} Agreement */
/** @typedef {{extensions: string[], parse: (paths: string[]) => Parsed[] | Promise<Parsed[]>, agrees: Agreement, least: number}} Oracle */

const USAGE = `Usage: node tests/oracles/compare.mjs python|typescript|go|c|cpp|java TREE
         [--every N] [--openwolf PROGRAM]
Prints each miss, then the totals. --every N takes each Nth file.`;

/** @param {string} name */
const here = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @type {(program: string, ...options: string[]) => Oracle["parse"]} */
const external =
  (program, ...options) =>
  (paths) =>
    execFileSync(program, options, { input: paths.join("\n"), encoding: "utf8", maxBuffer: 1 << 30 })
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));

/** @type {Oracle["parse"]} */
async function typescript(paths) {
  const { definitionsOf } = await import("./typescript.mjs");
  return paths.map((path) => ({ path, definitions: definitionsOf(path) }));
}

/** @type {Omit<Oracle, "extensions" | "parse">} */
const exact = { least: 99.5, agrees: (a, b) => a.every((part, index) => part === b[index]) };

// ctags gives the line of the name, not of the start, and spells operators in its own way.
/** @type {(name: string) => string} */
const plain = (name) => name.replace(/^operator\b.*/, "operator");
/** @type {Omit<Oracle, "extensions">} */
const ctags = {
  least: 0,
  parse: tagsOf,
  agrees: (a, b) => a[3] === b[3] && b[2] <= a[2] && plain(a[1]) === plain(b[1]),
};

/** @type {Record<string, Oracle>} */
const ORACLES = {
  python: { ...exact, extensions: [".py"], parse: external("python3", here("python.py")) },
  typescript: { ...exact, extensions: [".ts", ".tsx"], parse: typescript },
  go: { ...exact, extensions: [".go"], parse: external("go", "run", here("go.go")) },
  c: { ...ctags, extensions: [".c"] },
  cpp: { ...ctags, extensions: [".cpp", ".cc", ".hpp"] },
  java: { ...ctags, extensions: [".java"] },
};

/** @type {(folder: string) => string[]} */
const filesUnder = (folder) =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : entry.isFile() ? [path] : [];
  });

/**
 * Copies the files into a project under `scratch`, and gives what openwolf finds in one of them.
 * They get plain names, because a scan leaves out folders such as venv/ and vendor/.
 * @type {(program: string, scratch: string, paths: string[]) => (path: string) => Definition[]}
 */
function indexed(program, scratch, paths) {
  const [cwd, HOME] = [join(scratch, "project"), join(scratch, "home")];
  for (const folder of [join(cwd, ".wolf"), HOME]) mkdirSync(folder, { recursive: true });
  /** @type {(path: string) => string} */
  const copyOf = (path) => `${paths.indexOf(path)}${extname(path)}`;
  for (const path of paths) cpSync(path, join(cwd, copyOf(path)));
  /** @type {(...words: string[]) => string} */
  const run = (...words) =>
    execFileSync(program, words, { cwd, env: { HOME }, encoding: "utf8", maxBuffer: 1 << 30 });
  run("scan");
  return (path) => {
    /** @type {{hits: {container?: string, symbol: string, startLine: number, endLine: number}[]}} */
    const { hits } = JSON.parse(run("find", "--file", copyOf(path), "--json"));
    return hits.map((hit) => [hit.container ?? "", hit.symbol, hit.startLine, hit.endLine]);
  };
}

/** @type {(oracle: Oracle, files: Parsed[], find: (path: string) => Definition[]) => number} */
function report(oracle, files, find) {
  let [total, missed, surplus] = [0, 0, 0];
  for (const { path, definitions } of files) {
    const ours = find(path);
    for (const expected of definitions) {
      total += 1;
      const index = ours.findIndex((each) => oracle.agrees(expected, each));
      if (index >= 0) {
        ours.splice(index, 1);
        continue;
      }
      missed += 1;
      const near = ours.find((each) => each[1] === expected[1]);
      console.log(`${path} ${JSON.stringify(expected)}: ${near ? JSON.stringify(near) : "absent"}`);
    }
    surplus += ours.length;
  }
  const percent = (100 * (total - missed)) / total;
  console.log(
    `${files.length} files, ${total} definitions, ${missed} missed, ${percent.toFixed(2)}% agree; ` +
      `${surplus} symbols match none`,
  );
  return percent;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    every: { type: "string", default: "1" },
    openwolf: { type: "string", default: here("../../build/default/bin/openwolf") },
  },
});
const chosen = ORACLES[positionals[0]];
if (!chosen || positionals.length !== 2) {
  console.error(USAGE);
  process.exit(2);
}
const root = resolve(positionals[1]);
const sample = filesUnder(root)
  .filter((path) => chosen.extensions.includes(extname(path)))
  .sort()
  .filter((_, index) => index % Number(values.every) === 0);
const temporary = mkdtempSync(join(tmpdir(), "openwolf-oracle-"));
try {
  const finder = indexed(resolve(values.openwolf), temporary, sample);
  process.exitCode = report(chosen, await chosen.parse(sample), finder) >= chosen.least ? 0 : 1;
} finally {
  rmSync(temporary, { recursive: true });
}
