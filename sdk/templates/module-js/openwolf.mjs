// The script's side of openwolf's protocol, for Node 18 or later. Keep this file beside your module.
// "Modules as scripts" in openwolf's SDK reference explains each field and method.
import { createRequire } from "node:module";

// Node starts anew for each event, and an `import` of node:fs would load all of its streams too.
/** @type {typeof import("node:fs")} */
const fs = createRequire(import.meta.url)("node:fs");

/**
 * @typedef {"prose" | "output" | "code"} TextKind
 * @typedef {"other" | "not_implemented" | "not_offered" | "no_project" | "busy" | "not_found"} ErrorCode
 *
 * @typedef {object} File
 * @property {string} path Relative to the project root, which is not the working folder.
 * @property {string} previous_path
 * @property {"none" | "create" | "modify" | "remove"} change
 * @property {number} first_line
 * @property {number} last_line
 * @property {string} added
 * @property {string} removed
 */

/**
 * @typedef {object} Event
 * @property {string} kind
 * @property {string} agent
 * @property {string} session
 * @property {string} actor
 * @property {string} call_id
 * @property {string} cwd
 * @property {string} transcript
 * @property {"startup" | "resume" | "clear" | "compact"} source
 * @property {string} text
 * @property {string} command
 * @property {string} output
 * @property {boolean} failed
 * @property {boolean} truncated
 * @property {number} framing_tokens
 * @property {number} framing_per_line
 * @property {number} result_bytes
 * @property {number} result_lines
 * @property {number} note_limit
 * @property {{note: boolean, deny: boolean, replace: boolean, withhold: boolean, tell_user: boolean}} can
 * @property {File[]} files
 */

/**
 * @typedef {{position: number, time: number, topic: string, actor: string, key: string, data: any}} SessionRecord
 * @typedef {{data?: unknown, text?: string, failed?: boolean, text_kind?: TextKind}} Result
 *   `data` is printed by --json and handed to other plugins; `text` is printed otherwise.
 * @typedef {(event: Event, reply: Reply, host: Host) => void | Promise<void>} OnEvent
 * @typedef {(args: Record<string, any>, host: Host) => Result | Promise<Result>} Call
 */

// Standard output is the host's, so from here on the console writes to standard error.
console.log = console.info = console.debug = console.error;

/** A failure that the user can act on: name the file, the cause and the fix. */
export class WolfError extends Error {
  /** @param {string} message @param {ErrorCode} code */
  constructor(message, code = "other") {
    super(message);
    this.code = code;
  }
}

export class Reply {
  /** @type {object[]} */
  replies = [];

  /**
   * Text for the model. With a `once` key, it is sent once while the context lasts.
   * @param {string} text @param {{priority?: number, once?: string, text_kind?: TextKind}} [options]
   */
  note(text, options) {
    this.replies.push({ note: text, ...options });
  }

  /**
   * Stops the call.
   * @param {string} reason @param {{text_kind?: TextKind}} [options]
   */
  deny(reason, options) {
    this.replies.push({ deny: reason, ...options });
  }

  /**
   * Stops a read of that many tokens, and gives the notice in place of the file.
   * @param {string} path @param {string} notice @param {{tokens?: number, text_kind?: TextKind}} [options]
   */
  withhold(path, notice, options) {
    this.replies.push({ withhold: path, notice, ...options });
  }

  /**
   * Gives the model this in place of the call's result.
   * @param {string} output @param {{text_kind?: TextKind}} [options]
   */
  replace(output, options) {
    this.replies.push({ replace: output, ...options });
  }
}

/** The module's settings, and what it can ask of openwolf. A failure throws WolfError. */
export class Host {
  /**
   * @param {{project_root: string, cwd: string, config: Record<string, any>, shared_config: Record<string, any>}} request
   */
  constructor(request) {
    /** Empty outside a project. */
    this.projectRoot = request.project_root;
    /** Where openwolf was started, for a command's relative paths. */
    this.cwd = request.cwd;
    this.config = request.config;
    this.sharedConfig = request.shared_config;
  }

