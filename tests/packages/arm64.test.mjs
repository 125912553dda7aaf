// The arm64 archive under qemu, on glibc 2.28 itself and with no libcurl.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";

import { Project, setting } from "../agents/lib/project.mjs";
import { assertNeedsOnlyOldGlibc } from "./old-glibc.mjs";

const prefix = path.join(setting("OPENWOLF_TEST_ARCHIVE"), "linux-arm64");
const project = new Project({ "cart.go": "package cart\n\nfunc Total() int { return 0 }\n" }, { onPath: false });

function run(args, input = "") {
  const words = ["-L", setting("ARM_SYSROOT"), path.join(prefix, "bin/openwolf"), ...args];
  const { status, stdout, stderr } = spawnSync("qemu-aarch64", words, { cwd: project.root, env: project.env, input, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}

test("it needs glibc 2.28 and nothing else", () => assertNeedsOnlyOldGlibc(prefix));

test("it sets a project up, finds a function and denies a command", () => {
  run(["init", "--agent", "claude"]);
  run(["remember", "Never force a push", "--forbid-command", "git push --force"]);
  const call = { session_id: "s", cwd: project.root, hook_event_name: "PreToolUse", tool_name: "Bash" };

  assert.match(run(["find", "Total"]), /cart\.go:3/);
  assert.match(run(["hook", "claude"], JSON.stringify({ ...call, tool_input: { command: "git push --force" } })), /"deny".*Never force/);
});

test("without libcurl, only what needs the network is lost", () => {
  project.write("../home/.openwolf/config.toml", '[semantic]\nenabled = true\nmodel = "m"\nbase_url = "http://127.0.0.1:1/v1"\n');

  const answer = run(["recall", "force", "--semantic"]);

  assert.match(answer, /libcurl/);
  assert.match(answer, /Never force a push/);
});
