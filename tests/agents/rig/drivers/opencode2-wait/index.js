// A plugin that holds the prompt until our MCP server has started, as a person's typing would.
// Without it, the first request of `opencode run` has the server's tools only now and then.
import { setTimeout as sleep } from "node:timers/promises";

export default {
  id: "wait",
  async setup({ session, mcp, tool }) {
    const isComing = async () =>
      (await mcp.list()).data.some(({ status }) => ["pending", "connected"].includes(status.status)) &&
      !(await tool.list()).some(({ id }) => id.startsWith("openwolf_"));
    await session.hook("prompt", async () => {
      for (let tries = 0; tries < 100 && (await isComing()); tries++) await sleep(50);
    });
  },
};
