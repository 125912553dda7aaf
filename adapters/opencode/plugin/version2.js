// The hooks of OpenCode 2.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { attempt, COMMANDS, Denial, findProgram, guarded, Link, OUR_BLOCK, TOOLS } from "./link.js";
import { configFolder, foldersUp, settingsOf, textOfFile } from "./settings.js";
import { oldArguments, oldMessages, oldName, oldParts, oldResult, putFiltered, textIn, withStubs, withText } from "./shapes2.js";
/** @import { Hook } from "./link.js" */
/** @import { Prompt, Sent } from "./shapes2.js" */

/** @typedef {{sessionID: string}} InSession */
/** @typedef {InSession & {system: object[], messages: Sent[], model: {id: string, providerID: string}}} ModelRequest */
/** @typedef {InSession & {tool: string, id: string, input: any, status?: string, result?: any, error?: any}} Call */
/** @typedef {{hook(name: string, hook: Hook): Promise<unknown>}} Hooks */
/** @typedef {Hooks & Record<"get" | "context" | "prompt" | "synthetic", (request: InSession & Record<string, unknown>) => Promise<any>>} SessionApi */
/**
 * @typedef {object} Context
 * @property {{directory: string}} location
 * @property {SessionApi} session
 * @property {Hooks} tool
 * @property {{subscribe(options: object): AsyncIterable<{type: string, data: InSession}>}} event
 * @property {{transform(edit: (commands: {add(command: object): void}) => void): Promise<unknown>}} command
 */

/** @param {string} type @param {string} sessionID @param {object} [more] */
const oldEvent = (type, sessionID, more) => ({ hook: "event", input: { event: { type, properties: { sessionID, ...more } } } });

/**
 * OpenCode 2 reads only AGENTS.md, and our block may be in a file that version 1 reads in its place.
 * @param {string} directory
 */
function unreadBlocks(directory) {
  const above = foldersUp(directory);
  const top = above.findIndex((folder) => [".git", ".wolf"].some((name) => fs.existsSync(path.join(folder, name))));
  const ofProject = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"].map((name) => path.join(above[Math.max(top, 0)], name));
  const ofUser = [path.join(configFolder(), "AGENTS.md"), path.join(os.homedir(), ".claude", "CLAUDE.md")];
  return [ofUser, ofProject].flatMap((files) => {
    const file = files.find(fs.existsSync);
    return (file && file !== files[0] && OUR_BLOCK.exec(textOfFile(file))?.[0]) || [];
  });
}

/** A prompt keeps our notes in its metadata, where the user does not see them. @param {Sent} message */
function withNotes(message) {
  const notes = message.role === "user" && message.metadata?.openwolf;
  return typeof notes === "string" ? { ...message, content: [...message.content, { type: "text", text: `\n\n${notes}` }] } : message;
}

class Sessions {
  /** @type {Set<string>} Those whose turn has not ended. */
  working = new Set();
  /** @type {Set<string>} Those whose turn we have made go on. */
  held = new Set();
  /** @type {Map<string, string | undefined>} Each one's first message when a summary was asked for. */
  compacting = new Map();
  /** @type {Map<string | undefined, {time: {created: number}}>} A request does not say when each reply came. */
  replies = new Map();

  /** @param {Link} link @param {SessionApi} api */
  constructor(link, api) {
    this.link = link;
    this.api = api;
  }

  /** The messages from the last compaction on. @param {string} sessionID @returns {Promise<any[]>} */
  async stored(sessionID) {
    return (await attempt(() => this.api.context({ sessionID }))) ?? [];
  }

  /** @param {InSession & {prompt: Prompt, metadata?: Record<string, unknown>}} event */
  async prompt(event) {
    const { sessionID, prompt } = event;
    this.held.delete(sessionID);
    this.link.limits = settingsOf(this.link.instance.directory).findLast((settings) => settings.tool_output)?.tool_output;
    await this.lookForCompaction(sessionID);
    const parts = oldParts(prompt);
    const answer = await this.link.prompt(sessionID, { parts });
    putFiltered(prompt, parts[0].text, answer.parts ?? {});
    if (answer.notes) event.metadata = { ...event.metadata, openwolf: answer.notes };
    else delete event.metadata?.openwolf;
  }

  /** Every kind of request gets the same additions, so that they share one cache. @param {ModelRequest} request */
  async complete(request) {
    const { link } = this;
    link.start(request.sessionID);
    await link.backlog;
    const texts = [...(findProgram() ? unreadBlocks(link.instance.directory) : []), link.blocks.get(request.sessionID)];
    request.system.push(...texts.filter(Boolean).map((text) => ({ type: "text", text })));
    request.messages = withStubs(request.messages.map(withNotes), link.stubs.get(request.sessionID), this.replies);
  }

  /** @param {ModelRequest} request */
  async step(request) {
    const { sessionID } = request;
    this.working.add(sessionID);
    await this.lookForCompaction(sessionID);
    await this.complete(request);
    if (!this.link.trims) return;
    const stored = await this.stored(sessionID);
    for (const { id, time, model } of stored.filter(({ type }) => type === "assistant")) {
      const info = { role: "assistant", time, providerID: model.providerID, modelID: model.id };
      this.replies.set(id, info);
    }
    if (stored.length === 0) return;
    const stubs = await this.link.newStubs(sessionID, oldMessages(request, this.replies));
    request.messages = withStubs(request.messages, stubs, this.replies);
  }