  /**
   * The data of any plugin's command or service.
   * @param {string} name @param {object} [args] @returns {any}
   */
  invoke(name, args) {
    return ask({ ask: "invoke", name, arguments: args });
  }

  /**
   * A file of .wolf/, without its private text and secrets. Null if it is missing.
   * @param {string} name @returns {string | null}
   */
  readNote(name) {
    return ask({ ask: "read_note", name });
  }

  /**
   * For text that you store or send yourself.
   * @param {string} text @param {TextKind} [kind] @returns {string}
   */
  redact(text, kind) {
    return ask({ ask: "redact", text, text_kind: kind });
  }

  /**
   * For the user alone, once a session.
   * @param {string} text @param {string} [once]
   */
  tellUser(text, once) {
    ask({ ask: "tell_user", text, once });
  }

  /**
   * Keeps something in the session's log, for a later event.
   * @param {string} topic @param {string} [key] @param {unknown} [data]
   */
  appendRecord(topic, key, data) {
    ask({ ask: "append_record", topic, key, data });
  }

  /**
   * Oldest first. An empty key matches all.
   * @param {string} topic @param {string} [key] @param {"session" | "context"} [scope] @returns {SessionRecord[]}
   */
  findRecords(topic, key, scope) {
    return ask({ ask: "find_records", topic, key, scope });
  }
}

/**
 * A pipe stops waiting by itself once any code has touched `process.stdin` or `process.stdout`.
 * @param {() => number} transfer
 */
function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** @param {object} message */
function send(message) {
  const bytes = Buffer.from(`\n${JSON.stringify(message)}\n`);
  for (let sent = 0; sent < bytes.length; ) sent += whenReady(() => fs.writeSync(1, bytes, sent));
}

/**
 * The host sends one line and then waits, so no read goes past it.
 * @returns {any}
 */
function receive() {
  const parts = [];
  for (;;) {
    const part = Buffer.allocUnsafe(65536);
    const size = whenReady(() => fs.readSync(0, part));
    parts.push(part.subarray(0, size));
    if (size === 0 || part[size - 1] === 10) return JSON.parse(Buffer.concat(parts).toString());
  }
}

/** @param {object} question */
function ask(question) {
  send(question);
  const response = receive();
  if ("error" in response) throw new WolfError(response.error, response.code);
  return response.answer;
}

/** @param {unknown} error */
function described(error) {
  if (error instanceof WolfError) return { error: error.message, code: error.code };
  console.error(error);
  const place = error instanceof Error && error.stack?.match(/^ +at .*file:.*\/(.+?:\d+):\d+/m)?.[1];
  return { error: place ? `${error} (${place})` : `${error}` };
}

/**
 * Answers the host's one request, and ends the process.
 * @param {{onEvent?: OnEvent, calls?: Record<string, Call>}} handlers
 *   `calls` has the commands and services of plugin.toml, by name.
 * @returns {Promise<never>}
 */
export async function run({ onEvent, calls = {} }) {
  if (fs.fstatSync(0).isCharacterDevice()) {
    console.error("openwolf starts this module. To try it: openwolf plugins check FOLDER");
    process.exit(1);
  }
  const request = receive();
  try {
    if (onEvent && request.event) {
      const reply = new Reply();
      await onEvent(request.event, reply, new Host(request));
      send({ answer: reply.replies });
    } else if (Object.hasOwn(calls, request.call)) {
      send({ answer: (await calls[request.call](request.arguments, new Host(request))) ?? {} });
    } else {
      const name = request.call ?? request.event.kind;
      throw new WolfError(`the manifest lists '${name}', but the script does not run it`, "not_implemented");
    }
  } catch (error) {
    send(described(error));
  }
  process.exit(0);
}
