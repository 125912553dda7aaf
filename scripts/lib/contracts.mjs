// Reads the contracts in core/contracts, and what our plugins declare and do with them.
// It relies on the layout that clang-format gives the code. Run it in the root of the tree.
import fs from "node:fs";
import path from "node:path";

/**
 * @typedef {object} Contract
 * @property {"service" | "topic"} kind
 * @property {string} name on the wire
 * @property {string} type in C++, with its namespace
 * @property {string} file
 * @property {string} comment
 * @property {boolean} isOpen any plugin may answer it
 * @property {string} request
 * @property {string} reply or a topic's data
 *
 * @typedef {object} Plugin
 * @property {string} name
 * @property {string} manifest
 * @property {string[]} services
 * @property {string[]} commands
 * @property {{call: string, names: string[]}[]} callArguments those of each command and tool
 * @property {string[]} uses
 * @property {string[]} owns
 * @property {string} code of its own folder
 * @property {string} sharedCode what an adapter takes from adapters/common
 */

/**
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {string[]}
 */
export function filesIn(folder, pattern) {
  if (!fs.existsSync(folder)) return [];
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === "node_modules" ? [] : filesIn(file, pattern);
    return pattern.test(entry.name) ? [file] : [];
  });
}

/**
 * Without comments, and with each line where it was.
 * @param {string} file
 */
export const codeOf = (file) => fs.readFileSync(file, "utf8").replace(/(^|\s)\/\/.*/gm, "$1");

/** @param {string} folder */
const codeIn = (folder) => filesIn(folder, /\.[ch]pp$/).map(codeOf).join("\n");

/**
 * The body of the struct or the target of the alias `name`, in the first text that declares it.
 * @param {string} name
 * @param {string[]} texts
 * @returns {{body?: string, alias?: string}}
 */
function declarationOf(name, texts) {
  const pattern = new RegExp(`^( *)(?:struct ${name} \\{\\n([^]*?)^\\1\\};|using ${name} = ([^;]+);)`, "m");
  const match = texts.map((text) => text.match(pattern)).find(Boolean);
  return { body: match?.[2], alias: match?.[3] };
}

/**
 * The fields of a struct, which come after those of the structs in it.
 * @param {string} body
 */
function fieldsOf(body) {
  const fields = [...body.matchAll(/WOLF_FIELDS\(([^)]*)\)/g)].at(-1)?.[1];
  return fields ? `{${fields.replace(/\s+/g, " ").trim()}}` : "";
}

/**
 * A type as JSON shows it, one level deep.
 * @param {string} type
 * @param {string[]} texts nearest scope first
 * @returns {string}
 */
function shapeOf(type, texts) {
  const [, outer, inner] = type.match(/^(?:std::)?(\w+)<(?:std::string, )?(.*)>$/) ?? [];
  if (outer === "vector") return `[${shapeOf(inner, texts)}]`;
  if (outer === "map") return `{NAME: ${shapeOf(inner, texts)}}`;
  if (outer) return shapeOf(inner, texts);
  const name = type.replace(/.*::/, "");
  if (name === "Nothing") return "";
  const { body, alias } = declarationOf(name, texts);
  if (alias) return shapeOf(alias, alias.endsWith(`::${name}`) ? texts.slice(1) : texts);
  return body ? fieldsOf(body) : name.replace(/^u?int\d+_t$/, "integer");
}

/** @returns {Contract[]} */
export function readContracts() {
  const files = filesIn("core/contracts", /\.hpp$/).sort();
  const texts = files.map((file) => fs.readFileSync(file, "utf8"));
  return texts.flatMap((text, index) =>
    [...text.matchAll(/^((?:\/\/.*\n)*)struct (\w+)[^{;\n]*\{\n([^]*?)^\};/gm)].flatMap((match) => {
      const [, comment, struct, body] = match;
      const [, key, name] = body.match(/^ {2}static constexpr std::string_view (name|topic) = "(.*)"/m) ?? [];
      if (!name) return [];
      const space = [...text.slice(0, match.index).matchAll(/^namespace wolf::(\S+) \{/gm)].at(-1)?.[1];
      const scopes = [body, text, ...texts];
      return {
        kind: key === "name" ? "service" : "topic",
        name,
        type: `${space}::${struct}`,
        file: files[index],
        comment: comment.replace(/^\/\/ ?/gm, "").replace(/\s+/g, " ").trim(),
        isOpen: body.includes("is_open = true"),
        request: key === "name" ? shapeOf("Request", scopes) : "",
        reply: key === "name" ? shapeOf("Reply", scopes) : fieldsOf(body),
      };
    }),
  );
}

/**
 * Its first name is the entry's own, and the others are its arguments'.
 * @param {string} entry of [[commands]] or [[tools]]
 */
function argumentsIn(entry) {
  const [own, ...names] = [...entry.matchAll(/(?:^|\{ )name = "(.*?)"/gm)].map((each) => each[1]);
  return { call: entry.match(/^call = "(.*)"/m)?.[1] ?? own, names: names.map((name) => name.replaceAll("-", "_")) };
}

/** @returns {Plugin[]} */
export function readPlugins() {
  const manifests = ["adapters", "core/modules"].flatMap((folder) => filesIn(folder, /^plugin\.toml$/));
  return manifests.sort().map((manifest) => {
    const toml = fs.readFileSync(manifest, "utf8");
    /** @param {string} key */
    const list = (key) =>
      [...(toml.match(new RegExp(`^${key} = \\[[^\\]]*`, "m"))?.[0] ?? "").matchAll(/"(.*?)"/g)].map((each) => each[1]);
    return {
      name: path.basename(path.dirname(manifest)),
      manifest,
      services: list("services"),
      commands: [...toml.matchAll(/^\[\[commands\]\]\nname = "(.*)"/gm)].map((each) => each[1]),
      callArguments: toml.split(/^(?=\[\[(?:commands|tools)\]\])/m).slice(1).map(argumentsIn),
      uses: list("uses"),
      owns: list("owns"),
      code: codeIn(path.dirname(manifest)),
      sharedCode: manifest.startsWith("adapters/") ? codeIn("adapters/common") : "",
    };
  });
}

/**
 * The functions that get the contract as their template argument in this code, such as `call`.
 * @param {Contract} contract
 * @param {string} code
 */
export function functionsGiven(contract, code) {
  const [space, struct] = contract.type.split(/::(?=\w+$)/);
  const qualifier = code.includes(`namespace wolf::${space} {`) ? `(?:${space}::)?` : `${space}::`;
  return [...code.matchAll(new RegExp(`(\\w+)<${qualifier}${struct}>\\(`, "g"))].map((each) => each[1]);
}