  /** @param {ModelRequest} request */
  async summarise(request) {
    const { sessionID } = request;
    await this.lookForCompaction(sessionID);
    await this.complete(request);
    this.compacting.set(sessionID, (await this.stored(sessionID))[0]?.id);
    await this.link.ask(sessionID, { hook: "experimental.session.compacting", input: { sessionID } });
  }

  /**
   * A summary may fail, or be made ahead of need, and the event for its use may come after the next request.
   * @param {string} sessionID
   */
  async lookForCompaction(sessionID) {
    if (!this.compacting.has(sessionID)) return;
    const [first] = await this.stored(sessionID);
    const isNew = first?.type === "compaction" && first.status === "completed" && first.id !== this.compacting.get(sessionID);
    if (isNew && this.compacting.delete(sessionID)) this.link.tell(sessionID, oldEvent("session.compacted", sessionID));
  }

  /** @param {InSession & {background?: unknown[]}} event */
  async idle({ sessionID, background = [] }) {
    this.working.delete(sessionID);
    if (await this.link.parentOf(sessionID)) return;
    const reply = (await this.stored(sessionID)).findLast(({ type }) => type === "assistant");
    // Work in the background will wake the session, and may be just what a rule asks for.
    const mayGoOn = !this.held.delete(sessionID) && background.length === 0;
    const payload = { ...oldEvent("session.idle", sessionID), lastText: textIn(reply?.content), mayGoOn };
    const { denial } = await this.link.ask(sessionID, payload);
    if (!denial) return;
    this.held.add(sessionID);
    await attempt(() => this.api.synthetic({ sessionID, text: denial }));
  }

  /** No hook runs at these moments. @param {Context["event"]} events @param {AbortSignal} signal */
  async follow(events, signal) {
    const types = ["session.compaction.ended", "session.execution.failed", "session.execution.interrupted"];
    for await (const { type, data: { sessionID } } of events.subscribe({ types, signal })) {
      if (type === types[0]) await this.lookForCompaction(sessionID);
      else if (types.includes(type) && this.working.delete(sessionID)) this.link.tell(sessionID, oldEvent("session.idle", sessionID));
    }
  }
}

/** @param {Link} link @param {Call} call */
async function beforeTool(link, { sessionID, id: callID, ...call }) {
  const tool = oldName(call.tool);
  if (!TOOLS.has(tool)) return;
  const output = { args: oldArguments(call.input) };
  const { denial } = await link.ask(sessionID, { hook: "tool.execute.before", input: { tool, sessionID, callID }, output });
  if (denial) throw new Denial(denial);
}

/** @param {Link} link @param {Call} call */
async function afterTool(link, call) {
  const { sessionID, id: callID, status, result, error } = call;
  const tool = oldName(call.tool);
  // A command in the background has neither passed nor failed.
  if (!TOOLS.has(tool) || result?.metadata?.status === "running") return;
  const args = oldArguments(call.input);
  if (status === "error") {
    const part = { tool, callID, state: { status, input: args, error: error.message } };
    const { notes } = await link.ask(sessionID, oldEvent("message.part.updated", sessionID, { part }));
    if (notes) error.message += `\n\n${notes}`;
    return;
  }
  const output = oldResult(tool, result);
  const answer = await link.ask(sessionID, { hook: "tool.execute.after", input: { tool, sessionID, callID, args }, output });
  if (answer.output === undefined && !answer.notes) return;
  const text = (answer.output ?? output.output) + (answer.notes ? `\n\n${answer.notes}` : "");
  call.result = { ...result, content: withText(result.content, text) };
}

/**
 * The user's and the project's copy of this file get the same event; the first one serves it.
 * @param {Hook} hook
 * @returns {Hook}
 */
function servedOnce(hook) {
  /** @type {WeakSet<object>} */
  const served = (/** @type {any} */ (globalThis)[Symbol.for("openwolf.served")] ??= new WeakSet());
  return guarded(async (event) => {
    if (served.has(event)) return;
    served.add(event);
    await hook(event);
  });
}

/** @param {Context} context */
export async function setup({ location: { directory }, session, tool, event, command }) {
  const link = new Link({ version: 2, directory, parentOf: async (sessionID) => (await session.get({ sessionID })).parentID });
  const sessions = new Sessions(link, session);
  await tool.hook("execute.before", servedOnce((call) => beforeTool(link, call)));
  await tool.hook("execute.after", servedOnce((call) => afterTool(link, call)));
  await session.hook("prompt", servedOnce((prompt) => sessions.prompt(prompt)));
  await session.hook("context", servedOnce((request) => sessions.step(request)));
  await session.hook("compaction", servedOnce((request) => sessions.summarise(request)));
  await session.hook("generate", servedOnce((request) => sessions.complete(request)));
  await session.hook("experimental.idle", servedOnce((idle) => sessions.idle(idle)));
  await command.transform((commands) => {
    for (const [name, { description, template }] of findProgram() ? Object.entries(COMMANDS) : []) {
      /** @param {InSession & {prompt: Prompt}} given */
      const execute = async ({ prompt, ...given }) => {
        await session.prompt({ ...prompt, ...given, text: template.replace("$ARGUMENTS", () => prompt.text) });
      };
      commands.add({ name, description, execute });
    }
  });
  const closing = new AbortController();
  const following = sessions.follow(event, closing.signal).catch(() => {});
  return async () => {
    closing.abort();
    await attempt(() => following);
    await link.close();
  };
}
