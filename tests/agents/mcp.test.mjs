// The MCP server, as the official client, the bundle's own tools and the real agents see it.
// With MCP_SCHEMA_DIR naming a folder of schema-REVISION.json files, replies are checked against
// those too.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { describe, test } from "node:test";

import { adapterOf, binary, Project, setting } from "./lib/project.mjs";
import * as shop from "./lib/shop.mjs";

const packages = setting("MCP_RIG_DIR");
const require = createRequire(path.join(packages, "package.json"));
const { Client } = require("@modelcontextprotocol/client");
const { StdioClientTransport } = require("@modelcontextprotocol/client/stdio");

const HANDSHAKE = "2025-11-25";
const STATELESS = "2026-07-28";
const lesson = "Invoices are numbered without gaps";
const bug = { action: "log", term: "ECONNRESET at checkout", root_cause: "Idle socket", fix: "Enable keep-alive" };

// Each tool with arguments for it, and a part of the answer that is not among them.
const CALLS = [
  ["openwolf_find", { query: "taxStep7", limit: 1 }, `${shop.tax.path}:9`],
  ["openwolf_remember", { text: lesson, section: "do-not-repeat" }, "Remembered c-"],
  ["openwolf_resume", {}, lesson],
  ["openwolf_bug", bug, "bug-"],
  ["openwolf_recall", { query: "ECONNRESET" }, "buglog.json"],
  ["recall_search", { query: "zeppelin" }, "No matches"],
  ["openwolf_memory_health", {}, "Auto Memory"],
  ["skill_save", { name: "Cut Release", description: "When releasing", body: "Tag it." }, "cut-release"],
];
const READERS = ["openwolf_find", "openwolf_memory_health", "openwolf_recall", "openwolf_resume", "recall_search"];

async function connect(context, launch, revision = HANDSHAKE) {
  const mode = revision === STATELESS ? { pin: revision } : "legacy";
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  // The transport adds some of our own variables to `env`; `env -i` keeps them out.
  const variables = Object.entries(launch.env).map(([name, value]) => `${name}=${value}`);
  const args = ["-i", ...variables, launch.command, ...launch.args];
  await client.connect(new StdioClientTransport({ command: "env", args, cwd: launch.cwd }));
  context.after(() => client.close());
  return client;
}

async function textOf(client, name, args) {
  const { content, isError } = await client.callTool({ name, arguments: args });
  assert.equal(isError, false, content[0].text);
  return content[0].text;
}

for (const revision of [HANDSHAKE, STATELESS]) {
  test(`the official client lists and calls the tools in ${revision}`, async (context) => {
    const { project } = shop.openShop(["claude"], { onPath: false });
    const registered = JSON.parse(project.read(".mcp.json")).mcpServers.openwolf;

    const client = await connect(context, { ...registered, env: project.env, cwd: project.root }, revision);

    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    assert.match(client.getInstructions(), /memory/);
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map(({ name }) => name).sort(), CALLS.map(([name]) => name).sort());
    for (const [name, args, expected] of CALLS) {
      const text = await textOf(client, name, args);
      assert.ok(text.includes(expected), `${name} gave: ${text}`);
      assert.doesNotMatch(text, /vault-phrase/);
    }
  });

  const schemas = process.env.MCP_SCHEMA_DIR;
  test(`replies fit the schema of ${revision}`, { skip: !schemas && "MCP_SCHEMA_DIR is not set" }, () => {
    const Ajv = require("ajv/dist/2020").default;
    const schema = JSON.parse(fs.readFileSync(path.join(schemas, `schema-${revision}.json`), "utf8"));
    const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(schema, "mcp");
    const fits = (type, value) => assert.ok(ajv.validate(`mcp#/$defs/${type}`, value), `${type}: ${ajv.errorsText()}`);
    const { project } = shop.openShop(["claude"]);
    const exchanges = exchangesIn(revision);

    const input = exchanges.map(([line]) => `${line}\n`).join("");
    const printed = execFileSync(binary, ["mcp"], { input, cwd: project.root, env: project.env, encoding: "utf8" });

    const replies = printed.trimEnd().split("\n").map((line) => JSON.parse(line));
    assert.equal(replies.length, exchanges.length);
    exchanges.forEach(([, type], index) => {
      const reply = replies[index];
      fits("JSONRPCResponse", reply);
      fits(type, type.endsWith("Result") ? reply.result : reply);
    });
  });
}

// Lines to send, each with the schema's name for its answer.
function exchangesIn(revision) {
  const meta = (version) => ({
    _meta: { "io.modelcontextprotocol/protocolVersion": version, "io.modelcontextprotocol/clientCapabilities": {} },
  });
  const common = revision === STATELESS ? meta(revision) : {};
  const line = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: method, method, params: { ...common, ...params } });
  const hello = { protocolVersion: revision, capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const opening =
    revision === STATELESS
      ? [[line("server/discover"), "DiscoverResult"], [line("tools/list", meta("2001-01-01")), "UnsupportedProtocolVersionError"]]
      : [[line("initialize", hello), "InitializeResult"], [line("ping"), "EmptyResult"]];
  const faulty = ["{", "[]", "x".repeat(2e6), line("prompts/list"), line("tools/call", { name: "unknown" })];
  return [
    ...opening,
    [line("tools/list"), "ListToolsResult"],
    ...[...CALLS, ["openwolf_find", {}]].map(([name, args]) => [line("tools/call", { name, arguments: args }), "CallToolResult"]),
    ...faulty.map((each) => [each, "JSONRPCErrorResponse"]),
  ];
}

