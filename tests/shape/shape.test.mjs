// Tries the lint's check of the architecture on a small tree, one line at a time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const checker = fileURLToPath(new URL("../../scripts/lib/shape.mjs", import.meta.url));
const headers = [
  "sdk/include/openwolf/host.hpp",
  "core/util/text/strings.hpp",
  "core/engine/host/engine.hpp",
  "core/modules/bugs/log.hpp",
  "adapters/codex/events.hpp",
  "cli/layout.hpp",
  "core/formats/buglog.hpp",
  "core/contracts/bugs.hpp",
  "core/setup/agents.hpp",
  "core/modules/index/anatomy/scan.hpp",
  "core/modules/index/syntax/walk.hpp",
  "adapters/common/patch/patch.hpp",
];

/** Each case is [folder, line]. Gives the exit code and the cases that were reported. */
function check(cases) {
  const tree = fs.mkdtempSync(path.join(os.tmpdir(), "shape-"));
  const files = cases.map(([folder], index) => `${folder}/case${index}.cpp`);
  for (const [index, file] of [...files, ...headers].entries()) {
    fs.mkdirSync(path.dirname(path.join(tree, file)), { recursive: true });
    fs.writeFileSync(path.join(tree, file), `\n${cases[index]?.[1] ?? ""}\n`);
  }
  const { status, stderr } = spawnSync(process.execPath, [checker, ...files], { cwd: tree, encoding: "utf8" });
  fs.rmSync(tree, { recursive: true });
  return { status, reported: cases.filter((_, index) => stderr.includes(`${files[index]}:2: `)) };
}

test("each kind of violation is reported with its line", () => {
  const cases = [
    ["sdk/include/openwolf", '#include "util/text/strings.hpp"'],
    ["sdk/include/openwolf", "#include <fmt/core.h>"],
    ["sdk/examples/guard", '#include "util/text/strings.hpp"'],
    ["core/engine/host", '#include "cli/layout.hpp"'],
    ["core/engine/host", '#include "modules/bugs/log.hpp"'],
    ["core/util/text", '#include "engine/host/engine.hpp"'],
    ["core/util/text", '#include "modules/bugs/log.hpp"'],
    ["core/modules/rules/lint", '#include "modules/bugs/log.hpp"'],
    ["core/modules/rules/lint", '#include "../../bugs/log.hpp"'],
    ["core/modules/rules/lint", "#include <engine/host/engine.hpp>"],
    ["adapters/gemini", '#include "adapters/codex/events.hpp"'],
    ["cli", '#include "adapters/codex/events.hpp"'],
    ["core/util/text", '#include "formats/buglog.hpp"'],
    ["core/formats", '#include "contracts/bugs.hpp"'],
    ["core/engine/host", '#include "setup/agents.hpp"'],
    ["core/setup", '#include "cli/layout.hpp"'],
    ["core/modules/index/symbols", '#include "modules/index/anatomy/scan.hpp"'],
    ["core/modules/bugs", '#include "modules/index/syntax/walk.hpp"'],
    ["core/modules/bugs", '#include "adapters/common/patch/patch.hpp"'],
    ["cli", "#include <unistd.h>"],
    ["core/util/text", "#include <csignal>"],
    ["core/modules/bugs", '::setenv("A", "b", 1);'],
    ["core/engine/host", "#ifdef __linux__"],
    ["core/engine/host", 'if (agent == "codex") {'],
    ["core/modules/bugs", "bool is_Gemini = false;"],
  ];
  assert.deepEqual(check(cases), { status: 1, reported: cases });
});

test("what the architecture allows passes", () => {
  const cases = [
    ["cli", '#include "engine/host/engine.hpp"'],
    ["core/setup/wiring", '#include "engine/host/engine.hpp"'],
    ["core/engine/host", "#include <sqlite3.h>"],
    ["core/engine/host", "int cost = 0; // As with Codex."],
    ["core/util/platform", "#include <unistd.h>"],
    ["core/util/git", '#include "util/text/strings.hpp"'],
    ["core/modules/bugs", '#include "modules/bugs/log.hpp"'],
    ["core/modules/bugs", "#include <openwolf/host.hpp>"],
    ["core/modules/bugs", '#include "contracts/bugs.hpp"'],
    ["core/modules/index/symbols", '#include "modules/index/syntax/walk.hpp"'],
    ["adapters/codex", '#include "adapters/common/patch/patch.hpp"'],
    ["adapters/codex", 'const char* program = "codex";'],
    ["sdk/examples/guard", "#include <string.h>"],
    ["tests/unit", '#include "modules/bugs/log.hpp"'],
  ];
  assert.deepEqual(check(cases), { status: 0, reported: [] });
});
