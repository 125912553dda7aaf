// A library's files are compiled together, where one file's private name would clash with another's,
// or silently overload it. This names such twins. Run it in the root of the tree.
import fs from "node:fs";
import path from "node:path";

import { codeOf, filesIn } from "./contracts.mjs";

// At the start of a line, as clang-format leaves it: a type, or else a function or a variable.
const DEFINITION =
  /^(?:template <.*>\s)?(?:(?:struct|class|enum class|enum|using) (\w+)(?![\w:])|(?!using |namespace )[a-zA-Z][^(={;\n]*?[\s&*>](\w+)\s?[(={;])/gm;

/** @param {string} code */
const namesIn = (code) => [...code.matchAll(DEFINITION)].map((match) => match[1] ?? match[2]);

/**
 * @param {string} file
 * @returns {string}
 */
function libraryOf(file) {
  const folder = path.dirname(file);
  return fs.existsSync(path.join(folder, "CMakeLists.txt")) ? folder : libraryOf(folder);
}

/** @type {Map<string, {file: string, isPrivate: boolean}[]>} */
const definitions = new Map();
for (const file of ["adapters", "cli", "core"].flatMap((folder) => filesIn(folder, /\.[ch]pp$/))) {
  const text = fs.readFileSync(file, "utf8");
  const unnamed = text.match(/^namespace \{\n[^]*?^\} \/\/ namespace$|^static .*/gm)?.join("\n") ?? "";
  const hidden = new Set(namesIn(unnamed));
  for (const name of new Set(namesIn(codeOf(file)))) {
    const key = `${libraryOf(file)}: ${name}`;
    definitions.set(key, [...(definitions.get(key) ?? []), { file, isPrivate: hidden.has(name) }]);
  }
}

for (const [key, places] of definitions) {
  // A build has the half of one system.
  const builds = ["/posix/", "/windows/"].map((other) => places.filter(({ file }) => !file.includes(other)));
  if (builds.some((built) => built.length > 1 && built.some(({ isPrivate }) => isPrivate))) {
    const files = places.map(({ file }) => path.basename(file)).join(" and ");
    console.error(`${key} is defined in ${files}; share one, or give each a name of its own`);
    process.exitCode = 1;
  }
}
