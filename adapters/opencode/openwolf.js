// Written by openwolf, which replaces any change; `openwolf adapters disable opencode` removes it.
// Forwards OpenCode's hooks to `openwolf hook opencode` and applies the answers. Where openwolf is
// not installed, it does nothing.
import { spawn } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";

/** @typedef {{system?: string, denial?: string, notes?: string, output?: string, parts?: Record<string, string>, notice?: string, trims?: boolean, stubs?: Stubs}} Answer */
/** @typedef {{calls: Record<string, {result?: string, input?: Record<string, string>}>, time: number}} Stubs */
/** @typedef {{info: any, parts: any[]}} Message */
/** @typedef {{hook: string, input: object, output?: object, lastText?: string, cleared?: boolean}} Payload */
/** @typedef {{sessionID: string, tool: string, callID: string}} ToolCall */
/** @typedef {{session: {get(request: object): Promise<{data?: {parentID?: string}}>}, tui: {showToast(request: object): Promise<unknown>}}} Client */
/** @typedef {(input: any, output: any) => Promise<void>} Hook */

const TIME_LIMIT_MS = 10_000;
const NOTICE_MS = 20_000;
const TOOLS = new Set(["read", "grep", "write", "edit", "apply_patch", "bash"]);
const OUR_BLOCK = /<!-- openwolf:begin -->.*?<!-- openwolf:end -->/s;

const COMMANDS = {
  "wolf-scan": {
    description: "Refresh openwolf's map of the project",
    template: "Run `openwolf scan` in the shell, and report its result in one line.",
  },
  "wolf-learn": {
    description: "Have openwolf remember a correction, preference or convention",
    template: [
      "Save the lesson below with `openwolf remember --section SECTION -- 'LESSON'`.",
      "SECTION is do-not-repeat for a correction, preferences for how the user likes to work,",
      "decisions for a choice and its reason, and learnings for anything else.",
      "Keep the user's words, and quote them so that the shell expands nothing.",
      "If the lesson bans exact code or a command, add `--forbid 'CODE'` or",
      "`--forbid-command 'COMMAND'` before the `--`. If there is no lesson, ask for one.",
      "\nLesson: $ARGUMENTS",
    ].join("\n"),
  },
};

class Denial extends Error {}

function findProgram() {
  const searched = (process.env.PATH ?? "").split(path.delimiter);
  return [path.join(homedir(), ".openwolf", "bin"), ...searched]
    .map((folder) => path.join(folder, "openwolf"))
    .find((program) => path.isAbsolute(program) && existsSync(program));
}

/**
 * Gives undefined for work that fails or is late. OpenCode itself would wait for ever.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
async function attempt(work) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), TIME_LIMIT_MS);
  const late = new Promise((resolve) => limit.signal.addEventListener("abort", () => resolve(undefined)));
  try {
    return await Promise.race([work(limit.signal), late]);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Gives openwolf one JSON value, and takes one back.
 * @param {string[]} args
 * @param {object} payload
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
async function exchange(args, payload, signal) {
  const program = findProgram();
  if (!program) return {};
  const printed = await new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      stdio: ["pipe", "pipe", "ignore"],
      signal,
      killSignal: "SIGKILL",
    });
    let text = "";
    child.on("error", reject).on("close", () => resolve(text));
    child.stdout.setEncoding("utf8").on("data", (chunk) => (text += chunk));
    child.stdin.on("error", reject).end(JSON.stringify(payload));
  });
  return JSON.parse(printed || "{}");
}

/**
 * OpenCode reads only the first kind of instruction file that it finds. This gives the one that an
 * AGENTS.md with nothing but our block keeps it from reading.
 * @param {string} folder
 * @returns {string | undefined}
 */
function hiddenInstructions(folder) {
  const usersText = (/** @type {string} */ file) => readFileSync(file, "utf8").replace(OUR_BLOCK, "").trim();
  const agents = path.join(folder, "AGENTS.md");
  if (!existsSync(agents)) {
    const isTop = existsSync(path.join(folder, ".git")) || folder === path.dirname(folder);
    return isTop ? undefined : hiddenInstructions(path.dirname(folder));
  }
  if (usersText(agents) || !OUR_BLOCK.test(readFileSync(agents, "utf8"))) return undefined;
  const { OPENCODE_DISABLE_CLAUDE_CODE, OPENCODE_DISABLE_CLAUDE_CODE_PROMPT } = process.env;
  const shunsClaude = [OPENCODE_DISABLE_CLAUDE_CODE, OPENCODE_DISABLE_CLAUDE_CODE_PROMPT].some((value) =>
    /^(1|true)$/i.test(value ?? ""),
  );
  const file = [...(shunsClaude ? [] : ["CLAUDE.md"]), "CONTEXT.md"]
    .map((name) => path.join(folder, name))
    .find(existsSync);
  return file && usersText(file) ? `Instructions from: ${file}\n${usersText(file)}` : undefined;
}

/**
 * Changes only this request: OpenCode keeps the originals, and reads them anew for the next.
 * @param {Message[]} messages
 * @param {Stubs} stubs
 */
