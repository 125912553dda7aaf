// A source tree in which programs are run and timed, with a HOME of its own.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** @typedef {{ms: number, megabytes: number, out: string}} Sample */

export const GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();

export class Tree {
  /**
   * @param {string} root
   * @param {string} folder A scratch folder for the HOME.
   * @param {string} tools A folder with `node` and the built `launch`.
   */
  constructor(root, folder, tools) {
    this.root = root;
    this.folder = folder;
    this.launch = path.join(tools, "launch");
    this.env = { HOME: path.join(folder, "home"), LANG: "C.UTF-8", PATH: `${tools}:/usr/bin:/bin` };
    fs.mkdirSync(this.env.HOME, { recursive: true });
  }

  /**
   * A committed copy of `source` in `folder`.
   * @param {string} source
   * @param {string} folder
   * @param {string} tools
   */
  static copyOf(source, folder, tools) {
    const tree = new Tree(path.join(folder, "tree"), folder, tools);
    const filter = (/** @type {string} */ file) =>
      ![".git", ".wolf"].includes(path.basename(file)) && fs.existsSync(file);
    fs.cpSync(source, tree.root, { recursive: true, dereference: true, filter });
    // Real projects ignore something, and a scan must then ask git what it tracks.
    fs.appendFileSync(tree.path(".gitignore"), "\n/bench.log\n");
    fs.writeFileSync(tree.path("bench.log"), "");
    tree.run([GIT, "init", "--quiet"]);
    tree.run([GIT, "add", "--all"]);
    const author = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
    tree.run([GIT, ...author, "-c", "gc.auto=0", "commit", "--quiet", "--message=Import"]);
    return tree;
  }

  /** @param {string} name */
  path(name) {
    return path.join(this.root, name);
  }

  /** @param {string[]} names */
  remove(...names) {
    for (const name of names) fs.rmSync(this.path(name), { force: true });
  }

  /**
   * @param {string[]} argv
   * @param {string} [input]
   * @param {Record<string, string>} [variables]
   * @returns {Sample}
   */
  run(argv, input = "", variables = {}) {
    const inputFile = path.join(this.folder, "input");
    fs.writeFileSync(inputFile, input);
    const stdin = fs.openSync(inputFile, "r");
    const { status, output, error } = spawnSync(this.launch, argv, {
      cwd: this.root,
      env: { ...this.env, ...variables },
      stdio: [stdin, "pipe", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: 1 << 28,
    });
    fs.closeSync(stdin);
    assert.ifError(error);
    assert.equal(status, 0, `${argv.join(" ")}\n${output[1]}${output[2]}`);
    const [nanoseconds, kibibytes] = String(output[3]).split(" ").map(Number);
    return { ms: nanoseconds / 1e6, megabytes: (kibibytes * 1024) / 1e6, out: String(output[1]) };
  }
}

/**
 * Runs the tasks in turns, so that a change of load meets them all, and gives each one's median.
 * @param {number} rounds
 * @param {(() => number)[]} tasks
 */
export function medians(rounds, ...tasks) {
  const results = Array.from({ length: rounds }, () => tasks.map((task) => task()));
  const sorted = tasks.map((_, index) => results.map((row) => row[index]).sort((a, b) => a - b));
  return sorted.map((times) => times[Math.floor(rounds / 2)]);
}
