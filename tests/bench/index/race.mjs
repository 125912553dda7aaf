// Scan and find beside a bare parse, `git status` and npm's openwolf.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { GIT, medians } from "./tree.mjs";

/** @typedef {import("./tree.mjs").Tree} Tree */
/** @typedef {import("../index.mjs").Setup} Setup */
/** @typedef {import("../index.mjs").Row} Row */

export function buildBareParse() {
  const cwd = path.join(import.meta.dirname, "../../..");
  execFileSync("cmake", ["--preset", "default"], { cwd });
  execFileSync("cmake", ["--build", "--preset", "default", "--target", "bare_parse"], { cwd });
  return path.join(cwd, "build/default/tests/bench/bare_parse");
}

/**
 * The processor time that tree-sitter alone needs for the tracked files.
 * @param {Tree} tree
 * @param {{binary: string, bareParse: string}} setup
 */
export function bareParseMs(tree, { binary, bareParse }) {
  const folder = path.join(binary, "../../lib/openwolf/symbols/languages");
  const files = tree.run([GIT, "ls-files", "-z"]).out.split("\0");
  let seconds = 0;
  for (const library of fs.readdirSync(folder).filter((name) => name.endsWith(".so"))) {
    const { name } = path.parse(library);
    const toml = fs.readFileSync(path.join(folder, `${name}.toml`), "utf8");
    const extensions = JSON.parse(/^extensions = (.*)$/m.exec(toml)?.[1] ?? "[]");
    const entry = /^function = "(.*)"$/m.exec(toml)?.[1] ?? `tree_sitter_${name}`;
    const own = files.filter((file) => extensions.includes(path.extname(file).slice(1)));
    const list = own.map((file) => `${file}\n`).join("");
    seconds += Number(tree.run([bareParse, path.join(folder, library), entry], list).out);
  }
  return seconds * 1000;
}

/**
 * @param {Tree} tree
 * @param {{binary: string}} setup
 */
export function coldScanMs(tree, { binary }) {
  const derived = ["anatomy.md", "anatomy-symbols.json", "anatomy-graph.json"];
  tree.remove(...[...derived, "state/anatomy.db", "state/symbols.db"].map((n) => `.wolf/${n}`));
  const { ms, out } = tree.run([binary, "scan", "--json"]);
  const { files, examined, symbols } = JSON.parse(out);
  assert.ok(examined >= files && symbols.parsed > 0 && symbols.pending === 0, out);
  return ms;
}

/**
 * @param {Tree} tree
 * @param {Setup} setup
 */
function setUpPeer(tree, { peer }) {
  tree.run([peer, "init", "--agent", "claude"]);
  const config = JSON.parse(fs.readFileSync(tree.path(".wolf/config.json"), "utf8"));
  config.openwolf.anatomy.max_files = 1_000_000;
  fs.writeFileSync(tree.path(".wolf/config.json"), JSON.stringify(config));
}

/**
 * @param {Tree} ours
 * @param {Tree} theirs
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function race(ours, theirs, setup) {
  const { binary, peer, name, rounds } = setup;
  ours.run([binary, "init", "--agent", "claude"]);
  setUpPeer(theirs, setup);
  const [cold, bare, peerCold] = medians(
    rounds,
    () => coldScanMs(ours, setup),
    () => bareParseMs(ours, setup) / os.availableParallelism(),
    () => {
      theirs.remove(".wolf/anatomy.md", ".wolf/anatomy-index.json", ".wolf/_scan-state.json");
      return theirs.run([peer, "scan"]).ms;
    },
  );
  const [rescan, status] = medians(
    rounds * 7,
    () => ours.run([binary, "scan"]).ms,
    () => ours.run([GIT, "status"]).ms,
  );
  const [find, peerFind] = medians(
    rounds * 3,
    () => findMs(ours, setup),
    () => theirs.run([peer, "find", name]).ms,
  );
  return [
    { what: "Cold scan", ms: cold, beside: "bare parse / cores", otherMs: bare, most: 2 },
    { what: "Cold scan", ms: cold, beside: "the peer", otherMs: peerCold, most: 1 / 2 },
    { what: "Rescan", ms: rescan, beside: "git status", otherMs: status, most: 3 },
    { what: "find", ms: find, beside: "the peer", otherMs: peerFind, most: 1 / 25 },
  ];
}

/**
 * @param {Tree} tree
 * @param {{binary: string, name: string}} setup
 */
export function findMs(tree, { binary, name }) {
  const { ms, out } = tree.run([binary, "find", "--json", name]);
  const { hits, partial } = JSON.parse(out);
  assert.ok(hits[0]?.why === "symbol exact" && !partial, `no symbol is named ${name}: ${out}`);
  return ms;
}
