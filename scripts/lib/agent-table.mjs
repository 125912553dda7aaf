// Usage: agent-table.mjs [--check]
// Writes the tables at the top of docs/agents.md from the adapters' manifests. With --check it
// only fails if they are out of date. Run it in the root of the tree.
import fs from "node:fs";

import { readPlugins } from "./contracts.mjs";

const PAGE = "docs/agents.md";
const BEGIN = "<!-- Generated from each adapter's plugin.toml: node scripts/lib/agent-table.mjs -->";
const END = "<!-- End of what is generated -->";

/**
 * A column shows a key of the manifest's [supports], or whether the adapter answers a service.
 * @type {{title: string, key?: string, service?: string}[][]}
 */
const TABLES = [
  [
    { title: "Run against", key: "tested" },
    { title: "Started in a subfolder", key: "subfolder" },
    { title: "Your part after `init`", key: "your_part" },
  ],
  [
    { title: "Digest", key: "digest" },
    { title: "Digest after compaction", key: "after_compaction" },
    { title: "File hints, prose rules, past bugs", key: "hints" },
    { title: "Forbidden edits and commands denied", key: "denials" },
    { title: "A repeated read", key: "repeated_read" },
    { title: "[Private blocks](privacy.md#when-the-agent-opens-a-note-itself) in a note that it opens", key: "private_blocks" },
  ],
  [
    { title: "Notices for you alone", key: "notices" },
    { title: "Subagents told apart", key: "subagents" },
    { title: "[MCP](#the-mcp-server)", key: "mcp" },
    { title: "[Conversations recalled](recall.md)", service: "transcript.read" },
    { title: "[Measured usage](ledger.md)", service: "usage.read" },
    { title: "[Audit](context.md#where-your-bill-goes)", service: "transcript.steps" },
    { title: "[A limit](context.md#compacting-at-a-limit)", service: "context.settings" },
  ],
];
const KEYS = TABLES.flat().flatMap(({ key }) => key ?? []);

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

/** @param {import("./contracts.mjs").Plugin} plugin */
function agentOf({ manifest, services }) {
  const toml = fs.readFileSync(manifest, "utf8");
  const section = toml.match(/^\[supports\]\n((?:[^[\n].*\n)*)/m)?.[1] ?? "";
  /** @type {Record<string, string>} */
  const supports = Object.fromEntries([...section.matchAll(/^(\w+) = (".*")$/gm)].map(([, key, value]) => [key, JSON.parse(value)]));
  if (Object.keys(supports).sort().join() !== [...KEYS].sort().join()) {
    fail(`${manifest}: [supports] needs a string on one line for each of ${KEYS.join(", ")}, and no other key`);
  }
  // What follows a comma in the description is no part of the name.
  const [title, ...remarks] = (toml.match(/^description = "(.*)"/m)?.[1] ?? "").split(", ");
  const link = `[${title}](#${title.toLowerCase().replaceAll(" ", "-")})`;
  return { label: remarks.length > 0 ? `${link}, not run` : link, isRun: remarks.length === 0, supports, services };
}

const agents = readPlugins()
  .filter(({ manifest, name }) => manifest.startsWith("adapters/") && name !== "mcp")
  .map(agentOf)
  .sort((left, right) => Number(right.isRun) - Number(left.isRun));

/** @param {string[]} cells */
const line = (cells) => `| ${cells.join(" | ")} |`;

const tables = TABLES.map((columns) => [
  line(["Agent", ...columns.map(({ title }) => title)]),
  `|${"---|".repeat(columns.length + 1)}`,
  ...agents.map(({ label, supports, services }) =>
    line([label, ...columns.map(({ key, service }) => (key ? supports[key] : services.includes(service ?? "") ? "Yes" : "No"))]),
  ),
].join("\n"));

const page = fs.readFileSync(PAGE, "utf8");
const [begin, end] = [page.indexOf(BEGIN), page.indexOf(END)];
if (begin < 0 || end < begin) fail(`${PAGE} needs the line ${BEGIN}, and after it ${END}`);
const renewed = page.slice(0, begin) + [BEGIN, ...tables, ""].join("\n\n") + page.slice(end);
if (!process.argv.includes("--check")) fs.writeFileSync(PAGE, renewed);
else if (renewed !== page) fail(`${PAGE} differs from the adapters' manifests; run node scripts/lib/agent-table.mjs`);
