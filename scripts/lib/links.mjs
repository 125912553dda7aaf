// Checks how our plugins hang together: each manifest says what its code does, no plugins call each
// other in a cycle, each file has one owner and no other writer, and only core/contracts spells a
// service or a topic. Run it in the root of the tree.
import { codeOf, filesIn, functionsGiven, readContracts, readPlugins } from "./contracts.mjs";

/** @import {Plugin} from "./contracts.mjs" */

const contracts = readContracts();
const plugins = readPlugins();
const services = contracts.filter(({ kind, type }) => kind === "service" && !type.startsWith("host::"));
const namedFiles = [...codeOf("core/formats/names.hpp").matchAll(/string_view (\w+_file) =\s*"(.*)"/g)];
const ANSWERING = ["asked", "answer"];

/** @param {string} text */
function fault(text) {
  console.error(text);
  process.exitCode = 1;
}

/**
 * @param {string} code
 * @param {(name: string) => boolean} isWanted
 */
const servicesIn = (code, isWanted) =>
  services.filter((service) => functionsGiven(service, code).some(isWanted)).map(({ name }) => name);
/** @param {string} code */
const calledIn = (code) => servicesIn(code, (name) => !ANSWERING.includes(name));
/** @param {string} code */
const answeredIn = (code) => servicesIn(code, (name) => name === "asked");

/** @param {Plugin} plugin */
function checkManifest({ manifest, code, sharedCode, uses, commands, services: offered }) {
  /** @type {[string[], string[], string][]} Each of the first must be among the second. */
  const rules = [
    [calledIn(code), uses, "is called, so add it to `uses`"],
    [uses, calledIn(code + sharedCode), "is in `uses`, but no code calls it through its contract"],
    [answeredIn(code), [...offered, ...commands], "is answered, so add it to `services`"],
    [offered, answeredIn(code + sharedCode), "is in `services`, but no code answers it through its contract"],
  ];
  for (const [names, allowed, text] of rules) {
    names.filter((name) => !allowed.includes(name)).forEach((name) => fault(`${manifest}: ${name} ${text}`));
  }
}

/**
 * An argument that is no field of the request would be dropped in silence.
 * @param {Plugin} plugin
 */
function checkArguments({ manifest, callArguments }) {
  for (const { call, names } of callArguments) {
    const request = services.find(({ name, isOpen }) => name === call && !isOpen)?.request ?? "Json";
    for (const name of request === "Json" ? [] : names) {
      if (!request.split(/\W+/).includes(name)) fault(`${manifest}: ${name} is no field of the request of ${call}`);
    }
  }
}

/**
 * Those that the plugin depends on. The caller of an open service does not know who answers.
 * @param {Plugin} plugin
 */
function providersFor(plugin) {
  const named = plugin.uses.filter((name) => !services.some((each) => each.name === name && each.isOpen));
  return plugins.filter(
    (other) => other !== plugin && [...other.services, ...other.commands].some((name) => named.includes(name)),
  );
}

/**
 * @param {string} what
 * @param {(plugin: Plugin) => string} groupOf
 */
function checkCycles(what, groupOf) {
  /** @type {Set<string>} */
  const done = new Set();
  /** @param {string[]} trail */
  const visit = (trail) => {
    const group = trail[trail.length - 1];
    const next = plugins.filter((plugin) => groupOf(plugin) === group).flatMap(providersFor);
    for (const other of new Set(next.map(groupOf))) {
      if (other === group || done.has(other)) continue;
      const start = trail.indexOf(other);
      if (start < 0) visit([...trail, other]);
      else fault(`these ${what} use each other in a cycle: ${[...trail.slice(start), other].join(" -> ")}`);
    }
    done.add(group);
  };
  plugins.map(groupOf).forEach((group) => done.has(group) || visit([group]));
}

function checkOwners() {
  for (const plugin of plugins) {
    for (const file of plugin.owns) {
      const first = plugins.find(({ owns }) => owns.includes(file));
      if (first !== plugin) fault(`${plugin.manifest}: ${file} is owned by ${first?.name} already`);
    }
  }
}

/** @param {Plugin} plugin */
const featureOf = ({ manifest }) => manifest.replace(/^(core\/modules|adapters)\/([^/]+).*/, "$2");

/**
 * Follows a name that is edited or created back through one variable or constant. Code that acts on
 * any file, as backups' restore and doctor's repair do, names none.
 * @param {Plugin} plugin
 */
function checkWrites(plugin) {
  const owned = plugins.filter((each) => featureOf(each) === featureOf(plugin)).flatMap(({ owns }) => owns);
  const { code } = plugin;
  for (const write of code.matchAll(/notes(?:\(\)|_)?\s*\.(?:edit|create)\(\s*((?:[^,()]|\([^()]*\))*)/g)) {
    let [, given] = write;
    if (/^\w+$/.test(given)) {
      const inFunction = code.slice(code.lastIndexOf("\n}\n", write.index) + 1, write.index);
      const local = [...inFunction.matchAll(new RegExp(`\\b${given}\\]?\\s*(?:= |: |[({])([^;]*)`, "g"))].at(-1);
      given += " " + ((local ?? code.match(new RegExp(`constexpr \\S+ ${given} =([^;]*)`)))?.[1] ?? "");
    }
    for (const [, constant, file] of namedFiles) {
      const isNamed = new RegExp(`\\b${constant}\\b`).test(given) || given.includes(`"${file}"`);
      if (isNamed && !owned.some((each) => each.replace(/\/$/, "") === file)) {
        fault(`${plugin.manifest}: ${file} is written, but its feature does not own it`);
      }
    }
  }
}

/** @param {string} file */
function checkSpelling(file) {
  const dotted = contracts.map(({ name }) => name.replace("*", "")).filter((name) => name.includes("."));
  const names = dotted.map((name) => name.replaceAll(".", "\\.")).join("|") || "(?!)";
  const spelled = new RegExp(`[":](${names})"|\\b(invoke|collect)\\(\\s*"|topic\\s*[=!]?=\\s*"`, "g");
  const code = codeOf(file);
  for (const match of code.matchAll(spelled)) {
    const line = code.slice(0, match.index).split("\n").length;
    fault(`${file}:${line}: spells a service or a topic; use its type from core/contracts`);
  }
}

plugins.forEach(checkManifest);
plugins.forEach(checkArguments);
checkCycles("plugins", ({ name }) => name);
checkCycles("features", featureOf);
checkOwners();
plugins.forEach(checkWrites);
["adapters", "cli", "core"]
  .flatMap((folder) => filesIn(folder, /\.[ch]pp$/))
  .filter((file) => !file.startsWith("core/contracts/"))
  .forEach(checkSpelling);
