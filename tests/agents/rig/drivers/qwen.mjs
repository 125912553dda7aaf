// Qwen Code against the scripted model, as an OpenAI-compatible provider.
import path from "node:path";

import { answerWithTools } from "./named-tools.mjs";

export function launch({ port, agentsDir, prompt, resume }) {
  const program = path.join(agentsDir, "node_modules", "@qwen-code", "qwen-code", "cli.js");
  return {
    command: process.execPath,
    args: [program, "--yolo", "--auth-type", "openai", ...(resume ? ["--continue"] : []), "-p", prompt],
    env: {
      OPENAI_API_KEY: "dummy",
      OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`,
      OPENAI_MODEL: "scripted",
      QWEN_CODE_NO_RELAUNCH: "true",
    },
  };
}

function toCall(step, file) {
  if (step.read) return ["read_file", { file_path: file(step.read), offset: step.offset && step.offset - 1, limit: step.limit }];
  if (step.write) return ["write_file", { file_path: file(step.write), content: step.content }];
  if (step.edit) return ["edit", { file_path: file(step.edit), old_string: step.old, new_string: step.new }];
  if (step.shell) return ["run_shell_command", { command: step.shell }];
  return [`mcp__${step.server}__${step.mcp}`, step.args ?? {}];
}

export const answer = answerWithTools(toCall, "<state_snapshot>");
