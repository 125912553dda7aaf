import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** Of the program and every library in an unpacked Linux archive. */
export function assertNeedsOnlyOldGlibc(prefix) {
  const files = fs.readdirSync(prefix, { recursive: true }).filter((name) => /\.so$|^bin\/./.test(name));
  const facts = execFileSync("readelf", ["--dynamic", "--version-info", ...files.map((name) => path.join(prefix, name))], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const minors = [...facts.matchAll(/GLIBC_2\.(\d+)/g)].map(([, minor]) => Number(minor));
  const needed = [...facts.matchAll(/NEEDED.*\[(.+?)\.so/g)].map(([, name]) => name);

  assert.ok(minors.length > 0 && Math.max(...minors) <= 28, `needs glibc 2.${Math.max(...minors)}`);
  assert.deepEqual(needed.filter((name) => !/^(lib(c|dl|m|pthread|rt)|ld-linux.*)$/.test(name)), []);
  assert.doesNotMatch(facts, /GLIBC_ABI|RPATH|RUNPATH/);
}
