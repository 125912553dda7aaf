// GitHub Copilot CLI, offline, against the scripted model as an OpenAI-compatible provider.
import path from "node:path";

import { answerWithTools } from "./named-tools.mjs";

export function launch({ port, agentsDir, prompt, resume }) {
  return {
    command: path.join(agentsDir, "node_modules", "@github", `copilot-${process.platform}-${process.arch}`, "copilot"),
    args: ["-p", prompt, "--allow-all", ...(resume ? ["--continue"] : [])],
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_PROVIDER_BASE_URL: `http://127.0.0.1:${port}/v1`,
      // A model of this family gets apply_patch and rg in place of edit, create and grep.
      COPILOT_MODEL: prompt.includes("with a patch") ? "gpt-5.2-codex" : "scripted",
      COPILOT_AUTO_UPDATE: "false",
      // These stand for a folder that the user has trusted.
      GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: "true",
      GITHUB_COPILOT_PROMPT_MODE_WORKSPACE_MCP: "true",
      XDG_CACHE_HOME: path.join(agentsDir, "copilot-cache"), // It unpacks itself there.
    },
  };
}

function toCall(step, file) {
  const range = step.offset && [step.offset, step.offset + step.limit - 1];
  if (step.read) return ["view", { path: file(step.read), view_range: range }];
  if (step.write) return ["create", { path: file(step.write), file_text: step.content }];
  if (step.edit) return ["edit", { path: file(step.edit), old_str: step.old, new_str: step.new }];
  if (step.shell) return ["bash", { command: step.shell, description: "Run it" }];
  return [`${step.server}-${step.mcp}`, step.args ?? {}];
}

export const answer = answerWithTools(toCall, "Please create a detailed summary");
