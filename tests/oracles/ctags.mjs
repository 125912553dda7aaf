// The functions and classes that Universal Ctags sees.
import { execFileSync } from "node:child_process";

/** @typedef {import("./compare.mjs").Definition} Definition */

const KINDS = ["function", "method", "class", "struct", "union", "enum", "interface"];

/**
 * @param {string[]} paths
 * @returns {{path: string, definitions: Definition[]}[]}
 */
export function tagsOf(paths) {
  const options = ["--options=NONE", "--output-format=json", "--fields=+neK", "--sort=no"];
  const output = execFileSync("ctags", [...options, "--extras=-{anonymous}", "-L", "-"], {
    input: paths.join("\n"),
    encoding: "utf8",
    maxBuffer: 1 << 30,
  });
  const files = new Map(paths.map((path) => [path, /** @type {Definition[]} */ ([])]));
  for (const line of output.split("\n").filter(Boolean)) {
    const tag = JSON.parse(line);
    if (KINDS.includes(tag.kind) && tag.end && tag.scopeKind !== "function") {
      files.get(tag.path)?.push(["", tag.name, tag.line, tag.end]);
    }
  }
  return [...files].map(([path, definitions]) => ({ path, definitions }));
}