test("the bundle is valid, and runs read-only when unpacked", async (context) => {
  const { project } = shop.openShop(["claude"], { onPath: false });
  const unpacked = path.join(project.home, "extension");
  const cli = path.join(packages, "node_modules/.bin/mcpb");
  const mcpb = (...args) => execFileSync(process.execPath, [cli, ...args], { cwd: project.home, env: project.env });

  mcpb("unpack", project.openwolf("mcp", "bundle").path, unpacked);
  mcpb("validate", path.join(unpacked, "manifest.json"));

  // As Claude Desktop may leave it.
  fs.chmodSync(path.join(unpacked, "server/bin/openwolf"), 0o600);
  fs.rmSync(path.join(project.home, ".openwolf"), { recursive: true });
  const { command, args } = JSON.parse(fs.readFileSync(path.join(unpacked, "manifest.json"), "utf8")).server.mcp_config;
  const fill = (text) => text.replace("${__dirname}", unpacked).replace("${user_config.project}", project.root);
  const client = await connect(context, { command: fill(command), args: args.map(fill), env: project.env, cwd: "/" });
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map(({ name }) => name).sort(), READERS);
  project.write("src/late.py", "def written_after_packing():\n    pass\n");
  project.openwolf("scan");
  assert.match(await textOf(client, "openwolf_find", { query: "written_after_packing" }), /late\.py:1-2/);
});

// Gemini adds an argument of its own to every tool, and lists the new files; see docs/agents.md.
for (const [agent, limit] of [["claude", 900], ["opencode", 1000], ["gemini", 1400]]) {
  test(`a new project adds under ${limit} tokens to each request of ${agent}`, (context) => {
    const project = new Project({ "main.js": "export {};\n" });
    const without = new Set(project.play(agent, []).atStart().lines());
    project.openwolf("init", "--agent", agent);

    const sent = project.play(agent, []);

    const tools = sent.bodies()[0].tools.flatMap((tool) => tool.functionDeclarations ?? [tool]);
    const schemas = JSON.stringify(tools.filter((tool) => /wolf/.test(tool.name ?? tool.function?.name)));
    const isAdded = (line) => !without.has(line) && !schemas.includes(JSON.stringify(line));
    const added = [schemas, ...sent.atStart().lines().filter(isAdded)].join("\n");
    assert.match(added, /openwolf_find/);
    project.write("added.txt", added);
    project.openwolf("scan");
    const [{ tokens }] = project.openwolf("find", "added.txt").hits;
    context.diagnostic(`${tokens} tokens`);
    assert.ok(tokens < limit, `${tokens} tokens:\n${added}`);
  });
}

for (const agent of ["claude", "codex", "copilot", "qwen", "gemini", "opencode", "opencode2"]) {
  describe(agent, () => {
    const step = (mcp, args) => ({ server: "openwolf", mcp, args });

    test("is told of the server, and calls each tool", () => {
      const { project } = shop.openShop([agent], { onPath: false });
      project.git("add", "--all", ":!.wolf");
      const steps = CALLS.map(([name, args]) => step(name, args));

      const sent = project.play(agent, steps);

      // Copilot passes no server's instructions on.
      if (agent !== "copilot") sent.atStart().hasOnce("This project's memory");
      // Codex's model looks a server's tools up when it wants them.
      if (agent !== "codex") sent.atStart().has(...CALLS.map(([name]) => name));
      CALLS.forEach(([, , expected], index) => sent.after(steps[index]).has(expected));
      sent.anywhere().lacks(...Object.values(shop.secrets));
      assert.equal(project.git("diff", "--name-only"), "", "the agent rewrote a file of ours");
    });

    test("finds the server through the user's own settings", () => {
      const { project } = shop.openShop([agent]);
      const adapter = adapterOf(agent);
      project.openwolf("adapters", "disable", adapter);
      project.openwolf("config", "set", `${adapter}.enabled`, "true");
      project.openwolf("init", "--global", "--agent", adapter);
      const [name, args, expected] = CALLS[0];
      const find = step(name, args);

      project.play(agent, [find], { folder: "src" }).after(find).has(expected);
    });
  });
}

test("Claude Code gets callers through the shell and MCP, and hears of a use that it broke", () => {
  const { project } = shop.openShop(["claude"]);
  project.write("src/till.js", 'import { taxStep7 } from "./tax.js";\nexport function ringUp(order) {\n  return taxStep7(order);\n}\n');
  const byShell = { shell: "openwolf callers taxStep7" };
  const byTool = { server: "openwolf", mcp: "openwolf_find", args: { query: "taxStep7,cartStep9", callers: true } };
  const rename = { edit: shop.tax.path, old: "function taxStep7(", new: "function taxSeven(" };

  const sent = project.play("claude", [byShell, byTool, { read: shop.tax.path }, rename]);

  sent.after(byShell).has("1 sure call", "src/till.js:3  ringUp");
  sent.after(byTool).has(`${shop.tax.path}:9`, "src/till.js:3  ringUp", `${shop.cart.path}:11`);
  sent.anywhere().has("`taxStep7` is gone from src/tax.js, but still used in src/till.js:3.");
});

test("OpenCode's wolf-bug keeps the same log as openwolf_bug", () => {
  const { project } = shop.openShop(["opencode"]);
  const log = { tool: "wolf-bug", input: { ...bug, file: "", tags: "network, checkout" } };
  const search = { server: "openwolf", mcp: "openwolf_bug", args: { action: "search", term: "econnreset" } };
  const wrong = { tool: "wolf-bug", input: { action: "delete" } };

  const sent = project.play("opencode", [log, search, wrong], { folder: "src" });

  const [{ id, tags }] = JSON.parse(project.read(".wolf/buglog.json")).bugs;
  assert.deepEqual(tags, ["network", "checkout"]);
  sent.after(log).has(id);
  sent.after(search).has(id, bug.fix);
  sent.after(wrong).has("one of search, log");
});
