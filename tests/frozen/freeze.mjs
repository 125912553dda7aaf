// Usage: node tests/frozen/freeze.mjs PREFIX
// Has the openwolf installed under PREFIX write a small project and home folder, and keeps them as
// tests/frozen/data-VERSION, which tests/e2e/frozen_data_test.cpp then opens with every later one.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { promisify } from "node:util";

// The stores name their folders, so these are the same on every machine.
const base = "/tmp/openwolf-frozen";
const [home, root] = [`${base}/home`, `${base}/shop`];
const env = { HOME: home, PATH: "/usr/bin:/bin", TZ: "UTC" };
// What is made again when missing, and what an agent in this repository would take for its own.
const LEFT_OUT = /(^|\/)(bin|locks|later|set-aside|fired|CLAUDE\.md|.*\.cache|.*-journal|(anatomy|symbols|recall|cerebrum|bugs|semantic)\.db)$/;

const PREFERENCE = "Always answer me in short sentences.";
const LESSONS = {
  preferences: [{ quote: PREFERENCE }],
  rules: [{ quote: "Never call moment( here.", forbid: "moment(" }],
  skills: [{ name: "cut-release", description: "When cutting a release", body: "Bump, tag, publish." }],
};

assert.ok(process.argv[2], "give the prefix where openwolf is installed");
const binary = path.resolve(process.argv[2], "bin/openwolf");

async function openwolf(args, input) {
  const run = promisify(execFile)(binary, args, { cwd: root, env });
  run.child.stdin.end(input);
  return (await run).stdout;
}

const ask = async (...args) => JSON.parse(await openwolf([...args, "--json"]));

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
}

/** Plays a session of Claude Code, and returns what it was told of its long output. */
async function work(session, prompt, { ends = true } = {}) {
  const transcript = `${base}/${session}.jsonl`;
  const hook = (event, fields) => openwolf(["hook", "claude"], JSON.stringify({ session_id: session, cwd: root, transcript_path: transcript, hook_event_name: event, ...fields }));
  const tool = async (name, input, response) => {
    const fields = { tool_name: name, tool_input: input, tool_use_id: `toolu_${name}` };
    return (await hook("PreToolUse", fields)).includes('"deny"') ? "" : hook("PostToolUse", { ...fields, tool_response: response });
  };
  const read = () => tool("Read", { file_path: `${root}/pay.js` }, { type: "text", file: { content: fs.readFileSync(`${root}/pay.js`, "utf8") } });
  const usage = { input_tokens: 120, cache_read_input_tokens: 30, cache_creation_input_tokens: 0, output_tokens: 8 };
  const messages = [{ role: "user", content: prompt }, { role: "assistant", id: `msg_${session}`, model: "scripted", usage, content: "There are nine." }];

  await hook("SessionStart", { source: "startup" });
  await hook("UserPromptSubmit", { prompt });
  await read();
  await read();
  await tool("Write", { file_path: `${root}/bad.js`, content: "eval(x)" }, {});
  write(`${root}/${session}.js`, `// Made in ${session}\n`);
  await tool("Write", { file_path: `${root}/${session}.js`, content: `// Made in ${session}\n` }, { type: "create" });
  const stdout = Array.from({ length: 300 }, (_, line) => `pay.js:${line + 1}:order.total += fee(${line});\n`).join("");
  const cut = await tool("Bash", { command: "grep -rn total ." }, { stdout, stderr: "" });
  write(transcript, messages.map((message) => `${JSON.stringify({ type: message.role, timestamp: new Date(), message })}\n`).join(""));
  if (ends) await hook("Stop", { last_assistant_message: "There are nine." });
  else fs.rmSync(transcript);
  return cut;
}

