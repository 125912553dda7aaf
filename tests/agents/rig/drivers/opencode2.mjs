// OpenCode 2, on the provider settings and the steps of version 1. Its paths stay relative.
// A step with `fails` is answered with an error. With USE_SERVICE set, it runs as it does for users.
import path from "node:path";

import * as first from "./opencode.mjs";

export const adapter = "opencode";

export function launch(job) {
  const { args, env } = first.launch(job);
  const plugin = [path.join(import.meta.dirname, "opencode2-wait")];
  env.OPENCODE_CONFIG_CONTENT = JSON.stringify({ ...JSON.parse(env.OPENCODE_CONFIG_CONTENT), plugin });
  const command = path.join(job.agentsDir, "node_modules/@opencode", `cli-${process.platform}-${process.arch}`, "bin/opencode");
  // By default, the conversation runs in a background service, which outlives the command.
  if (job.env.USE_SERVICE) return { command: "sh", args: ["-c", '"$0" "$@"; ended=$?; "$0" service stop; exit $ended', command, ...args], env };
  // `openwolf run` has to add the flag itself.
  return { command, args: job.launcher ? args : ["--standalone", ...args], env };
}

function inOwnTools(step) {
  if (Array.isArray(step)) return step.map(inOwnTools);
  const call = (tool, input) => ({ tool, input, fillsContext: step.fillsContext, promptTokens: step.promptTokens });
  if (step.read) return call("read", { path: step.read, offset: step.offset, limit: step.limit });
  if (step.write) return call("write", { path: step.write, content: step.content });
  if (step.edit) return call("edit", { path: step.edit, oldString: step.old, newString: step.new });
  if (step.shell) return call("shell", { command: step.shell });
  if (step.mcp) return call("execute", { code: `return await tools.${step.server}.${step.mcp}(${JSON.stringify(step.args ?? {})})` });
  return step;
}

export function answer(request, nextStep) {
  // The request for a summary has tools too, and its answer must have one of the template's headings.
  const asksForSummary = JSON.stringify(request.body.messages?.at(-1) ?? "").includes("## Next Move");
  let step;
  const reply = first.answer(request, () => (step = asksForSummary ? { say: "## Objective\nSummary." } : inOwnTools(nextStep())));
  return step?.fails ? { status: 400, body: '{"error":{"message":"Refused."}}' } : reply;
}
