// openwolf's token estimates beside a real tokenizer, on files of the installed Debian packages.
// Exits with 1 if the error at the 95th percentile is over 12%.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const { values: options } = parseArgs({
  options: { prefix: { type: "string" }, peer: { type: "string" }, seed: { type: "string", default: "1" } },
});
const { countTokens } = createRequire(path.resolve(options.peer, "package.json"))("gpt-tokenizer");

const KINDS = "c h hpp py js ts go rs rb pm sh cmake md rst txt html css json xml yaml".split(" ");
const FILES_OF_A_KIND = 40;
const FILES_OF_A_PACKAGE = 8; // Of one kind, so that no large package speaks for it.
const [SMALLEST, LARGEST] = [500, 200_000];
const LISTS = "/var/lib/dpkg/info";

/** Text files of each kind, in an order that only the seed decides. @returns {{kind: string, text: string}[]} */
function sample() {
  const candidates = fs
    .readdirSync(LISTS)
    .filter((list) => list.endsWith(".list"))
    .flatMap((list) => fs.readFileSync(path.join(LISTS, list), "utf8").split("\n").map((file) => ({ list, file })))
    .map((each) => ({ ...each, kind: path.extname(each.file).slice(1) }))
    .filter(({ kind }) => KINDS.includes(kind))
    .map((each) => ({ ...each, order: createHash("sha1").update(options.seed + each.file).digest("hex") }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  const taken = {};
  return candidates.flatMap(({ list, file, kind }) => {
    if (taken[kind] >= FILES_OF_A_KIND || taken[kind + list] >= FILES_OF_A_PACKAGE) return [];
    const info = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!info?.isFile() || info.size < SMALLEST || info.size > LARGEST) return [];
    const text = fs.readFileSync(file, "utf8");
    if (/[\0\uFFFD]/.test(text)) return [];
    for (const key of [kind, kind + list]) taken[key] = (taken[key] ?? 0) + 1;
    return [{ kind, text }];
  });
}

/** Each file's relative error, by the figure that the index gives. @returns {{kind: string, error: number}[]} */
function errors(/** @type {{kind: string, text: string}[]} */ files, /** @type {string} */ scratch) {
  const [cwd, HOME] = ["project", "home"].map((name) => path.join(scratch, name));
  for (const folder of [cwd, HOME]) fs.mkdirSync(folder);
  const binary = path.resolve(options.prefix, "bin/openwolf");
  const openwolf = (...args) => JSON.parse(execFileSync(binary, [...args, "--json"], { cwd, env: { HOME } }));
  files.forEach(({ kind, text }, index) => fs.writeFileSync(path.join(cwd, `sample${index}.${kind}`), text));
  openwolf("init", "--agent", "claude");
  return files.map(({ kind, text }, index) => {
    const [{ tokens }] = openwolf("find", `sample${index}.${kind}`).hits;
    return { kind, error: tokens / countTokens(text, { disallowedSpecial: new Set() }) - 1 };
  });
}

/** In percent. */
function summary(/** @type {{error: number}[]} */ results) {
  const sizes = results.map(({ error }) => Math.abs(error)).sort((a, b) => a - b);
  const percent = (share) => Math.round(share * 1000) / 10;
  const at = (rank) => percent(sizes[Math.ceil(rank * sizes.length) - 1]);
  const bias = percent(results.reduce((sum, { error }) => sum + error, 0) / results.length);
  return { files: sizes.length, bias, median: at(0.5), p95: at(0.95), worst: at(1) };
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "tokens-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
const results = errors(sample(), scratch);
const table = {};
for (const kind of KINDS) {
  const ofKind = results.filter((result) => result.kind === kind);
  if (ofKind.length > 0) table[kind] = summary(ofKind);
}
table.all = summary(results);
console.table(table);
process.exitCode = table.all.p95 <= 12 ? 0 : 1;
