// Written by openwolf, which replaces any change; `openwolf context --trim off` removes it.
// Asks `openwolf hook claude` which old tool results to replace, and applies the answer. Claude Code
// lets a mod change the conversation only in place of a compaction, so with the answer in hand this
// lowers the threshold for one request. Without an answer it does nothing.

/** @typedef {{result?: string, input?: Record<string, string>}} Stub */
/** @typedef {{tool_use_id: string, tool: string, input: object, text?: string, isError?: boolean}} ToolUse */
/** @typedef {{tool_use_id: string, text: string, isError: boolean}} ToolResult */
/** @typedef {{role: string, text: string, toolUses: ToolUse[], toolResults?: ToolResult[]}} Row */
/** @typedef {{stubs: Record<string, Stub>, replies: string[][]}} Batch */
/** @typedef {($: any, e: any, next: any) => any} Hook */

const COMMAND = ["sh", "-c", "PATH=~/.openwolf/bin:$PATH exec openwolf hook claude"];
const ON_WINDOWS = ["cmd", "/d", "/v:on", "/c", String.raw`set NoDefaultCurrentDirectoryInExePath=1&& set PATH=!USERPROFILE!\.openwolf\bin;!PATH!&& openwolf hook claude`];
// Claude Code gives a hook ten seconds.
const TIME_LIMIT_MS = 8000;
// Together they make a threshold that any conversation is above.
const LEAST_WINDOW = "100000";
const LOW_PERCENT = "0.017";
// Claude Code aborts a turn that keeps compacting within three steps.
const STEPS_BETWEEN = 4;

/** @type {Batch | undefined} From the answer until the next request. */
let pending;
/** @type {{percent?: string, window?: string} | undefined} The user's own, while ours stands in for it. */
let usersThreshold;
let hasTrimmed = false;
let stepsSinceCompaction = STEPS_BETWEEN;
/** @type {string | undefined} */
let lastModel;

/** @param {any} $ */
async function lowerThreshold($) {
  usersThreshold = {
    percent: await $.env.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"),
    window: await $.env.get("CLAUDE_CODE_AUTO_COMPACT_WINDOW"),
  };
  // Some models have no threshold unless a window is named.
  await $.env.set("CLAUDE_CODE_AUTO_COMPACT_WINDOW", LEAST_WINDOW);
  await $.env.set("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", LOW_PERCENT);
}

/** @param {any} $ */
async function restoreThreshold($) {
  if (!usersThreshold) return;
  await $.env.set("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE", usersThreshold.percent);
  await $.env.set("CLAUDE_CODE_AUTO_COMPACT_WINDOW", usersThreshold.window);
  usersThreshold = undefined;
}

/** @param {any} $ */
async function finish($) {
  await restoreThreshold($);
  pending = undefined;
  hasTrimmed = false;
}

/**
 * Spares openwolf the requests at which Claude Code would not take an answer, or has a warm cache.
 * @param {any} $
 */
async function isWorthAsking($) {
  const { promptCache } = await $.session.usage();
  const isCold = !promptCache || promptCache.expiresAt <= (await $.clock.now());
  if (stepsSinceCompaction < STEPS_BETWEEN || (!isCold && lastModel === (await $.session.model()))) return false;
  // A compaction that is due anyway goes ahead, as does a trim by the copy of this mod for all
  // projects. There is no threshold if the user has switched compaction off.
  const percent = Number(await $.env.get("CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"));
  const { breakdown } = (await $.session.usage({ breakdown: "summary" })).context;
  return breakdown.totalTokens < breakdown.autoCompactThreshold * (percent > 0 && percent < 100 ? percent / 100 : 1);
}

/** @param {any} $ @param {{session_id: string, transcript_path: string, cwd: string}} e */
async function ask($, { session_id, transcript_path, cwd }) {
  /** @type {{role: string, content: {type: string, id: string}[]}[]} */
  const messages = await $.session.messages({ as: "api" });
  const replies = messages
    .filter(({ role }) => role === "assistant")
    .map(({ content }) => content.filter(({ type }) => type === "tool_use").map(({ id }) => id));
  if (replies.length === 0) return;
  /** @type {Row[]} */
  const rows = await $.session.messages();
  const uses = new Map(
    rows
      .flatMap(({ toolUses }) => toolUses)
      .map(({ tool_use_id, tool, input, text, isError }) => [tool_use_id, { tool_use_id, tool, input, text, isError }]),
  );
  const payload = {
    hook_event_name: "BeforeRequest",
    session_id,
    transcript_path,
    cwd,
    model: await $.session.model(),
    cache_ttl: (await $.session.usage()).promptCache?.ttl,
    replies: replies.map((ids) => ids.flatMap((id) => uses.get(id) ?? [])),
  };
  const env = { CLAUDE_PROJECT_DIR: await $.session.root() };
  const command = (await $.env.get("OS")) === "Windows_NT" ? ON_WINDOWS : COMMAND;
  const { stdout } = await $.process.run(command, { stdin: JSON.stringify(payload), env, timeoutMs: TIME_LIMIT_MS });
  const { stubs, systemMessage } = JSON.parse(stdout);
  if (systemMessage) await $.ui.log(systemMessage);
  if (!stubs || !replies.flat().some((id) => id in stubs) || !Object.values(stubs).every(isStub)) return;
  pending = { stubs, replies };
  await lowerThreshold($);
}

