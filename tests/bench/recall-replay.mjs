// How often recall speaks at the prompts of real Claude Code transcripts. docs/measurements.md has the method.
import fs from "node:fs";
import path from "node:path";

import { finish, Project, readOptions } from "./recall-project.mjs";

const MOST_SPOKEN = 0.1;
const NOT_A_PROMPT = /^(<local-command|<task-notification|<bash-|\[Request interrupted)/;
const HIT = /^.*, [a-z]-[0-9a-f]{6}\)(: "|, the \w+ said: ").*$/gm;

const options = readOptions({ data: "", only: "all", hits: "none" });

/** @param {string | {text?: string}[]} content */
const textOf = (content) => (Array.isArray(content) ? content.map((part) => part.text ?? "").join("\n") : (content ?? ""));

/**
 * The main conversation, without the tool results and progress records that recall passes over.
 * @param {string} file
 */
function readSession(file) {
  const records = new Map();
  for (const line of fs.readFileSync(file, "utf8").split("\n")) {
    try {
      const record = JSON.parse(line);
      const isResult = record.message?.content?.[0]?.type === "tool_result";
      if (record.uuid && !record.isSidechain && record.type !== "progress" && !isResult) records.set(record.uuid, record);
    } catch {
      // A damaged line is no prompt.
    }
  }
  return { id: path.basename(file, ".jsonl"), records: [...records.values()] };
}

/**
 * @param {Project} project
 * @param {ReturnType<typeof readSession>} session
 * @returns {{session: string, prompt: string, hits: string[]}[]}
 */
function play(project, { id, records }) {
  const unwritten = [];
  const hook = (name, fields = {}) => {
    fs.appendFileSync(path.join(project.transcripts, `${id}.jsonl`), unwritten.splice(0).join(""));
    const answer = project.run(["hook", "claude"], project.payload(id, { hook_event_name: name, ...fields }));
    return JSON.parse(answer || "{}").hookSpecificOutput?.additionalContext ?? "";
  };
  const prompts = [];
  let answer;
  const endTurn = () => answer !== undefined && hook("Stop", { last_assistant_message: answer });
  hook("SessionStart", { source: "startup" });
  for (const record of records) {
    const text = textOf(record.message?.content);
    if (record.subtype === "compact_boundary") {
      hook("PreCompact", { trigger: "auto" });
      hook("SessionStart", { source: "compact" });
    } else if (record.type === "assistant") {
      answer = text.trim() || answer || "";
    } else if (record.type === "user" && !record.isMeta && !record.isCompactSummary && !NOT_A_PROMPT.test(text)) {
      endTurn();
      answer = undefined;
      prompts.push({ session: id, prompt: text, hits: hook("UserPromptSubmit", { prompt: text }).match(HIT) ?? [] });
    }
    unwritten.push(`${JSON.stringify(record)}\n`);
  }
  endTurn();
  hook("SessionEnd");
  return prompts;
}

/** @param {string} name */
function playFolder(name) {
  const folder = path.join(options.data, name);
  const files = fs.readdirSync(folder).filter((file) => file.endsWith(".jsonl"));
  const start = ({ records }) => records[0]?.timestamp ?? "";
  const sessions = files.map((file) => readSession(path.join(folder, file)));
  sessions.sort((one, other) => start(one).localeCompare(start(other)));
  const project = new Project(options.prefix);
  // A busy machine should change no answer.
  project.run(["config", "set", "--global", "hooks.deadline_ms", "8000"]);
  return sessions.flatMap((session) => play(project, session)).map((prompt) => ({ folder: name, ...prompt }));
}

/**
 * @param {string} name
 * @param {ReturnType<typeof playFolder>} prompts
 */
function printRow(name, prompts) {
  const hits = prompts.flatMap((prompt) => prompt.hits);
  const spoken = prompts.filter((prompt) => prompt.hits.length > 0).length;
  const length = Math.round(hits.join("").length / Math.max(hits.length, 1));
  console.log(`| ${name} | ${prompts.length} | ${spoken} (${((100 * spoken) / prompts.length).toFixed(1)}%) | ${hits.length} | ${length} |`);
  return spoken / prompts.length;
}

const folders = fs.readdirSync(options.data, { withFileTypes: true }).filter((entry) => entry.isDirectory());
console.log("| Folder | Prompts | With a hit | Hits | Characters a hit |\n|---|---|---|---|---|");
const all = (options.only === "all" ? folders.map(({ name }) => name) : options.only.split(",")).flatMap((name) => {
  const prompts = playFolder(name);
  printRow(name, prompts);
  return prompts;
});
if (options.hits !== "none") {
  const spoken = all.filter(({ hits }) => hits.length > 0);
  fs.writeFileSync(options.hits, spoken.map((prompt) => `${JSON.stringify(prompt)}\n`).join(""));
}
finish(printRow("All", all) <= MOST_SPOKEN ? [] : [`recall speaks on more than ${MOST_SPOKEN * 100}% of the prompts`]);
