// Turns the workload into Codex's payloads; claude.mjs says what a call is.
import fs from "node:fs";
import path from "node:path";

import { commandIn, sample } from "../samples.mjs";

const marked = (mark, text) => text.trimEnd().split("\n").map((line) => mark + line);

function patch({ path: file, removed, added }) {
  const hunk = [...marked("-", removed), ...marked("+", added)];
  return ["*** Begin Patch", `*** Update File: ${file}`, "@@", ...hunk, "*** End Patch"].join("\n");
}

const tool = (command, tool_response) => ({ tool_input: { command }, ...(tool_response && { tool_response }) });

const HOOKS = {
  session_start: ["session-start-startup", () => ({})],
  before_read: ["pre-read", (call) => tool(`cat ${call.path}`)],
  after_read: ["post-read", (call) => tool(`cat ${call.path}`, call.content)],
  before_write: ["pre-edit", (call) => tool(patch(call))],
  after_write: ["post-edit", (call) => tool(patch(call))],
  before_shell: ["pre-shell", (call) => tool(call.command)],
  after_shell: ["post-shell", (call) => tool(call.command, call.output)],
  turn_end: ["stop", () => ({})],
};

export function payload(call) {
  const [name, fields] = HOOKS[call.hook];
  const transcript_path = path.join(call.root, `../${call.session}.jsonl`);
  const result = { ...sample("codex", name, call), transcript_path, tool_use_id: `exec-${call.id}`, ...fields(call) };
  // As Codex does, since the adapter looks there for the exit code.
  if (result.tool_name === "Bash" && result.tool_response) {
    const item = { type: "CommandExecution", id: result.tool_use_id, aggregated_output: result.tool_response, exit_code: 0 };
    fs.appendFileSync(transcript_path, `${JSON.stringify({ payload: { item } })}\n`);
  }
  return result;
}

export const environment = () => ({});

export const registeredCommand = (root, sent) => commandIn(path.join(root, ".codex/hooks.json"), sent);
