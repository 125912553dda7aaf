// What must hold after each kill, and after the last.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const occurrences = (text, part) => text.split(part).length - 1;

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export class Audit {
  #misses = [];
  #sizes = {};

  constructor(project) {
    this.project = project;
    this.wolf = path.join(project.root, ".wolf");
  }

  /** Nothing is taken out of the Markdown notes here, so one that shrinks has lost something. */
  checkNotesAreWhole() {
    for (const name of ["buglog.json", "token-ledger.json"]) JSON.parse(this.#read(name));
    for (const name of ["cerebrum.md", "memory.md", "anatomy.md"]) {
      const note = this.#read(name);
      assert.ok(note.endsWith("\n") && note.length >= (this.#sizes[name] ?? 0), `${name} is cut short`);
      this.#sizes[name] = note.length;
    }
  }

  /** Returns what was missed, one line each. */
  finish(sessions) {
    const calls = sessions.flatMap((session) => session.calls);
    const events = sessions.flatMap((session) => this.#checkLog(session));
    this.#checkLedger(events, sessions.length);
    this.#checkEach(calls, "after_write", "memory.md", this.#read("memory.md"), (name) => `Created ${name} `);
    this.#checkEach(calls, "after_write", "anatomy.md", this.#read("anatomy.md"), (name) => `\`${name}\``);
    this.#checkEach(calls, "remember", "cerebrum.md", this.#read("cerebrum.md"));
    this.#checkEach(calls, "bug log", "the bug log and its archive", this.project.run(["export", "bugs"]));
    const conversations = sessions.map(({ id }) => this.project.run(["sessions", "show", id]));
    this.#checkEach(calls, "prompt", "the kept conversations", conversations.join(""));
    this.#checkLeftovers();
    const { problems } = JSON.parse(this.project.run(["status", "--json"]));
    const { damage } = JSON.parse(this.project.run(["doctor", "--dry-run", "--json"]));
    console.log(`${calls.filter(({ killed }) => !killed).length} calls finished.`);
    return [...this.#misses, ...problems, ...damage.map(({ file, fault }) => `${file} ${fault}`)];
  }

  #read(name) {
    return fs.readFileSync(path.join(this.wolf, name), "utf8");
  }

  #expect(holds, miss) {
    if (!holds) this.#misses.push(miss);
  }

  /** A finished call's trace is there once, and a killed one's once at most. */
  #checkEach(calls, kind, place, text, traceOf = (subject) => subject) {
    for (const { subject, killed } of calls.filter((call) => call.kind === kind)) {
      const count = occurrences(text, traceOf(subject));
      this.#expect(count === 1 || (killed && count === 0), `${subject} is in ${place} ${count} times`);
    }
  }

  /** Returns the kinds of the logged events. */
  #checkLog({ id, calls }) {
    const lines = this.#read(`../.git/openwolf/top/sessions/claude.${id}.log`).split("\n").filter((line) => line.startsWith("event\t"));
    // A kill can end a write at the edge of a page. Such a record counts for nothing.
    const events = lines.filter((line) => isJson(line.split("\t")[3]));
    if (events.length < lines.length) console.log(`Kills tore ${lines.length - events.length} of the records of ${id}.`);
    for (const kind of new Set(calls.map((call) => call.kind).filter((each) => !["remember", "bug log"].includes(each)))) {
      const made = calls.filter((call) => call.kind === kind);
      const logged = events.filter((line) => line.split("\t")[2] === kind);
      const finished = made.filter(({ killed }) => !killed).length;
      this.#expect(logged.length >= finished && logged.length <= made.length, `${id} logged ${logged.length} of ${finished} ${kind}`);
      if (/_(read|write)$/.test(kind)) this.#checkEach(calls, kind, `the log as ${kind}`, logged.join("\n"));
    }
    return events.map((line) => line.split("\t")[2]);
  }

  // The file comes first, since a report books what the hooks have not.
  #checkLedger(events, sessions) {
    const expected = [sessions, ...["after_read", "after_write"].map((kind) => events.filter((each) => each === kind).length)];
    const { lifetime } = JSON.parse(this.#read("token-ledger.json"));
    const report = JSON.parse(this.project.run(["report", "--json"]));
    for (const booked of [[lifetime.total_sessions, lifetime.total_reads, lifetime.total_writes], [report.sessions, report.reads, report.writes]]) {
      this.#expect(`${booked}` === `${expected}`, `the ledger has ${booked} sessions, reads and writes, and the logs ${expected}`);
    }
  }

  #checkLeftovers() {
    const files = (pattern) => fs.readdirSync(this.wolf, { recursive: true }).filter((name) => pattern.test(name)).map((name) => path.join(this.wolf, name));
    for (const file of files(/\.(lock|log)$/)) this.#expect(spawnSync("flock", ["-n", file, "true"]).status === 0, `${file} is locked`);
    const holds = path.join(this.project.env.HOME, ".openwolf/later");
    for (const name of fs.readdirSync(holds)) this.#expect(spawnSync("flock", ["-n", path.join(holds, name), "true"]).status === 0, `${name} is held`);
    const temporary = files(/\.tmp$/);
    console.log(`${temporary.length} kills came while a file was being replaced.`);
    // One counts as stale after a minute.
    for (const file of temporary) fs.utimesSync(file, Date.now() / 1000 - 61, Date.now() / 1000 - 61);
    this.project.run(["hook", "claude"], this.project.payload("next", { hook_event_name: "SessionStart", source: "startup" }));
    this.project.run(["report"]); // It waits for what the hook has handed on.
    for (const file of files(/\.tmp$/)) this.#misses.push(`${file} was not swept`);
  }
}
