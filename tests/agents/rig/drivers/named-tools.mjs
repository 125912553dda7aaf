// The scripted model of opencode.mjs, for other agents that speak its protocol with tools of their own.
import path from "node:path";

import { answer } from "./opencode.mjs";

/** `toCall` gives a step's tool and input. A request whose last message holds `summaryMark` is a compaction's. */
export function answerWithTools(toCall, summaryMark) {
  // Qwen takes what a summary's request reports for what the summary replaces.
  let largest;
  return (request, nextStep) => {
    const isSummary = JSON.stringify(request.body.messages?.at(-1) ?? "").includes(summaryMark);
    return answer(isSummary ? { ...request, body: { ...request.body, tools: [{}] } } : request, () => {
      const step = isSummary ? { say: `${summaryMark}Summary.</state_snapshot>`, promptTokens: largest } : nextStep();
      largest ??= step.promptTokens;
      if (step.say !== undefined || step.tool) return step;
      const [tool, input] = toCall(step, (name) => path.resolve(request.project, name));
      return { tool, input, promptTokens: step.promptTokens };
    });
  };
}
