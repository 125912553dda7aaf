// Turns OpenCode 2's calls, prompts and requests into those of version 1, and the answers back.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import url from "node:url";
import { textOfFile } from "./settings.js";
/** @import { Message, Stubs } from "./link.js" */

/** @typedef {{type: string, text?: string}} Content */
/** @typedef {{text: string, files?: {uri: string, name?: string, source?: object}[]}} Prompt */
/** @typedef {{id?: string, role: string, content: any[], metadata?: Record<string, unknown>}} Sent */

const OLD_NAMES = new Map([["shell", "bash"], ["patch", "apply_patch"], ["subagent", "task"]]);

/** @param {string} tool */
export const oldName = (tool) => OLD_NAMES.get(tool) ?? tool;

/** OpenCode 2 takes `~/` for the home folder wherever a tool names a path. @param {any} input */
export function oldArguments(input) {
  /** @param {unknown} text @param {RegExp} tilde */
  const expanded = (text, tilde) => (typeof text === "string" ? text.replace(tilde, os.homedir) : text);
  const file = expanded(input?.path, /^~(?=\/|$)/);
  const workdir = expanded(input?.workdir, /^~(?=\/|$)/);
  const patchText = expanded(input?.patchText, /~(?=\/)(?<=^\s*\*\*\* [A-Za-z ]+:[ \t]*~)/gm);
  return { ...input, path: file, filePath: file, workdir, patchText };
}

/** @param {string | Content[]} content @returns {Content[]} */
const partsOf = (content = []) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

/** @param {string | Content[]} content */
export const textIn = (content) => partsOf(content).flatMap(({ type, text }) => (type === "text" ? [text] : [])).join("\n");

/** Pictures stay. @param {string | Content[]} content @param {string} text */
export const withText = (content, text) => [{ type: "text", text }, ...partsOf(content).filter(({ type }) => type !== "text")];

/** The lines that a read showed; none for a picture or a folder. @param {any} read */
function displayOf(read) {
  const isWhole = read?.type === "file" && read.encoding !== "base64";
  if (!isWhole && read?.type !== "text-page") return undefined;
  const text = isWhole ? read.content.replace(/\n$/, "") : read.content;
  const lineStart = read.offset ?? 1;
  return { type: "file", text, lineStart, lineEnd: lineStart + text.split("\n").length - 1, truncated: read.truncated === true };
}

/** @param {string} tool @param {{content: string | Content[], output?: any, metadata?: any}} result */
export function oldResult(tool, { content, output, metadata: { exit, truncated } = {} }) {
  const text = textIn(content);
  // Only the last of these lines is OpenCode's; the command may have printed another.
  const saved = tool === "bash" && truncated ? [...text.matchAll(/^\[showing lines .*?; full output saved to (.*)\]$/gm)] : [];
  const display = tool === "read" ? displayOf(output) : undefined;
  return { output: text, metadata: { exit, truncated, display, exists: output?.existed, outputPath: saved.at(-1)?.[1] } };
}

/** The text of an attachment that may be a note. @param {string} uri */
function attachedText(uri) {
  const inline = /^data:(?!image\/|application\/pdf)[^,]*;base64,/.exec(uri);
  if (inline) return Buffer.from(uri.slice(inline[0].length), "base64").toString();
  if (!uri.startsWith("file:")) return "";
  const file = url.fileURLToPath(uri);
  const isNote = fs.existsSync(file) && [file, fs.realpathSync(file)].some((each) => each.split(path.sep).includes(".wolf"));
  if (!isNote) return "";
  const [start, end] = ["start", "end"].map((name) => Number(new URL(uri).searchParams.get(name)) || undefined);
  return textOfFile(file).split("\n").slice(start && start - 1, start && end).join("\n");
}

/**
 * The user's words, then the files that `--file` has put after them, then each other attachment.
 * @param {Prompt} prompt
 */
