// The user's settings, which OpenCode 2 does not show to a plugin.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export function configFolder() {
  const { OPENCODE_CONFIG_DIR, XDG_CONFIG_HOME } = process.env;
  return OPENCODE_CONFIG_DIR || path.join(XDG_CONFIG_HOME || path.join(os.homedir(), ".config"), "opencode");
}

/** The folder and those above it, the nearest first. @param {string} folder @returns {string[]} */
export const foldersUp = (folder) => (folder === path.dirname(folder) ? [folder] : [folder, ...foldersUp(path.dirname(folder))]);

/** Empty unless it is a file that can be read. @param {string} file */
export function textOfFile(file) {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8") : "";
  } catch {
    return "";
  }
}

/**
 * OpenCode takes comments and trailing commas. It names a file that does not parse, and uses none of it.
 * @param {string} text
 * @returns {any[]}
 */
function documentIn(text) {
  const keepString = (/** @type {string} */ found) => (found.startsWith('"') ? found : " ");
  const bare = text.replace(/"(?:\\.|[^"\\])*"|\/\/.*|\/\*[^]*?\*\//g, keepString);
  try {
    return [JSON.parse(bare.replace(/"(?:\\.|[^"\\])*"|,(?=\s*[}\]])/g, keepString).trim()) ?? {}];
  } catch {
    return [];
  }
}

/** The config documents that hold in a folder, the strongest last. @param {string} directory */
export function settingsOf(directory) {
  const { OPENCODE_CONFIG = "", OPENCODE_CONFIG_CONTENT = "", OPENCODE_DISABLE_PROJECT_CONFIG = "" } = process.env;
  const filesIn = (/** @type {string} */ folder) => ["opencode.json", "opencode.jsonc"].map((name) => path.join(folder, name));
  const above = /^(1|true)$/i.test(OPENCODE_DISABLE_PROJECT_CONFIG) ? [] : foldersUp(directory).reverse();
  const ofProject = [...above, ...above.map((folder) => path.join(folder, ".opencode"))];
  const files = [...["/etc/opencode", configFolder()].flatMap(filesIn), OPENCODE_CONFIG, ...ofProject.flatMap(filesIn)];
  return [...files.map(textOfFile), OPENCODE_CONFIG_CONTENT].flatMap(documentIn);
}
