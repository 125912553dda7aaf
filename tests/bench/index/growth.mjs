// What a huge tree costs beside a small one.
import assert from "node:assert/strict";
import fs from "node:fs";

import * as claude from "../adapters/claude.mjs";
import { findMs } from "./race.mjs";
import { medians } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Tree} Tree */
/** @typedef {import("../index.mjs").Setup} Setup */

const PROBE = "bench_probe.py";
const TOOL_HOOKS = ["read", "write", "shell"].flatMap((tool) => [`before_${tool}`, `after_${tool}`]);
const HOOKS = ["session_start", ...TOOL_HOOKS, "turn_end"];

/**
 * One hook of a session that reads a file, edits it and runs a command.
 * @param {Tree} tree
 * @param {string} binary
 * @param {string} hook
 * @param {string} session
 */
function hookMs(tree, binary, hook, session) {
  const file = tree.path(PROBE);
  const content = `"""A probe."""\nSESSION = 0\n${"print(SESSION)\n".repeat(100)}`;
  const [removed, added] = ["SESSION = 0\n", `SESSION = "${session}"\n`];
  if (hook === "session_start") fs.writeFileSync(file, content);
  if (hook === "after_write") fs.writeFileSync(file, content.replace(removed, added));
  const call = { hook, session, id: HOOKS.indexOf(hook), root: tree.root, file, content };
  const payload = claude.payload({ ...call, removed, added, command: "make", output: "done\n" });
  const variables = claude.environment(tree.root);
  const { ms, out } = tree.run([binary, "hook", "claude"], JSON.stringify(payload), variables);
  // Hooks exit 0 whatever happens, and one that gave up early would look fast.
  assert.ok(hook !== "before_read" || out.includes("A probe"), `the read got no hint: ${out}`);
  return ms;
}

/**
 * @param {Tree} tree
 * @param {string} binary
 */
function index(tree, binary) {
  const init = tree.run([binary, "init", "--agent", "claude"]);
  const scan = tree.run([binary, "scan", "--json"]);
  return { init, scan, report: JSON.parse(scan.out) };
}

/**
 * @param {Tree} huge
 * @param {Tree} small
 * @param {Setup} setup
 * @returns {import("../index.mjs").Row[]}
 */
export function growth(huge, small, setup) {
  const { binary, rounds } = setup;
  index(small, binary);
  const { init, scan, report } = index(huge, binary);
  const megabytes = (/** @type {string} */ name) => fs.statSync(huge.path(`.wolf/${name}`)).size / 1e6;
  const stores = megabytes("state/anatomy.db") + megabytes("state/symbols.db");
  console.log(`${report.files} files, ${report.symbols.symbols} symbols`);
  console.log(`init: ${(init.ms / 1000).toFixed(1)} s`);
  console.log(`scan of the ${report.symbols.parsed} files left: ${(scan.ms / 1000).toFixed(1)} s`);
  console.log(`peak memory: ${Math.max(init.megabytes, scan.megabytes).toFixed(0)} MB`);
  console.log(`index: ${stores.toFixed(0)} MB; anatomy.md: ${megabytes("anatomy.md").toFixed(2)} MB`);
  assert.ok(scan.megabytes < 1000, "the scan took 1 GB or more");

  const finds = medians(
    rounds * 7,
    () => findMs(huge, setup),
    () => findMs(small, { binary, name: setup.smallName }),
  );
  let session = "";
  const turn = HOOKS.flatMap((hook) =>
    [huge, small].map((tree) => () => {
      if (hook === HOOKS[0] && tree === huge) session = crypto.randomUUID();
      return hookMs(tree, binary, hook, session);
    }),
  );
  const times = [...finds, ...medians(rounds * 7, ...turn)];
  huge.remove(PROBE);
  return ["find", ...HOOKS].map((what, row) => ({
    what,
    ms: times[2 * row],
    beside: "the small tree",
    otherMs: times[2 * row + 1],
    most: what === "find" ? 5 : TOOL_HOOKS.includes(what) ? 1.25 : undefined,
  }));
}
