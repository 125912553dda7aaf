// The hooks of OpenCode 1.
import fs from "node:fs";
import path from "node:path";
import { attempt, COMMANDS, Denial, exchange, findProgram, guarded, Link, OUR_BLOCK, TOOLS } from "./link.js";
/** @import { Hook, Message, Stubs } from "./link.js" */

/** @typedef {{sessionID: string, tool: string, callID: string}} ToolCall */
/** @typedef {{session: {get(request: object): Promise<{data?: {parentID?: string}}>}, tui: {showToast(request: object): Promise<unknown>}}} Client */

const NOTICE_MS = 20_000;

/**
 * OpenCode reads only the first kind of instruction file that it finds. This gives the one that an
 * AGENTS.md with nothing but our block keeps it from reading.
 * @param {string} folder
 * @returns {string | undefined}
 */
function hiddenInstructions(folder) {
  const usersText = (/** @type {string} */ file) => fs.readFileSync(file, "utf8").replace(OUR_BLOCK, "").trim();
  const agents = path.join(folder, "AGENTS.md");
  if (!fs.existsSync(agents)) {
    const isTop = fs.existsSync(path.join(folder, ".git")) || folder === path.dirname(folder);
    return isTop ? undefined : hiddenInstructions(path.dirname(folder));
  }
  if (usersText(agents) || !OUR_BLOCK.test(fs.readFileSync(agents, "utf8"))) return undefined;
  const { OPENCODE_DISABLE_CLAUDE_CODE, OPENCODE_DISABLE_CLAUDE_CODE_PROMPT } = process.env;
  const shunsClaude = [OPENCODE_DISABLE_CLAUDE_CODE, OPENCODE_DISABLE_CLAUDE_CODE_PROMPT].some((value) =>
    /^(1|true)$/i.test(value ?? ""),
  );
  const file = [...(shunsClaude ? [] : ["CLAUDE.md"]), "CONTEXT.md"]
    .map((name) => path.join(folder, name))
    .find(fs.existsSync);
  return file && usersText(file) ? `Instructions from: ${file}\n${usersText(file)}` : undefined;
}

/**
 * Changes only this request: OpenCode keeps the originals, and reads them anew for the next.
 * @param {Message[]} messages
 * @param {Stubs | undefined} stubs
 */
function applyStubs(messages, stubs) {
  if (!stubs) return;
  const { calls, time } = stubs;
  for (const message of messages) {
    for (const { id, state } of message.parts.filter((part) => part.type === "tool" && part.id in calls)) {
      const { result, input } = calls[id];
      if (result) state[state.status === "error" ? "error" : "output"] = result;
      state.input = { ...state.input, ...input };
    }
    // Anthropic's models refuse their signed thinking once what came before it has changed.
    if (message.info.time.created < time) {
      message.parts = message.parts.filter((part) => part.type !== "reasoning" || !part.metadata?.anthropic);
    }
  }
}

/**
 * Without the diffs, pictures and second copies that OpenCode keeps for its screen.
 * @param {Message} message
 */
const toolCallsOf = ({ info: { role, time, model, providerID, modelID }, parts }) => ({
  info: { role, time, model, providerID, modelID },
  parts: parts
    .filter(({ type }) => type === "tool")
    .map(({ id, tool, state }) => ({
      id,
      tool,
      state: { ...state, attachments: undefined, metadata: { loaded: state.metadata?.loaded } },
    })),
});

/** @param {Link} link @param {Set<string>} running @returns {Record<string, Hook>} */
function toolHooks(link, running) {
  return {
    /** @param {ToolCall} input */
    async "tool.execute.before"(input, output) {
      if (!TOOLS.has(input.tool)) return;
      const { denial } = await link.ask(input.sessionID, { hook: "tool.execute.before", input, output });
      if (denial) throw new Denial(denial);
      running.add(input.callID);
    },

    /** @param {ToolCall} input */
    async "tool.execute.after"(input, output) {
      if (!TOOLS.has(input.tool)) return;
      running.delete(input.callID);
      const answer = await link.ask(input.sessionID, { hook: "tool.execute.after", input, output });
      if (answer.output !== undefined) output.output = answer.output;
      if (answer.notes) output.output += `\n\n${answer.notes}`;
    },
  };
}

