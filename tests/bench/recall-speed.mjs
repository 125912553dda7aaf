// Times `openwolf recall` and the hooks on a large index. docs/measurements.md has the method.
import { execFileSync } from "node:child_process";
import path from "node:path";

import { finish, Project, readOptions, readSet, scratch } from "./recall-project.mjs";

const MOST_EMPTY_PROCESSES = 30;

const options = readOptions({ set: "", entries: "10000,100000", queries: "200" });
const conversations = readSet(options.set);
const [launch, empty] = ["launch", "empty"].map((name) => path.join(scratch, name));
execFileSync("cc", ["-O2", "-o", launch, path.join(import.meta.dirname, "launch.c")]);
execFileSync("cc", ["-O2", "-o", empty, "-xc", "-"], { input: "int main(void) {}" });

/**
 * The set over and over, so each word is as frequent as it is there.
 * @param {number} entries
 */
function projectOf(entries) {
  const project = new Project(options.prefix);
  for (let copy = 0, left = entries; left > 0; ++copy) {
    const { turns } = conversations[copy % conversations.length];
    left -= project.store(`copy${copy}`, turns.slice(0, left)).size;
  }
  const start = Date.now();
  const { turns, expired } = JSON.parse(project.run(["sessions", "index", "--json"]));
  if (turns !== entries || expired > 0) throw new Error(`${turns} turns were indexed, ${expired} sessions dropped`);
  console.log(`\n${entries} entries, indexed in ${((Date.now() - start) / 1000).toFixed(1)} s\n`);
  return project;
}

/** @param {Project} project */
function sample(project) {
  const all = conversations.flatMap(({ questions }) => questions);
  const count = Math.min(Number(options.queries), all.length);
  /** @type {Record<string, number[]>} */
  const times = { "Empty process": [], recall: [], "Prompt hook": [], "Turn-end hook": [] };
  const time = (name, argv, input) => times[name].push(parseInt(project.spawn([launch, ...argv], input).output[3]) / 1e6);
  for (let number = 0; number < count; ++number) {
    const { question } = all[Math.floor((number * all.length) / count)];
    const session = `timed-${Math.floor(number / 10)}`;
    const hook = (name, fields) => time(name, [project.binary, "hook", "claude"], project.payload(session, fields));
    time("Empty process", [empty]);
    time("recall", [project.binary, "recall", "--", question]);
    hook("Prompt hook", { hook_event_name: "UserPromptSubmit", prompt: question });
    project.say(session, { ...conversations[0].turns[number % 100], id: `${number}` }, "assistant");
    hook("Turn-end hook", { hook_event_name: "Stop" });
  }
  return times;
}

/**
 * @param {number[]} times
 * @param {number} share
 */
const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1];

const misses = [];
for (const entries of options.entries.split(",").map(Number)) {
  const times = sample(projectOf(entries));
  console.log("| Run | Median ms | p95 ms | Empty processes |\n|---|---|---|---|");
  for (const [name, each] of Object.entries(times)) {
    const ratio = percentile(each, 0.5) / percentile(times["Empty process"], 0.5);
    const figures = [percentile(each, 0.5), percentile(each, 0.95), ratio].map((figure) => figure.toFixed(1));
    console.log(`| ${name} | ${figures.join(" | ")} |`);
    if (name !== "Turn-end hook" && ratio > MOST_EMPTY_PROCESSES) {
      misses.push(`${name} costs ${figures[2]} empty processes with ${entries} entries`);
    }
  }
}
finish(misses);
