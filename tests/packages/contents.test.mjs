// What each way of installing must lay down. scripts/test --packages runs this on all three.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { binary, Project, setting } from "../agents/lib/project.mjs";
import { assertNeedsOnlyOldGlibc } from "./old-glibc.mjs";

const prefix = setting("OPENWOLF_TEST_PREFIX");
const isDeb = prefix === "/usr";
const isArchive = "OPENWOLF_TEST_ARCHIVE" in process.env;
const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });
const plugins = path.join(prefix, "lib/openwolf");
const libraries = fs.readdirSync(plugins, { recursive: true }).filter((name) => name.endsWith(".so"));
const programs = [binary, ...libraries.map((name) => path.join(plugins, name))];

test("the manual and the completions are where the system looks", () => {
  const own = isDeb
    ? ["man/man1/openwolf.1.gz", "zsh/vendor-completions/_openwolf"]
    : ["man/man1/openwolf.1", "zsh/site-functions/_openwolf"];
  for (const file of [...own, "bash-completion/completions/openwolf", "fish/vendor_completions.d/openwolf.fish"]) {
    assert.ok(fs.statSync(path.join(prefix, "share", file)).size > 100, file);
  }
});

test("each notice leads to a licence's text", () => {
  const folder = path.join(prefix, "share/doc/openwolf");
  const notices = fs.readFileSync(path.join(folder, "NOTICES.md"), "utf8");
  const texts = [...notices.matchAll(/\]\((.+?)\)/g)].map(([, file]) => fs.readFileSync(path.join(folder, file), "utf8"));

  assert.doesNotMatch(notices, /not found/);
  for (const words of ["Boost Software License", "GCC RUNTIME LIBRARY EXCEPTION", "Apache ECharts"]) {
    assert.ok(texts.some((text) => text.includes(words)), words);
  }
  const { dependencies } = JSON.parse(fs.readFileSync(new URL("../../core/modules/index/languages/package.json", import.meta.url)));
  for (const [name, version] of Object.entries(dependencies)) {
    assert.ok(notices.includes(`${path.basename(name)} ${version}`), name);
  }
});

test("a grammar loads", () => {
  const project = new Project({ "cart.go": "package cart\n\nfunc Total() int { return 0 }\n" });
  project.openwolf("init", "--agent", "claude");

  assert.match(JSON.stringify(project.openwolf("find", "Total")), /cart\.go/);
});

test("a hook starts with the C library alone", () => {
  const needed = output("readelf", "--dynamic", binary).match(/(?<=NEEDED.*\[)lib[^.]+/g);

  // Before 2.34, glibc came in parts.
  assert.deepEqual(needed.filter((name) => !/^lib(dl|m|pthread|rt)$/.test(name) || !isArchive), ["libc"]);
});

test("nothing looks for libraries in a folder of the build", () => {
  assert.doesNotMatch(output("readelf", "--dynamic", ...programs), /RPATH|RUNPATH/);
});

test("an archive needs glibc 2.28 and nothing else", { skip: !isArchive }, () => assertNeedsOnlyOldGlibc(prefix));

test("the .deb is stripped, and depends on each library that it loads", { skip: !isDeb }, () => {
  assert.doesNotMatch(output("readelf", "--sections", ...programs), /\.symtab/);
  const depends = output("dpkg-query", "--show", "--showformat=${Depends}", "openwolf");
  const provided = output("dpkg-query", "--listfiles", ...depends.split(", ").map((each) => each.split(" ")[0]));
  for (const [, needed] of output("readelf", "--dynamic", ...programs).matchAll(/NEEDED.*\[(.+)\]/g)) {
    assert.ok(provided.includes(`/${needed}\n`), needed);
  }
});