async function writeNotes() {
  write(`${root}/pay.js`, `/** Takes payments */\n${"export const fee = 1;\n".repeat(80)}function chargeCard() {}\n`);
  execFileSync("git", ["init", "--quiet", "--initial-branch=main"], { cwd: root, env });
  await openwolf(["init", "--agent", "claude"]);
  await openwolf(["config", "set", "retention.token_ledger_max_sessions", "2"]);
  await openwolf(["config", "set", "--global", "digest.budget_tokens", "1234"]);
  await openwolf(["remember", "Never evaluate what a customer has typed into a form", "--forbid", "eval("]);
  await openwolf(["remember", "Keep history", "--forbid-command", "git push --force"]);
  await openwolf(["forget", (await ask("remember", "Ports start at 8080")).id]);
  await openwolf(["bug", "log", "Queue stalls at midnight", "--fix", "Rotate the log"]);
  await openwolf(["bug", "log", "Error: Cannot find module 'left-pad'", "--fix", "Run npm ci"]);
  fs.appendFileSync(`${root}/.wolf/memory.md`, "\n## Session: 2020-01-01 09:00\n\n**Did:** tamed the yaks\n");
  write(`${root}/.wolf/anatomy.md`, fs.readFileSync(`${root}/.wolf/anatomy.md`, "utf8").replace("Takes payments", "Charges the card"));
}

async function learn() {
  const answer = { choices: [{ message: { content: JSON.stringify(LESSONS) }, finish_reason: "stop" }] };
  const model = http.createServer((request, response) => request.resume().on("end", () => response.end(JSON.stringify(answer))));
  await once(model.listen(0, "127.0.0.1"), "listening");
  const file = `${home}/.openwolf/config.toml`;
  const config = fs.readFileSync(file, "utf8");
  write(file, `llm = {provider = "openai", model = "scripted", base_url = "http://127.0.0.1:${model.address().port}"}\n${config}`);
  await openwolf(["learn"]).finally(() => model.close());
  write(file, config);
}

async function share() {
  const { token } = await ask("workspace", "token", "build-server");
  const server = spawn(binary, ["workspace", "serve", "--port", "0"], { cwd: root, env });
  try {
    const [line] = await Promise.race([server.stdout, server.stderr].map((stream) => once(stream, "data")));
    await openwolf(["link", "--url", `http://${/127\.0\.0\.1:\d+/.exec(line)}`, "--token", token, "--project", "shop"]);
    await openwolf(["push"]);
  } finally {
    server.kill();
    await once(server, "exit");
  }
  fs.rmSync(`${root}/.wolf/remote-token`);
}

/** A leading dot becomes "dot-", so that git neither ignores nor obeys any of it. */
function keep(from, to) {
  for (const name of fs.readdirSync(from).filter((each) => (from.endsWith("/.git") ? each === "openwolf" : !LEFT_OUT.test(each)))) {
    const [source, target] = [path.join(from, name), path.join(to, name.replace(/^\./, "dot-"))];
    if (fs.lstatSync(source).isSymbolicLink()) continue; // Made again, like the folders left out.
    if (fs.statSync(source).isDirectory()) keep(source, target);
    else write(target, fs.readFileSync(source));
  }
}

fs.mkdirSync(base); // Fails if another run is using it.
process.on("exit", () => fs.rmSync(base, { recursive: true }));
fs.mkdirSync(home);
await writeNotes();
const target = path.join(import.meta.dirname, `data-${(await ask("status")).version}`);
assert.ok(!fs.existsSync(target), `${target} exists, and what a release wrote must not change`);

await work("forgotten", "Count the otters");
await openwolf(["sessions", "forget", "forgotten"]);
await work("first", `${PREFERENCE} Never call moment( here.`);
const cut = await work("second", "Count the walruses");
await learn();
await share();
await openwolf(["cron", "run", "token-audit"]);
await openwolf(["lint"]);
await openwolf(["config", "set", "retention.buglog_max_entries", "1"]);
await openwolf(["doctor"]);
// Only its log tells of this one, so the folder is kept before the report books it.
await work("unbooked", "Count the seals", { ends: false });
await openwolf(["config", "get", "lang"]); // It waits for what the hooks have handed on.
keep(root, `${target}/project`);
keep(home, `${target}/home`);

const { sessions, reads, writes, withheld_reads, denials, replies, measured, estimated, worth } = await ask("report");
const report = { sessions, reads, writes, withheld_reads, denials, replies, measured, estimated, worth };
const rules = (await ask("rules")).map(({ id }) => id);
write(`${target}/expected.json`, `${JSON.stringify({ root, rules, output: /openwolf output (\w+)/.exec(cut)[1], report }, null, 2)}\n`);
console.log(`Wrote ${target}`);
