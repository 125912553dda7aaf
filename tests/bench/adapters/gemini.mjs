// Turns the workload into Gemini CLI's payloads; claude.mjs says what a call is.
import fs from "node:fs";
import path from "node:path";

import { commandIn, sample } from "../samples.mjs";

const read = ({ file }) => ({ tool_input: { file_path: file } });
const shell = ({ command }) => ({ tool_input: { command } });
const edit = ({ file, removed, added }) => ({ tool_input: { file_path: file, old_string: removed, new_string: added } });
const result = (llmContent, returnDisplay) => ({ tool_response: { llmContent, returnDisplay } });

function editResult({ content, removed, added }) {
  return result("Modified.", { originalContent: content, newContent: content.replace(removed, added) });
}

const HOOKS = {
  session_start: ["session-start", () => ({})],
  prompt: ["before-agent", () => ({})],
  before_read: ["before-tool-read", read],
  after_read: ["after-tool-read", (call) => ({ ...read(call), ...result(call.content, "") })],
  before_write: ["before-tool-edit", edit],
  after_write: ["after-tool-edit", (call) => ({ ...edit(call), ...editResult(call) })],
  before_shell: ["before-tool-shell", shell],
  after_shell: ["after-tool-shell", (call) => ({ ...shell(call), ...result(`Output: ${call.output}`, call.output) })],
  turn_end: ["after-agent", () => ({})],
};

export function payload(call) {
  const [name, fields] = HOOKS[call.hook];
  const transcript_path = path.join(call.root, `../${call.session}.jsonl`);
  // The transcript grows as Gemini's does, since the adapter reads what is new in it.
  fs.appendFileSync(transcript_path, `${JSON.stringify(fields(call))}\n`);
  return { ...sample("gemini", name, call), transcript_path, ...fields(call) };
}

/** The digest comes with the first prompt. */
export const startHooks = ["session_start", "prompt"];

export const environment = (root) => ({ GEMINI_PROJECT_DIR: root });

export const registeredCommand = (root, sent) => commandIn(path.join(root, ".gemini/settings.json"), sent);
