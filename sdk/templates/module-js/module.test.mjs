// Tests the module through the real openwolf, in a scratch project and HOME.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterEach, beforeEach, test } from "node:test";
import { fileURLToPath } from "node:url";

const plugin = path.dirname(fileURLToPath(import.meta.url));
let scratch = "";

/** @param {string[]} args @param {string} [input] */
function openwolf(args, input) {
  const env = { HOME: path.join(scratch, "home"), PATH: process.env.PATH };
  const done = spawnSync("openwolf", args, { cwd: path.join(scratch, "project"), env, input, encoding: "utf8" });
  assert.ifError(done.error);
  assert.equal(done.status, 0, done.stdout + done.stderr);
  return done.stdout;
}

/**
 * What Claude Code would be told before it writes this into app.js.
 * @param {string} content
 */
function beforeWriting(content) {
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: "test",
    tool_name: "Write",
    tool_input: { file_path: "app.js", content },
  };
  return openwolf(["hook", "claude"], JSON.stringify(payload));
}

beforeEach(() => {
  scratch = fs.mkdtempSync(path.join(os.tmpdir(), "@NAME@-"));
  fs.mkdirSync(path.join(scratch, "home"));
  fs.mkdirSync(path.join(scratch, "project", ".wolf"), { recursive: true });
  openwolf(["init", "--agent", "claude"]);
  openwolf(["plugins", "install", plugin]);
});

afterEach(() => fs.rmSync(scratch, { recursive: true }));

test("passes the check", () => {
  openwolf(["plugins", "check", plugin]);
});

test("speaks up only for the marker", () => {
  assert.match(beforeWriting("// TODO: handle errors"), /app\.js gains a TODO/);
  assert.equal(beforeWriting("// Finished."), "");
});

test("takes another marker", () => {
  openwolf(["config", "set", "@NAME@.marker", "FIXME"]);
  assert.equal(openwolf(["@NAME@", "marker"]), "FIXME\n");
  assert.match(beforeWriting("// FIXME"), /app\.js gains a FIXME/);
});
