// Usage: shape.mjs FILE...
// Checks the rules of docs/architecture.md on C and C++ files. Run it in the root of the tree.
import fs from "node:fs";
import path from "node:path";

const SHARED = ["contracts", "formats", "util", "sdk"];
// A module's folder is its feature's, or lies in it.
const MODULE_FOLDER = /^core\/modules\/[^/]+\/([^/]+\/)?/;

/**
 * The first pattern that matches gives a file's part. `uses` is what it may include besides that.
 * @type {{pattern: RegExp, kind: string, uses: string[]}[]}
 */
const PARTS = [
  { pattern: /^sdk\/include\//, kind: "sdk", uses: [] },
  { pattern: /^sdk\/(examples|templates)\/[^/]+\//, kind: "example", uses: ["sdk"] },
  { pattern: /^core\/util\//, kind: "util", uses: ["sdk"] },
  { pattern: /^core\/formats\//, kind: "formats", uses: ["util", "sdk"] },
  { pattern: /^core\/contracts\//, kind: "contracts", uses: ["sdk"] },
  { pattern: /^core\/modules\/index\/syntax\//, kind: "syntax", uses: ["util", "sdk"] },
  { pattern: /^core\/modules\/index\/facts\//, kind: "facts", uses: ["syntax", "util", "sdk"] },
  { pattern: /^core\/modules\/index\/references\//, kind: "references", uses: ["facts", "util", "sdk"] },
  { pattern: /^core\/modules\/index\/symbols\//, kind: "module", uses: ["syntax", "facts", "references", ...SHARED] },
  { pattern: MODULE_FOLDER, kind: "module", uses: SHARED },
  { pattern: /^adapters\/common\//, kind: "common", uses: SHARED },
  { pattern: /^adapters\/[^/]+\//, kind: "adapter", uses: ["common", ...SHARED] },
  { pattern: /^core\/engine\//, kind: "engine", uses: SHARED },
  { pattern: /^core\/setup\//, kind: "setup", uses: ["engine", ...SHARED] },
  { pattern: /^cli\//, kind: "cli", uses: ["setup", "engine", ...SHARED] },
];

const PLATFORM = "core/util/platform/";
// The portable libraries. cmake/Notices.cmake names each of them too.
const LIBRARY_HEADER = /^(boost|CLI|fmt|re2|toml\+\+|tree_sitter)\/|^(libstemmer|sqlite3|utf8proc|xxhash|zip|zlib)\.h$/;
const STANDARD_HEADER = /^(?!csignal$)[a-z_]+$|^std(bool|def|int)\.h$/;
// What the standard headers let through on Linux, and what asks which system this is.
const SYSTEM_NAME = new RegExp(
  "(?<![\\w.>])(setenv|unsetenv|mkdtemp|mkstemp|realpath|popen|fileno|strsignal|strptime|timegm|gmtime_r|" +
    "localtime_r|clock_gettime|nanosleep|renameat2?|pthread_\\w+)\\(|__linux__|__APPLE__|_WIN32",
);
const MAY_NAME_AGENTS = [
  "core/contracts/adapter_topics.hpp", // What each adapter keeps for itself.
  "core/engine/config/old_config.cpp", // The older tool's default config, to tell what the user changed.
  "core/modules/learning/llm/endpoint.cpp", // A model's name.
];

// Folders of adapters/ whose names mean something else too.
const PLAIN_WORDS = ["common", "cursor", "mcp"];
const agents = fs.readdirSync("adapters").filter((name) => !PLAIN_WORDS.includes(name));
const agentName = new RegExp(`(?<![a-z])(${agents.join("|")})(?![a-z])`, "i");

/** @param {string} file */
function partOf(file) {
  const part = PARTS.find(({ pattern }) => pattern.test(file));
  return part && { ...part, folder: file.match(part.pattern)?.[0] };
}

/**
 * The file of this tree that an include names, if any.
 * @param {string} file
 * @param {string} name
 * @param {boolean} quoted
 */
function resolve(file, name, quoted) {
  const folders = [...(quoted ? [path.dirname(file)] : []), "core", ".", "sdk/include"];
  const candidates = folders.map((folder) => path.join(folder, name));
  return candidates.find((each) => fs.statSync(each, { throwIfNoEntry: false })?.isFile());
}

/**
 * @param {string} file
 * @param {string} line
 * @returns {string | undefined}
 */
function faultIn(file, line) {
  const part = partOf(file);
  if (!part) return undefined;
  const mayUseSystem = file.startsWith(PLATFORM) || part.kind === "example";
  const [, bracket, name] = line.match(/^\s*#\s*include\s*([<"])([^>"]+)/) ?? [];
  const target = name && resolve(file, name, bracket === '"');
  if (target) {
    const other = partOf(target);
    const allowed = other && (other.folder === part.folder || part.uses.includes(other.kind));
    return allowed ? undefined : `includes ${target}, but may use only ${[part.folder, ...part.uses].join(", ")}`;
  }
  if (name) {
    const portable = STANDARD_HEADER.test(name) || (LIBRARY_HEADER.test(name) && part.kind !== "sdk");
    return portable || mayUseSystem ? undefined : `includes ${name}; system headers belong in ${PLATFORM}`;
  }
  const code = line.replace(/(^|\s)\/\/.*/, "");
  const call = !mayUseSystem && part.kind !== "sdk" && code.match(SYSTEM_NAME);
  if (call) return `uses ${call[1] ?? call[0]}, which belongs in ${PLATFORM}`;
  const isNeutral = !["sdk", "example", "adapter", "cli"].includes(part.kind) && !MAY_NAME_AGENTS.includes(file);
  const agent = isNeutral && code.replace(/([a-z])([A-Z])/g, "$1_$2").match(agentName);
  return agent ? `names the agent ${agent[0]}; ask its adapter instead` : undefined;
}

for (const file of process.argv.slice(2)) {
  for (const [index, line] of fs.readFileSync(file, "utf8").split("\n").entries()) {
    const fault = faultIn(file, line);
    if (fault) {
      console.error(`${file}:${index + 1}: ${fault}`);
      process.exitCode = 1;
    }
  }
}
