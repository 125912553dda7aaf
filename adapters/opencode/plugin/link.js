// What both versions of OpenCode share: the calls to openwolf, in the words of version 1's hooks.
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** @typedef {{system?: string, denial?: string, notes?: string, output?: string, parts?: Record<string, string>, notice?: string, trims?: boolean, stubs?: Stubs}} Answer */
/** @typedef {{calls: Record<string, {result?: string, input?: Record<string, string>}>, time: number}} Stubs */
/** @typedef {{info: any, parts: any[]}} Message */
/** @typedef {{hook: string, input: object, output?: object, lastText?: string, cleared?: boolean, mayGoOn?: boolean}} Payload */
/** @typedef {{version: number, directory: string, parentOf(id: string): Promise<string | undefined>, show?(notice: string): unknown}} Instance */
/** @typedef {(input: any, output?: any) => Promise<void>} Hook */

const TIME_LIMIT_MS = 10_000;
export const TOOLS = new Set(["read", "grep", "write", "edit", "apply_patch", "bash"]);
export const OUR_BLOCK = /<!-- openwolf:begin -->.*?<!-- openwolf:end -->/s;

export const COMMANDS = {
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

export class Denial extends Error {}

export function findProgram() {
  const searched = (process.env.PATH ?? "").split(path.delimiter);
  return [path.join(os.homedir(), ".openwolf", "bin"), ...searched]
    .map((folder) => path.join(folder, process.platform === "win32" ? "openwolf.exe" : "openwolf"))
    .find((program) => path.isAbsolute(program) && fs.existsSync(program));
}

/**
 * Gives undefined for work that fails or is late. OpenCode itself would wait for ever.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} work
 * @returns {Promise<T | undefined>}
 */
export async function attempt(work) {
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
export async function exchange(args, payload, signal) {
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

/** @param {Stubs | undefined} stubs @returns {stubs is Stubs} */
const areStubs = (stubs) =>
  typeof stubs?.time === "number" &&
  Object.values(stubs.calls).every(({ result = "", input = {} }) =>
    [result, ...Object.values(input)].every((text) => typeof text === "string"),
  );

// The calls to openwolf from one OpenCode instance.
export class Link {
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
  /** @type {{max_lines?: number, max_bytes?: number} | undefined} The user's `tool_output`. */
  limits;

  /** @param {Instance} instance */
  constructor(instance) {
    this.instance = instance;
  }

  /**
   * The user's session that a subagent works for, however deeply nested.
   * @param {string} id
   * @returns {Promise<string | undefined>}
   */
  async parentOf(id) {
    if (!this.parents.has(id)) this.parents.set(id, await attempt(() => this.instance.parentOf(id)));
    const parent = this.parents.get(id);
    return parent && ((await this.parentOf(parent)) ?? parent);
  }

  /** @param {string} id @param {Payload} payload @returns {Promise<Answer>} */
  async send(id, payload) {
    const { version, directory } = this.instance;
    const whole = { ...payload, version, directory, limits: this.limits, parentID: await this.parentOf(id) };
    const answer = (await attempt((signal) => exchange(["hook", "opencode"], whole, signal))) ?? {};
    if (answer.system !== undefined) this.blocks.set(id, answer.system);
    if (answer.trims) this.trims = true;
    const { notice } = answer;
    if (notice) void attempt(async () => this.instance.show?.(notice));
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

  /** @param {string} id @param {{parts: object[]}} output */
  async prompt(id, output) {
    this.start(id);
    const answer = await this.ask(id, { hook: "chat.message", input: { sessionID: id }, output });
    if (!this.parents.get(id)) this.trims = answer.trims === true;
    return answer;
  }

  /**
   * Shows openwolf a request, and gives the stubs that it adds.
   * @param {string} id
   * @param {Message[]} messages
   */
  async newStubs(id, messages) {
    const payload = { hook: "experimental.chat.messages.transform", input: { sessionID: id }, output: { messages } };
    const { stubs } = await this.ask(id, payload);
    if (!areStubs(stubs)) return undefined;
    const calls = { ...this.stubs.get(id)?.calls };
    for (const [call, stub] of Object.entries(stubs.calls)) {
      calls[call] = { ...calls[call], ...stub, input: { ...calls[call]?.input, ...stub.input } };
    }
    this.stubs.set(id, { calls, time: stubs.time });
    return stubs;
  }

  async close() {
    await this.backlog;
    const own = [...this.blocks.keys()].filter((id) => !this.parents.get(id));
    await Promise.all(own.map((id) => this.send(id, { hook: "dispose", input: { sessionID: id } })));
  }
}

/**
 * An exception in a hook fails the tool or ends the user's turn, so only a denial gets out.
 * @param {Hook} hook
 * @returns {Hook}
 */
export const guarded = (hook) => (input, output) =>
  hook(input, output).catch((error) => {
    if (error instanceof Denial) throw error;
  });
