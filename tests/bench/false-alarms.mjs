// How often real projects' rules warn on ordinary code. docs/measurements.md has the method.
import fs from "node:fs";
import path from "node:path";

import { finish, Project, readOptions } from "./recall-project.mjs";

const MOST_WARNED = 0.02;
const SOURCE = /\.(c|cpp|go|h|java|js|py|rs|sh|ts)$/;

const options = readOptions({ folders: "", sources: "", files: "300" });

/**
 * As many from each tree, evenly spaced over its sorted paths.
 * @param {string[]} trees
 */
function sampleOf(trees) {
  const count = Math.ceil(Number(options.files) / trees.length);
  return trees.flatMap((tree) => {
    const isOrdinary = (/** @type {string} */ name) => {
      const stats = fs.lstatSync(path.join(tree, name));
      return stats.isFile() && stats.size > 500 && stats.size < 100_000;
    };
    const names = fs.readdirSync(tree, { recursive: true }).filter((name) => SOURCE.test(name) && isOrdinary(name)).sort();
    const picks = Array.from({ length: count }, (_, index) => names[Math.floor((index * names.length) / count)]);
    return [...new Set(picks)].map((name) => ({ name, content: fs.readFileSync(path.join(tree, name), "utf8") }));
  });
}

/**
 * Each write has a session of its own, since a warning is given once in a session.
 * @param {Project} project
 * @param {{name: string, content: string}} file
 * @param {number} index
 */
function answerTo(project, { name, content }, index) {
  const tool_input = { file_path: path.join(project.root, "src", name), content };
  const fields = { hook_event_name: "PreToolUse", tool_name: "Write", tool_input };
  const out = project.run(["hook", "claude"], project.payload(`write-${index}`, fields));
  const { additionalContext = "", permissionDecisionReason = "" } = JSON.parse(out || "{}").hookSpecificOutput ?? {};
  return additionalContext + permissionDecisionReason;
}

const files = sampleOf(options.sources.split(","));
const misses = [];
console.log("| Folder | Rules | That can warn | Writes | With a warning | With any note |\n|---|---|---|---|---|---|");
for (const folder of fs.readdirSync(options.folders)) {
  if (!fs.existsSync(path.join(options.folders, folder, "cerebrum.md"))) continue;
  const project = new Project(options.prefix);
  fs.cpSync(path.join(options.folders, folder), path.join(project.root, ".wolf"), { recursive: true });
  const rules = JSON.parse(project.run(["rules", "--section", "do-not-repeat", "--json"]));
  const warning = rules.filter((rule) => rule.level < 3).map((rule) => rule.id);
  const answers = files.map((file, index) => answerTo(project, file, index));
  const warned = answers.filter((answer) => warning.some((id) => answer.includes(id))).length;
  console.log(`| ${folder} | ${rules.length} | ${warning.length} | ${files.length} | ${warned} | ${answers.filter(Boolean).length} |`);
  // A matcher that never fired would pass too.
  const spans = rules.flatMap((rule) => rule.warns_on);
  const planted = answerTo(project, { name: "planted.js", content: spans.join("\n") }, files.length);
  if (spans.length > 0 && !warning.some((id) => planted.includes(id))) misses.push(`${folder} misses a planted violation`);
  if (warned / files.length >= MOST_WARNED) misses.push(`${folder} warns on ${warned} of ${files.length} writes`);
}
finish(misses);
