// How often a prompt brings up the right note, or rightly none. docs/measurements.md has the method.
import fs from "node:fs";
import path from "node:path";

import { finish, Project, readLines, readOptions, readSet } from "./recall-project.mjs";

const LEAST_FOUND = 0.8;
const LEAST_SILENT = 0.9;

const options = readOptions({ folders: "", prompts: "", set: "none" });
/** @type {Map<string, Project>} */
const projects = new Map();

/** @param {string} folder */
function projectWith(folder) {
  if (!projects.has(folder)) {
    const project = new Project(options.prefix);
    for (const name of ["STATUS.md", "cerebrum.md", "memory.md", "buglog.json"]) {
      const file = path.join(options.folders, folder, name);
      if (fs.existsSync(file)) fs.writeFileSync(path.join(project.root, ".wolf", name), fs.readFileSync(file));
    }
    for (const { name, turns } of options.set === "none" ? [] : readSet(options.set)) project.store(name, turns);
    project.run(["sessions", "index"]);
    projects.set(folder, project);
  }
  return projects.get(folder);
}

/**
 * @param {{folder: string, prompt: string, expect?: string}} label
 * @param {number} number
 */
function isAnsweredWell({ folder, prompt, expect }, number) {
  const project = projectWith(folder);
  const payload = project.payload(`prompt-${number}`, { hook_event_name: "UserPromptSubmit", prompt });
  const answer = project.run(["hook", "claude"], payload);
  const told = answer ? (JSON.parse(answer).hookSpecificOutput?.additionalContext ?? "") : "";
  const ids = [...told.matchAll(/, ([a-z]-[0-9a-f]{6})\)/g)].map(([, id]) => id);
  const holdsIt = (id) => JSON.parse(project.run(["recall", "--json", "--id", id])).text.includes(expect);
  const isRight = expect ? ids.some(holdsIt) : told === "";
  if (!isRight) console.log(`${expect ? "Not found" : "Not silent"}: ${prompt}\n${told.replace(/^(.{0,200}).*/gm, "  $1")}`);
  return isRight;
}

const outcomes = readLines(options.prompts).map((label, number) => ({
  isRelated: Boolean(label.expect),
  isRight: isAnsweredWell(label, number),
}));
const misses = [];
for (const [title, isRelated, least] of [
  ["Found for related prompts", true, LEAST_FOUND],
  ["Silent for unrelated prompts", false, LEAST_SILENT],
]) {
  const asked = outcomes.filter((outcome) => outcome.isRelated === isRelated);
  const right = asked.filter(({ isRight }) => isRight).length;
  console.log(`${title}: ${right} of ${asked.length}`);
  if (right < least * asked.length) misses.push(`${title}: below ${least * 100}%`);
}
finish(misses);
