// Times `openwolf audit` against a bare JSON parse of the same lines, and compares its memory on a
// transcript of 200 MB with that on a tenth of it. With --data DIR, the transcripts there are timed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

const text = /** @type {const} */ ({ type: "string" });
const { values: options } = parseArgs({ options: { prefix: text, peer: text, data: text } });
const binary = path.resolve(options.prefix ?? "", "bin/openwolf");
const MOST_TIMES = 3;
const MOST_GROWTH_MB = 4;
const RUNS = 3;

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "audit-bench-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true }));

/**
 * One conversation that reads parts of a real source file, as Claude Code records it.
 * @param {number} megabytes
 */
function transcriptOf(megabytes) {
  const source = fs.readFileSync(import.meta.filename, "utf8").repeat(4);
  const file = path.join(scratch, `${megabytes}.jsonl`);
  for (let step = 0, bytes = 0; bytes < megabytes * 1e6; ++step) {
    const content = source.slice(0, (step * 977) % 9000);
    const [id, file_path] = [`call-${step}`, `/project/src/${step % 500}.js`];
    const usage = { input_tokens: 3, cache_creation_input_tokens: 1500, cache_read_input_tokens: 20_000 + (step % 200) * 1500, output_tokens: 90 };
    const reply = (/** @type {object} */ block) => ({ type: "assistant", message: { id: `reply-${step}`, model: "big", usage, content: [block] } });
    const records = [
      reply({ type: "text", text: "I will read the next file." }),
      reply({ type: "tool_use", id, name: "Read", input: { file_path } }),
      { type: "user", message: { content: [{ type: "tool_result", tool_use_id: id, content }] }, toolUseResult: { file: { content } } },
    ];
    const common = { sessionId: "one", cwd: "/project", timestamp: new Date(1.77e12 + step * 9000).toISOString() };
    const lines = records.map((record, index) => `${JSON.stringify({ ...common, uuid: `${step}-${index}`, ...record })}\n`).join("");
    fs.appendFileSync(file, lines);
    bytes += lines.length;
  }
  return file;
}

/** @param {string[]} files */
function parseSeconds(files) {
  const started = performance.now();
  for (const line of files.flatMap((file) => fs.readFileSync(file, "utf8").split("\n"))) {
    if (line) JSON.parse(line);
  }
  return (performance.now() - started) / 1000;
}

/** @param {string} target */
async function audit(target) {
  const started = performance.now();
  const child = spawn(binary, ["audit", target, "--json"], { cwd: scratch, env: { HOME: scratch }, stdio: ["ignore", "pipe", "inherit"] });
  let [printed, megabytes] = ["", 0];
  child.stdout.on("data", (part) => (printed += part));
  const timer = setInterval(() => {
    const status = fs.readFileSync(`/proc/${child.pid}/status`, "utf8");
    megabytes = Math.max(megabytes, Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1000);
  }, 5);
  child.on("exit", () => clearInterval(timer));
  assert.equal((await once(child, "close"))[0], 0);
  return { seconds: (performance.now() - started) / 1000, megabytes, requests: JSON.parse(printed).requests };
}

const large = transcriptOf(200);
const target = options.data ? path.resolve(options.data) : large;
const files = options.data
  ? fs.readdirSync(target, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl")).map((name) => path.join(target, name))
  : [large];
let [parse, read, requests] = [Infinity, Infinity, 0];
for (let run = 0; run < RUNS; ++run) {
  parse = Math.min(parse, parseSeconds(files));
  const result = await audit(target);
  [read, requests] = [Math.min(read, result.seconds), result.requests];
}
const size = files.reduce((sum, file) => sum + fs.statSync(file).size, 0) / 1e6;
console.log(`${size.toFixed(0)} MB, ${requests} requests: audit ${read.toFixed(2)} s, bare parse ${parse.toFixed(2)} s, ${(read / parse).toFixed(2)} times`);

const [small, whole] = [await audit(transcriptOf(20)), await audit(large)];
console.log(`Peak memory: ${small.megabytes.toFixed(1)} MB for a transcript of 20 MB, ${whole.megabytes.toFixed(1)} MB for one of 200 MB`);
process.exitCode = requests > 0 && read < MOST_TIMES * parse && whole.megabytes - small.megabytes < MOST_GROWTH_MB ? 0 : 1;
