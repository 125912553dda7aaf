// Runs ruff's checks and its formatter on Python files: node ruff.mjs [--format] FILE...
// Debian has no ruff, so this is its makers' WebAssembly build. --format rewrites the files.
import fs from "node:fs";
import { parseArgs } from "node:util";

import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const { values, positionals: files } = parseArgs({ options: { format: { type: "boolean" } }, allowPositionals: true });
const settings = {
  "line-length": 120,
  "target-version": "py311",
  lint: { select: ["E", "F", "W", "ANN", "B", "C4", "N", "RET", "SIM", "UP"] },
};
const ruff = new Workspace(settings, PositionEncoding.Utf16);

for (const file of files) {
  if (values.format) fs.writeFileSync(file, ruff.format(fs.readFileSync(file, "utf8")));
  const source = fs.readFileSync(file, "utf8");
  for (const { start_location, code, message } of ruff.check(source)) {
    console.error(`${file}:${start_location.row}: ${code} ${message}`);
    process.exitCode = 1;
  }
  if (ruff.format(source) !== source) {
    console.error(`${file}: is not formatted; run: node scripts/linters/ruff.mjs --format ${file}`);
    process.exitCode = 1;
  }
}
