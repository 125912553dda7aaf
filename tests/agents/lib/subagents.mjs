// The steps in which each agent starts a subagent, which reads a file and reports.
import { tax } from "./shop.mjs";

const childsWork = [{ read: tax.path }, { say: "Seen." }];
export const SUBAGENTS = {
  claude: [{ tool: "Agent", input: { description: "Look", prompt: "Look.", run_in_background: false } }, ...childsWork],
  codex: [{ tool: "spawn_agent", input: { task_name: "look", message: "Look." } }, ...childsWork],
  copilot: [{ tool: "task", input: { agent_type: "explore", name: "look", description: "Look", prompt: "Look." } }, ...childsWork],
  qwen: [{ tool: "agent", input: { subagent_type: "Explore", description: "Look", prompt: "Look.", run_in_background: false } }, ...childsWork],
  gemini: [
    { tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Look." } },
    childsWork[0],
    { tool: "complete_task", input: { result: { response: "Seen." } } },
  ],
  opencode: [{ tool: "task", input: { description: "Look", prompt: "Look.", subagent_type: "general" } }, ...childsWork],
  opencode2: [{ tool: "subagent", input: { description: "Look", prompt: "Look.", agent: "general" } }, ...childsWork],
};
