// What the recall benchmarks share: a scratch project, and conversations stored as transcripts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

/** @typedef {{id: string, session: number, date: string, speaker: string, text: string}} Turn */
/** @typedef {{question: string, evidence: string[], category: string}} Question */

export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "recall-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

/**
 * @param {Record<string, string>} defaults An empty one marks an option that must be given.
 * @returns {Record<string, string>}
 */
export function readOptions(defaults) {
  const all = Object.entries({ prefix: "", peer: "unused", ...defaults });
  const options = Object.fromEntries(all.map(([name, value]) => [name, { type: "string", default: value }]));
  const { values } = parseArgs({ options });
  const missing = Object.keys(options).find((name) => !values[name]);
  if (missing) {
    console.error(`bench: give --${missing} PATH; see docs/measurements.md`);
    process.exit(2);
  }
  return values;
}

/** @param {string} file */
export function readLines(file) {
  return fs.readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
}

/**
 * @param {string} folder
 * @returns {{name: string, turns: Turn[], questions: Question[]}[]}
 */
export function readSet(folder) {
  const file = (name, part) => path.join(folder, name, `${part}.jsonl`);
  return fs
    .readdirSync(folder)
    .filter((name) => fs.existsSync(file(name, "docs")))
    .map((name) => ({ name, turns: readLines(file(name, "docs")), questions: readLines(file(name, "questions")) }));
}

export class Project {
  /** @param {string} prefix Where openwolf is installed. */
  constructor(prefix) {
    const folder = fs.mkdtempSync(path.join(scratch, "run-"));
    this.binary = path.resolve(prefix, "bin/openwolf");
    this.root = path.join(folder, "project");
    this.env = { HOME: path.join(folder, "home"), PATH: "/usr/bin:/bin", TZ: "UTC" };
    this.transcripts = path.join(this.env.HOME, ".claude/projects", this.root.replace(/[^a-z0-9]/gi, "-"));
    for (const each of [this.root, this.transcripts]) fs.mkdirSync(each, { recursive: true });
    this.spawn(["git", "init", "--quiet"]);
    this.run(["init", "--agent", "claude"]);
  }

  /**
   * @param {string[]} argv
   * @param {string} [input]
   */
  spawn([program, ...args], input = "") {
    const stdio = ["pipe", "pipe", "pipe", "pipe"];
    const result = spawnSync(program, args, { cwd: this.root, env: this.env, encoding: "utf8", input, stdio });
    assert.equal(result.status, 0, `${args.join(" ")}\n${result.stdout}${result.stderr}`);
    return result;
  }

  /**
   * @param {string[]} args
   * @param {string} [input]
   */
  run(args, input) {
    return this.spawn([this.binary, ...args], input).stdout;
  }

  /**
   * @param {string} session
   * @param {object} fields
   */
  payload(session, fields) {
    const transcript = path.join(this.transcripts, `${session}.jsonl`);
    return JSON.stringify({ session_id: session, cwd: this.root, transcript_path: transcript, ...fields });
  }

  /**
   * Adds a turn to a Claude Code transcript, and returns the file.
   * @param {string} session
   * @param {Turn} turn
   * @param {"user" | "assistant"} role
   */
  say(session, turn, role) {
    const text = `${turn.speaker}: ${turn.text}`;
    const message = { role, content: role === "user" ? text : [{ type: "text", text }] };
    const timestamp = `${turn.date}:00.000Z`;
    const record = { type: role, uuid: `${session}-${turn.id}`, sessionId: session, cwd: this.root, timestamp, message };
    const file = path.join(this.transcripts, `${session}.jsonl`);
    fs.appendFileSync(file, `${JSON.stringify(record)}\n`);
    return file;
  }

  /**
   * Writes a transcript for each session, and returns the turns' ids by "file:line".
   * @param {string} name
   * @param {Turn[]} turns
   */
  store(name, turns) {
    const lines = new Map();
    const ids = new Map();
    for (const turn of turns) {
      const file = this.say(`${name}-${turn.session}`, turn, turn.speaker === turns[0].speaker ? "user" : "assistant");
      lines.set(file, (lines.get(file) ?? 0) + 1);
      ids.set(`${file}:${lines.get(file)}`, turn.id);
    }
    return ids;
  }
}

/** @param {string[]} misses */
export function finish(misses) {
  for (const miss of misses) console.error(`missed: ${miss}`);
  process.exitCode = misses.length > 0 ? 1 : 0;
}
