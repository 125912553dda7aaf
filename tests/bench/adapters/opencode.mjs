// Turns the workload into the payloads that our OpenCode plugin forwards, starting from captured
// ones. claude.mjs describes a call.
import fs from "node:fs";
import path from "node:path";

const samples = path.join(import.meta.dirname, "../../payloads/opencode");

const readArgs = ({ file }) => ({ filePath: file });
const editArgs = ({ file, removed, added }) => ({ filePath: file, oldString: removed, newString: added });
const shellArgs = ({ command }) => ({ command });

function readResult({ file, content }) {
  const lines = content.replace(/\n$/, "").split("\n");
  const total = lines.length;
  const numbered = lines.map((line, index) => `${index + 1}: ${line}`).join("\n");
  const body = `<content>\n${numbered}\n\n(End of file - total ${total} lines)\n</content>`;
  const range = { lineStart: 1, lineEnd: total, totalLines: total, truncated: false };
  const display = { type: "file", path: file, text: lines.join("\n"), ...range };
  const metadata = { preview: lines.slice(0, 20).join("\n"), truncated: false, loaded: [], display };
  return { output: `<path>${file}</path>\n<type>file</type>\n${body}`, metadata };
}

const shellResult = ({ output }) => ({ output, metadata: { output, exit: 0, truncated: false } });

// The sample, the tool's arguments, and its result where the sample's will not do.
const HOOKS = {
  session_start: ["event-session-created"],
  before_read: ["tool-before-read", readArgs],
  after_read: ["tool-after-read", readArgs, readResult],
  before_write: ["tool-before-edit", editArgs],
  after_write: ["tool-after-edit", editArgs],
  before_shell: ["tool-before-shell", shellArgs],
  after_shell: ["tool-after-shell", shellArgs, shellResult],
  turn_end: ["event-session-idle"],
};

export function payload(call) {
  const [name, args, result] = HOOKS[call.hook];
  const { hook, input, output } = JSON.parse(fs.readFileSync(path.join(samples, `${name}.json`), "utf8"));
  if (hook === "event") {
    input.event.properties.sessionID = call.session;
  } else {
    Object.assign(input, { sessionID: call.session, callID: `call_${call.id}` });
    (hook === "tool.execute.before" ? output : input).args = args(call);
    Object.assign(output, result?.(call));
  }
  return { hook, input, output, directory: call.root };
}

export const environment = () => ({ OPENCODE: "1" });

/** The plugin starts the program itself, so the figures for a shell are an upper bound. */
export const registeredCommand = () => 'exec "$HOME/.openwolf/bin/openwolf" hook opencode';
