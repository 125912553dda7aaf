// Prints docs/services.md. Run it in the root of the tree.
import { codeOf, filesIn, functionsGiven, readContracts, readPlugins } from "./contracts.mjs";

/** @import {Contract, Plugin} from "./contracts.mjs" */

const contracts = readContracts().sort((left, right) => (left.name < right.name ? -1 : 1));
const plugins = readPlugins();
const hostCode = ["cli", "core/engine", "core/setup"]
  .flatMap((folder) => filesIn(folder, /\.[ch]pp$/).map(codeOf))
  .join("\n");

/** @param {string} text */
const code = (text) => (text ? `\`${text}\`` : "");
/** @param {Contract} contract */
const link = ({ name, file }) => `[${code(name)}](../${file})`;
/** @param {(plugin: Plugin) => boolean} isWanted */
const namesOf = (isWanted) => plugins.filter(isWanted).map(({ name }) => name).sort();

/** @param {string[][]} rows */
function table([head, ...rows]) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

/** @param {Contract} service */
function serviceRow(service) {
  const { name, comment, request, reply } = service;
  const offering = namesOf((plugin) => plugin.services.includes(name) || (!service.isOpen && plugin.commands.includes(name)));
  const calling = namesOf((plugin) => plugin.uses.includes(name));
  if (new RegExp(`\\bcall\\w*<${service.type}>`).test(hostCode)) calling.unshift("the host");
  const parties = service.type.startsWith("host::") ? [] : [offering.join(", "), calling.join(", ")];
  return [link(service), comment, code(request), code(reply), ...parties];
}

/** @param {Contract} topic */
function topicRow(topic) {
  const users = namesOf((plugin) => functionsGiven(topic, plugin.code).some((name) => name !== "append"));
  return [link(topic), topic.comment, code(topic.reply), users.join(", ")];
}

const services = contracts.filter(({ kind }) => kind === "service");
const ofHost = services.filter(({ type }) => type.startsWith("host::"));
const ofPlugins = services.filter((service) => !ofHost.includes(service));
const head = ["Service", "Does", "Takes", "Gives"];
const parties = ["Answered by", "Called by"];

console.log(`# Services and topics

<!-- Generated from core/contracts and the manifests: node scripts/lib/service-map.mjs > docs/services.md -->

Each name links to the header that gives every field its type. The [SDK reference](sdk-reference.md) says how a
plugin calls and answers services, and which of them stay as they are between releases.

## Services that any plugin may answer

${table([[...head, ...parties], ...ofPlugins.filter(({ isOpen }) => isOpen).map(serviceRow)])}

## The host's services

${table([head, ...ofHost.map(serviceRow)])}

## Services of one plugin

One that no plugin calls serves an MCP tool or the dashboard's page.

${table([[...head, ...parties], ...ofPlugins.filter(({ isOpen }) => !isOpen).map(serviceRow)])}

## Topics of the session log

${table([["Topic", "Means", "Data", "Read by"], ...contracts.filter(({ kind }) => kind === "topic").map(topicRow)])}

## Who writes each file

${table([["Module", "Owns, in `.wolf/`"], ...plugins.filter(({ owns }) => owns.length).map(({ name, owns }) => [name, owns.map(code).join(", ")])])}`);
