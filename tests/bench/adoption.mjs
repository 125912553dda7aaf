// Adopts real .wolf/ folders, and checks that every command works and nothing authored is lost.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const text = /** @type {const} */ ({ type: "string" });
const { prefix, folders } = parseArgs({ options: { prefix: text, peer: text, folders: text } }).values;
if (!prefix || !folders) {
  console.error("usage: scripts/test --bench adoption --folders DIR");
  console.error("DIR holds copies of .wolf/ folders, and may give their counts in SOURCES.md.");
  process.exit(2);
}

// What the older tools wrote themselves, and a scan replaces.
const GENERATED = /^(> (Auto-maintained|Files:|Status:)|#+ .*\/$|- (fn|class|section|method) `)/;
const ENTRY = /^- `[^`]+`(?: (?:—|--) (.*?))?(?: ?\(~\d+ tok\))?$/;

/** @param {string} file */
const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "") : "");

/** @param {string} file */
function bugsIn(file) {
  const log = JSON.parse(read(file) || "[]");
  return /** @type {object[]} */ (log.bugs ?? log).map((bug) => JSON.stringify(bug));
}

/**
 * Headings count without their level, since distill may change that.
 * @param {string} file
 */
function authoredLines(file) {
  let lines = read(file).split("\n").map((line) => line.trim());
  if (path.basename(file) === "anatomy.md") {
    lines = lines
      .filter((line) => !GENERATED.test(line))
      .map((line) => (ENTRY.test(line) ? (ENTRY.exec(line)?.[1] ?? "") : line));
  }
  return lines.map((line) => line.replace(/^#+ /, "")).filter(Boolean);
}

/**
 * @param {string} source
 * @param {string} wolf
 */
function losses(source, wolf) {
  const kept = fs
    .readdirSync(wolf, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".md") && !name.startsWith("backups"))
    .map((name) => read(path.join(wolf, name)))
    .join("\n");
  const lines = fs
    .readdirSync(source)
    .filter((name) => name.endsWith(".md") && !["OPENWOLF.md", "ENGINE.md"].includes(name))
    .flatMap((name) => authoredLines(path.join(source, name)));
  const keptBugs = ["buglog.json", "buglog-archive.json"].flatMap((name) => bugsIn(path.join(wolf, name)));
  const lostBugs = bugsIn(path.join(source, "buglog.json")).filter((bug) => !keptBugs.includes(bug));
  return { lines: lines.length, lost: [...lines.filter((line) => !kept.includes(line)), ...lostBugs] };
}

/**
 * From the folder's row in SOURCES.md; the ledger's cell gives rows / distinct ids / its own total.
 * @param {string} name
 */
function expectedCounts(name) {
  const rows = read(path.join(String(folders), "SOURCES.md")).split("\n");
  const cells = rows.find((row) => row.startsWith(`| \`${name}\``))?.split("|");
  const sessions = Number(cells?.[5].split("/")[1] ?? 0);
  return cells && { bugs: parseInt(cells[3]), rules: parseInt(cells[4]), sessions };
}

/**
 * @param {string} source
 * @param {string} scratch
 */
function adopt(source, scratch) {
  const [cwd, home] = ["shop", "home"].map((name) => path.join(scratch, name));
  const wolf = path.join(cwd, ".wolf");
  for (const folder of [wolf, home]) fs.mkdirSync(folder, { recursive: true });
  for (const name of fs.readdirSync(source)) {
    fs.writeFileSync(path.join(wolf, name), fs.readFileSync(path.join(source, name)));
  }
  const options = { cwd, env: { HOME: home, PATH: "/usr/bin:/bin" }, maxBuffer: 1 << 28 };
  spawnSync("git", ["init", "--quiet"], options);

  /** @param {string[]} args */
  function run(...args) {
    const result = spawnSync(path.join(String(prefix), "bin/openwolf"), [...args, "--json"], options);
    // lint exits with 1 for an error in the notes, such as a repeated id.
    const passed = result.status === 0 || (args[0] === "lint" && result.stdout.length > 0);
    assert.ok(passed, `${args.join(" ")} in ${source}\n${result.stdout}${result.stderr}`);
    return JSON.parse(String(result.stdout));
  }
  /** @param {string} what */
  const exported = (what) => run("export", what).length;

  for (const command of ["init", "status", "lint", "distill", "doctor", "report"]) run(command);
  run("recall", "file");
  assert.equal(run("init").adopted, false);
  const rules = run("rules", "--section", "do-not-repeat").length;
  return { counts: { bugs: exported("bugs"), rules, sessions: exported("sessions") }, ...losses(source, wolf) };
}

for (const entry of fs.readdirSync(folders, { withFileTypes: true })) {
  if (!entry.isDirectory()) continue;
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "adoption-"));
  try {
    const { counts, lines, lost } = adopt(path.join(folders, entry.name), scratch);
    console.log(`${entry.name}: ${JSON.stringify(counts)}, ${lines} lines, ${lost.length} lost`);
    assert.deepEqual(lost.slice(0, 5), []);
    assert.deepEqual(counts, expectedCounts(entry.name) ?? counts);
  } catch (error) {
    console.error(String(error));
    process.exitCode = 1;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}