/** @param {Link} link @returns {Record<string, Hook>} */
function hooksFor(link) {
  /** @type {Set<string>} Calls that were let through; one that we denied did not fail. */
  const running = new Set();
  /** @type {Map<string, string>} */
  const lastTexts = new Map();
  /** @type {string | undefined} The user's last session, while it waits for a prompt. */
  let waiting;
  /** @type {Set<string>} Sessions whose next request asks for a summary. */
  const compacting = new Set();

  return {
    async config(config) {
      link.limits = config.tool_output;
      if (findProgram()) config.command = { ...COMMANDS, ...config.command };
    },

    async "chat.message"(input, output) {
      lastTexts.delete(input.sessionID);
      waiting = undefined;
      compacting.delete(input.sessionID);
      const { notes, parts = {} } = await link.prompt(input.sessionID, output);
      for (const [index, text] of Object.entries(parts)) output.parts[index].text = text;
      const last = output.parts?.at(-1);
      if (!notes || !last?.id) return;
      const ids = { id: `${last.id}w`, sessionID: input.sessionID, messageID: last.messageID };
      output.parts.push({ ...ids, type: "text", text: notes, synthetic: true });
    },

    async "experimental.chat.system.transform"({ sessionID }, output) {
      if (!sessionID) return;
      link.start(sessionID);
      await link.backlog;
      const block = link.blocks.get(sessionID);
      if (block) output.system?.push(block);
      const hidden = hiddenInstructions(link.instance.directory);
      if (hidden) output.system?.push(hidden);
    },

    async "experimental.chat.messages.transform"(_, { messages }) {
      const id = messages.at(-1)?.info.sessionID;
      if (!id) return;
      applyStubs(messages, link.stubs.get(id));
      if (!compacting.delete(id) && link.trims) applyStubs(messages, await link.newStubs(id, messages.map(toolCallsOf)));
    },

    ...toolHooks(link, running),

    async "experimental.text.complete"({ sessionID }, { text }) {
      lastTexts.set(sessionID, text);
    },

    async "experimental.session.compacting"(input, output) {
      compacting.add(input.sessionID);
      await link.ask(input.sessionID, { hook: "experimental.session.compacting", input, output });
    },

    async event(input) {
      const { sessionID, info, part } = input.event.properties ?? {};
      const payload = { hook: "event", input };
      switch (input.event.type) {
        case "session.created":
          link.parents.set(sessionID, info?.parentID);
          if (info?.parentID || !waiting) return link.start(sessionID, payload);
          // OpenCode's /clear only opens a new session.
          link.tell(waiting, { hook: "dispose", input: { sessionID: waiting }, cleared: true });
          waiting = undefined;
          return link.start(sessionID, { ...payload, cleared: true });
        case "session.compacted":
          lastTexts.delete(sessionID);
          return link.tell(sessionID, payload);
        case "session.idle":
          if (!link.parents.get(sessionID)) waiting = sessionID;
          return link.tell(sessionID, { ...payload, lastText: lastTexts.get(sessionID) });
        case "message.part.updated":
          if (part?.state?.status === "error" && running.delete(part.callID)) link.tell(sessionID, payload);
      }
    },

    dispose: () => link.close(),
  };
}

/**
 * LiteWolf's name for openwolf_bug. OpenCode advertises every argument as required, so an empty one
 * counts as left out.
 * @param {string} directory
 */
function bugTool(directory) {
  const text = { type: "string" };
  return {
    description: "As openwolf_bug. Leave unused arguments empty.",
    args: {
      action: { ...text, enum: ["search", "log"] },
      term: text,
      file: text,
      root_cause: text,
      fix: text,
      tags: text,
    },
    /** @param {Record<string, unknown>} args */
    async execute(args) {
      const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== ""));
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
      };
      const params = { _meta, name: "openwolf_bug", arguments: given };
      const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
      const reply = await attempt((signal) => exchange(["mcp", "--project", directory], request, signal));
      const said = reply?.result?.content[0].text ?? reply?.error?.message ?? "openwolf did not answer";
      if (reply?.result?.isError !== false) throw new Error(said);
      return said;
    },
  };
}

/** @param {{client: Client, directory: string}} context */
export async function server({ client, directory }) {
  // The user's and the project's copy of this file get the same client; the first one serves it.
  const served = Symbol.for("openwolf.served");
  if (served in client) return {};
  Object.defineProperty(client, served, { value: true });
  const link = new Link({
    version: 1,
    directory,
    parentOf: async (id) => (await client.session.get({ path: { id } })).data?.parentID,
    show: (message) => client.tui.showToast({ body: { message, variant: "warning", duration: NOTICE_MS } }),
  });
  const hooks = Object.entries(hooksFor(link));
  const tool = findProgram() ? { "wolf-bug": bugTool(directory) } : {};
  return { ...Object.fromEntries(hooks.map(([name, hook]) => [name, guarded(hook)])), tool };
}