function applyStubs(messages, { calls, time }) {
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

/** @param {Stubs | undefined} stubs @returns {stubs is Stubs} */
const areStubs = (stubs) =>
  typeof stubs?.time === "number" &&
  Object.values(stubs.calls).every(({ result = "", input = {} }) =>
    [result, ...Object.values(input)].every((text) => typeof text === "string"),
  );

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

// The calls to openwolf from one OpenCode instance.
class Link {
  /** @type {Map<string, string | undefined>} */
  parents = new Map();
  /** @type {Map<string, string | undefined>} The system block of each session that has started. */
  blocks = new Map();
  /** @type {Promise<unknown>} OpenCode does not await events, so the hooks after them do. */
  backlog = Promise.resolve();
  /** Whether openwolf wants to see each request. It tells at each prompt. */
  trims = false;
  /** @type {Map<string, Stubs>} Each session's stubs so far, which hold even if openwolf fails. */
  stubs = new Map();

  /** @param {{client: Client, directory: string}} context */
  constructor({ client, directory }) {
    this.client = client;
    this.directory = directory;
  }

  /**
   * The user's session that a subagent works for, however deeply nested.
   * @param {string} id
   * @returns {Promise<string | undefined>}
   */
  async parentOf(id) {
    if (!this.parents.has(id)) {
      const found = await attempt(() => this.client.session.get({ path: { id } }));
      this.parents.set(id, found?.data?.parentID);
    }
    const parent = this.parents.get(id);
    return parent && ((await this.parentOf(parent)) ?? parent);
  }

  /** @param {string} id @param {Payload} payload @returns {Promise<Answer>} */
  async send(id, payload) {
    const whole = { ...payload, directory: this.directory, parentID: await this.parentOf(id) };
    const answer = (await attempt((signal) => exchange(["hook", "opencode"], whole, signal))) ?? {};
    if (answer.system !== undefined) this.blocks.set(id, answer.system);
    if (answer.notice) {
      const body = { message: answer.notice, variant: "warning", duration: NOTICE_MS };
      void attempt(() => this.client.tui.showToast({ body }));
    }
    return answer;
  }

  /** @param {string} id @param {Payload} payload */
  async ask(id, payload) {
    await this.backlog;
    return this.send(id, payload);
  }

  /** @param {string} id @param {Payload} payload */
  tell(id, payload) {
    this.backlog = this.backlog.then(() => this.send(id, payload));
  }

  /**
   * Starts a session once. A resumed one has no event for that.
   * @param {string} id
   * @param {Payload} payload
   */
  start(id, payload = { hook: "experimental.chat.system.transform", input: { sessionID: id } }) {
    if (this.blocks.has(id)) return;
    this.blocks.set(id, undefined);
    this.tell(id, payload);
  }

  /** @param {string} id @param {Message[]} messages @param {boolean} mayAsk */
  async trim(id, messages, mayAsk) {
    const known = this.stubs.get(id);
    if (known) applyStubs(messages, known);
    if (!this.trims || !mayAsk) return;
    const output = { messages: messages.map(toolCallsOf) };
    const { stubs } = await this.ask(id, { hook: "experimental.chat.messages.transform", input: { sessionID: id }, output });
    if (!areStubs(stubs)) return;
    applyStubs(messages, stubs);
    const calls = { ...known?.calls };
    for (const [call, stub] of Object.entries(stubs.calls)) {
      calls[call] = { ...calls[call], ...stub, input: { ...calls[call]?.input, ...stub.input } };
    }
    this.stubs.set(id, { calls, time: stubs.time });
  }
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
      if (findProgram()) config.command = { ...COMMANDS, ...config.command };
    },

    async "chat.message"(input, output) {
      link.start(input.sessionID);
      lastTexts.delete(input.sessionID);
      waiting = undefined;
      compacting.delete(input.sessionID);
      const { notes, parts = {}, trims } = await link.ask(input.sessionID, { hook: "chat.message", input, output });
      if (!link.parents.get(input.sessionID)) link.trims = trims === true;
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
      const hidden = hiddenInstructions(link.directory);
      if (hidden) output.system?.push(hidden);
    },

    async "experimental.chat.messages.transform"(_, { messages }) {
      const id = messages.at(-1)?.info.sessionID;
      if (id) await link.trim(id, messages, !compacting.delete(id));
    },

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

    async dispose() {
      await link.backlog;
      const own = [...link.blocks.keys()].filter((id) => !link.parents.get(id));
      await Promise.all(own.map((id) => link.send(id, { hook: "dispose", input: { sessionID: id } })));
    },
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

/**
 * An exception in a hook fails the tool or ends the user's turn, so only a denial gets out.
 * @param {Hook} hook
 * @returns {Hook}
 */
const guarded = (hook) => (input, output) =>
  hook(input, output).catch((error) => {
    if (error instanceof Denial) throw error;
  });

/** @param {{client: Client, directory: string}} context */
export const OpenWolf = async (context) => {
  // The user's and the project's copy of this file get the same client; the first one serves it.
  const served = Symbol.for("openwolf.served");
  if (served in context.client) return {};
  Object.defineProperty(context.client, served, { value: true });
  const hooks = Object.entries(hooksFor(new Link(context)));
  const tool = findProgram() ? { "wolf-bug": bugTool(context.directory) } : {};
  return { ...Object.fromEntries(hooks.map(([name, hook]) => [name, guarded(hook)])), tool };
};
