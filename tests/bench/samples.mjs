// What the agents with command hooks have in common.
import fs from "node:fs";
import path from "node:path";

const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

/** A captured payload, moved to the session and the project of `call`. */
export function sample(agent, name, call) {
  const captured = readJson(path.join(import.meta.dirname, `../payloads/${agent}/${name}.json`));
  return { ...captured, session_id: call.session, cwd: call.root };
}

/** The shell command that a settings file registers for a payload. */
export function commandIn(file, { hook_event_name: event, tool_name: tool }) {
  const matches = ({ matcher }) => !tool || !matcher || new RegExp(`^(${matcher})$`).test(tool);
  return readJson(file).hooks[event].find(matches).hooks[0].command;
}