/** @param {Stub} stub */
function isStub({ result, input = {} }) {
  const texts = [...(result === undefined ? [] : [result]), ...Object.values(input)];
  return texts.length > 0 && texts.every((text) => typeof text === "string");
}

/**
 * After the other hooks, so that none of them inherits the threshold.
 * @type {Hook}
 */
async function beforeRequest($, e, next) {
  const outcome = await next(e);
  try {
    const goesOn = !outcome?.block && !outcome?.preventContinuation;
    if (goesOn && !e.agent_id && !pending && (await isWorthAsking($))) await ask($, e);
  } catch {
    // The conversation stays as it is.
  }
  return outcome;
}

/**
 * A row that is handed back stays whole, and any other is built anew.
 * @param {Row} row
 * @param {Batch} batch
 * @returns {Row}
 */
function withResultStubs(row, { stubs }) {
  if (!row.toolResults?.some(({ tool_use_id }) => stubs[tool_use_id]?.result)) return row;
  const toolResults = row.toolResults.map(({ tool_use_id, isError, text }) => ({
    tool_use_id,
    isError,
    text: stubs[tool_use_id]?.result ?? text,
  }));
  return { role: "user", text: row.text, toolUses: [], toolResults };
}

/**
 * The calls of the reply that starts at `rows[index]`, if one of them gets a stub for its input.
 * @param {Row[]} rows
 * @param {number} index
 * @param {Batch} batch
 */
function callsToRebuild(rows, index, { stubs, replies }) {
  while (rows[index]?.role === "assistant" && rows[index].toolUses.length === 0) index++;
  const calls = replies.find((ids) => ids.includes(rows[index]?.toolUses[0]?.tool_use_id)) ?? [];
  return calls.some((id) => Object.keys(stubs[id]?.input ?? {}).length > 0) ? calls : [];
}

/**
 * Each block of a reply is a row, and results may come between them. A reply with a stub is built
 * anew as one row, or the results of its other calls would be lost. Thinking is left out, since
 * models refuse it once what came before it has changed.
 * @param {Row[]} rows
 * @param {Batch} batch
 */
function trimmed(rows, batch) {
  const answered = new Set(rows.flatMap(({ toolResults = [] }) => toolResults.map(({ tool_use_id }) => tool_use_id)));
  /** @type {Row[]} */
  const kept = [];
  /** @type {{row: Row, unanswered: Set<string>} | undefined} */
  let rebuilt;
  for (const [index, row] of rows.entries()) {
    if (row.role === "user") {
      row.toolResults?.forEach(({ tool_use_id }) => rebuilt?.unanswered.delete(tool_use_id));
      kept.push(withResultStubs(row, batch));
      continue;
    }
    if (!rebuilt?.unanswered.size) {
      const unanswered = new Set(callsToRebuild(rows, index, batch).filter((id) => answered.has(id)));
      if (unanswered.size === 0) {
        if (row.text || row.toolUses.length > 0) kept.push(row);
        continue;
      }
      rebuilt = { row: { role: "assistant", text: "", toolUses: [] }, unanswered };
      kept.push(rebuilt.row);
    }
    rebuilt.row.text = [rebuilt.row.text, row.text].filter(Boolean).join("\n\n");
    for (const { tool_use_id, tool, input } of row.toolUses) {
      rebuilt.row.toolUses.push({ tool_use_id, tool, input: { ...input, ...batch.stubs[tool_use_id]?.input } });
    }
  }
  return kept;
}

/** @type {Hook} */
async function compact($, e, next) {
  const isOurs = pending && (e.trigger === "auto" || e.trigger === "precompute");
  // Only our threshold has brought these about. One that is due comes again at the next step.
  if (isOurs && (e.agentId || e.trigger === "precompute")) return { skip: "openwolf is trimming" };
  if (!e.agentId && e.trigger !== "precompute") stepsSinceCompaction = 0;
  if (!pending || !isOurs || hasTrimmed) {
    if (!e.agentId) await finish($);
    return next(e);
  }
  try {
    await restoreThreshold($);
    const messages = trimmed(e.messages, pending);
    hasTrimmed = true;
    return { messages };
  } catch {
    return { skip: "openwolf could not trim" };
  }
}

/** @param {(event: string, hook: Hook) => void} on */
export function register(on) {
  on("classic.UserPromptSubmit", beforeRequest);
  on("classic.PostToolBatch", beforeRequest);
  on("session.compact", compact);
  // The context is still there, so openwolf must not start it again.
  on("classic.SessionStart", (_, e, next) => next(hasTrimmed && !e.agent_id ? { ...e, openwolf_trimmed: true } : e));
  on("turn.step", async function* ($, e, next) {
    if (!e.agentId) {
      await finish($);
      stepsSinceCompaction++;
      lastModel = await $.session.model();
    }
    return yield* next(e);
  });
  on("turn.complete", async ($, e, next) => {
    if (!e.agentId) await finish($);
    return next(e);
  });
}
