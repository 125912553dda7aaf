// Usage: tidy.mjs CACHE FILE...
// Runs clang-tidy on all cores. A file costs seconds, so a clean result is remembered under a hash
// of everything that decides it. The hash holds no absolute path, so every clone shares the cache.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";

import { buildFolder, compileFlags, inputsOf, root } from "./compile-flags.mjs";

const run = promisify(execFile);
const [cache, ...files] = process.argv.slice(2);

const tidy = "clang-tidy-22";
const config = path.join(root, ".clang-tidy");
const version = execFileSync(tidy, ["--version"], { encoding: "utf8" }).split("\n")[0];
// The build's flags are GCC's, Catch2 uses __COUNTER__, and libstdc++ 12 calls what it deprecates.
const extraFlags = ["-Wno-unknown-warning-option", "-Wno-c2y-extensions", "-Wno-deprecated-declarations"];

const counts = { checked: 0, cached: 0, failed: 0 };
/** @type {Set<string>} */
const covered = new Set();

/**
 * @param {string[]} flags
 * @param {string[]} inputs
 */
function cacheEntry(flags, inputs) {
  const facts = [
    version,
    flags.map((flag) => flag.replaceAll(root, ".")),
    [".clang-tidy", ...inputs].map((file) => [file, fs.readFileSync(path.join(root, file), "utf8")]),
  ];
  return path.join(cache, createHash("sha256").update(JSON.stringify(facts)).digest("hex"));
}

/** @param {string} file */
async function check(file) {
  const flags = [...(await compileFlags(file)), ...extraFlags];
  const inputs = await inputsOf(file, flags);
  inputs.forEach((input) => covered.add(input));
  const entry = cacheEntry(flags, inputs);
  if (fs.existsSync(entry)) {
    counts.cached++;
    return;
  }
  console.log(`clang-tidy ${file}`);
  const args = ["--quiet", `--config-file=${config}`, path.join(root, file), "--", ...flags];
  await run(tidy, args, { cwd: buildFolder, maxBuffer: Infinity });
  counts.checked++;
  // A file saved during the run may not be the one that passed.
  if (cacheEntry(flags, inputs) === entry) fs.writeFileSync(entry, "");
}

/** @param {string[]} queue */
async function checkAll(queue) {
  const work = async () => {
    for (let file; (file = queue.shift()); ) {
      await check(file).catch((error) => {
        counts.failed++;
        console.error(error.stdout || error.stderr || error.message);
      });
    }
  };
  await Promise.all(Array.from({ length: os.availableParallelism() }, work));
}

fs.mkdirSync(cache, { recursive: true });
await checkAll(files.filter((file) => /\.c(pp)?$/.test(file)));
// A header is checked with the sources that include it, and alone only if none does.
await checkAll(files.filter((file) => /\.h(pp)?$/.test(file) && !covered.has(file)));

console.log(`clang-tidy: ${counts.checked} clean, ${counts.cached} cached, ${counts.failed} faulty`);
process.exitCode = counts.failed > 0 ? 1 : 0;
