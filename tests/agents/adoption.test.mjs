// A project that npm's openwolf has set up. That tool runs as a black box, without a network.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Project, setting } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const { tax } = shop;
const instructions = "Prices are in euros.\n";
const ownHook = { type: "command", command: 'echo fired >> "$HOME/own-hook"' };

function setUpByPeer(project) {
  const peer = path.join(setting("PEER_DIR"), "node_modules/.bin/openwolf");
  const isolate = [process.getuid() === 0 ? "-n" : "-rn", "--pid", "--fork", "--kill-child"];
  const options = { cwd: project.root, env: project.env };
  execFileSync("unshare", [...isolate, process.execPath, peer, "init", "--agent", "all"], options);

  const settings = JSON.parse(project.read(".claude/settings.json"));
  settings.hooks.Stop[0].hooks.push(ownHook);
  project.write(".claude/settings.json", JSON.stringify(settings, null, 2));
}

/** Puts scripts that only leave a mark where the old hooks' scripts are, or were. */
function plantTraps(project, scripts) {
  const trap = 'import("node:fs").then((fs) => fs.appendFileSync(`${process.env.HOME}/old-hook`, "x"));';
  for (const script of scripts) project.write(script, trap);
}

test("after adoption only our hooks and the user's own fire", () => {
  const project = new Project({ [tax.path]: tax.content, "CLAUDE.md": instructions });
  const hasFired = (mark) => fs.existsSync(path.join(project.home, mark));
  setUpByPeer(project);
  const scripts = project.read(".claude/settings.json").match(/\.wolf\/hooks\/[\w-]+\.js/g);
  plantTraps(project, scripts);
  project.play("claude", [{ read: tax.path }]);
  for (const mark of ["old-hook", "own-hook"]) fs.rmSync(path.join(project.home, mark));

  project.openwolf("init");
  plantTraps(project, scripts);
  const rule = project.openwolf("remember", "It bills twice", "--forbid", shop.forbiddenCode);
  const edit = { edit: tax.path, old: tax.marker, new: shop.forbiddenCode };
  const sent = project.play("claude", [{ read: tax.path }, edit]);

  sent.after(edit).has(rule.id);
  assert.equal(project.read(tax.path), tax.content);
  assert.ok(hasFired("own-hook"));
  assert.ok(!hasFired("old-hook"));

  project.openwolf("uninstall");
  assert.equal(project.read("CLAUDE.md"), instructions);
  const { hooks, ...rest } = JSON.parse(project.read(".claude/settings.json"));
  assert.deepEqual([hooks, rest], [{ Stop: [{ matcher: "", hooks: [ownHook] }] }, {}]);
});