export function oldParts({ text, files = [] }) {
  const found = text.endsWith("\n</file>") ? text.search(/(^|\n\n)<file name=".*">\n/) : -1;
  const at = found < 0 ? text.length : found;
  const attached = [text.slice(at), ...files.map(({ uri }) => attachedText(uri))];
  return [{ type: "text", text: text.slice(0, at) }, ...attached.map((each) => ({ type: "text", text: each, synthetic: true }))];
}

/** @param {Prompt} prompt @param {string} words @param {Record<string, string>} filtered By the index in `oldParts`. */
export function putFiltered(prompt, words, filtered) {
  if (1 in filtered) prompt.text = words + filtered[1];
  prompt.files &&= prompt.files.map((file, index) => {
    if (!(index + 2 in filtered)) return file;
    const uri = `data:text/plain;base64,${Buffer.from(filtered[index + 2]).toString("base64")}`;
    if (!file.uri.startsWith("file:")) return { ...file, uri };
    return { ...file, uri, name: file.name ?? path.basename(url.fileURLToPath(file.uri)), source: { type: "uri", uri: file.uri } };
  });
}

/** Some providers number the calls of each reply anew. @param {Sent | undefined} reply @param {{id: string}} part */
const callKey = (reply, { id }) => `${reply?.id}/${id}`;

/** @param {{type: string, value: any}} [result] */
function oldState(result) {
  if (result?.type === "error") {
    const { type, message } = result.value?.error ?? {};
    return { status: "error", error: type === "permission.rejected" ? `The user rejected this: ${message}` : message };
  }
  const isText = result?.type === "text" || (result?.type === "content" && partsOf(result.value).every(({ type }) => type === "text"));
  return { status: "completed", output: isText ? textIn(result.value) : undefined };
}

/**
 * The replies of a request with their tool calls, and last the model that it goes to.
 * @param {{messages: Sent[], model: {id: string, providerID: string}}} request
 * @param {Map<string | undefined, object>} replies Each reply's `info`, by its id.
 * @returns {Message[]}
 */
export function oldMessages({ messages, model }, replies) {
  const results = new Map();
  let reply;
  for (const message of messages) {
    if (message.role === "assistant") reply = message;
    if (message.role === "tool") for (const part of message.content) results.set(callKey(reply, part), part.result);
  }
  const told = messages.filter(({ role, id }) => role === "assistant" && replies.has(id)).map((message) => ({
    info: replies.get(message.id),
    parts: message.content.filter(({ type, providerExecuted }) => type === "tool-call" && !providerExecuted).map((part) => {
      const id = callKey(message, part);
      return { id, tool: oldName(part.name), state: { ...oldState(results.get(id)), input: { ...part.input, filePath: part.input?.path } } };
    }),
  }));
  return [...told, { info: { role: "user", model: { providerID: model.providerID, modelID: model.id } }, parts: [] }];
}

/**
 * Changes only this request: OpenCode keeps the originals.
 * @param {Sent[]} messages
 * @param {Stubs | undefined} stubs
 * @param {Map<string | undefined, {time: {created: number}}>} replies
 */
export function withStubs(messages, stubs, replies) {
  if (!stubs) return messages;
  /** @type {Sent | undefined} */
  let reply;
  const stubbed = (/** @type {any} */ part) => {
    const { result, input } = stubs.calls[callKey(reply, part)] ?? {};
    if (part.type === "tool-call" && input) return { ...part, input: { ...part.input, ...input } };
    if (part.type !== "tool-result" || !result) return part;
    if (part.result.type !== "error") return { ...part, result: { type: "text", value: result } };
    const { value } = part.result;
    return { ...part, result: { type: "error", value: { ...value, error: { ...value.error, message: result } } } };
  };
  return messages.flatMap((message) => {
    if (message.role === "assistant") reply = message;
    // Anthropic's models refuse their signed thinking once what came before it has changed.
    const isOlder = (replies.get(message.id)?.time.created ?? Infinity) < stubs.time;
    const content = message.content.filter((part) => !isOlder || part.type !== "reasoning" || !part.providerMetadata?.anthropic);
    return content.length === 0 && message.content.length > 0 ? [] : [{ ...message, content: content.map(stubbed) }];
  });
}
