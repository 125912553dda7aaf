// How a C or C++ file is compiled, and which of the project's files it includes.
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const MINGW = "x86_64-w64-mingw32-g++-posix";

export const root = path.resolve(import.meta.dirname, "../..");
export const buildFolder = path.join(root, "build/lint");

/** @type {{file: string, command: string}[]} */
const database = JSON.parse(
  fs.readFileSync(path.join(buildFolder, "compile_commands.json"), "utf8"),
);

/**
 * For what the build does not compile: a lone header, or an example that builds against the SDK.
 * @param {string} file
 */
function defaultFlags(file) {
  const standard = /\.[ch]$/.test(file) ? "-std=gnu11" : "-std=c++20";
  const folders = file.startsWith("sdk/") ? ["sdk/include"] : ["sdk/include", "core", "tests", "."];
  const system = isForWindows(file) ? windowsFlags() : [];
  return [standard, ...system, ...folders.map((folder) => `-I${path.resolve(root, folder)}`)];
}

/** @param {string} file */
const isForWindows = (file) => /\/(windows|wine)\//.test(file);

// As in cmake/BuildSettings.cmake.
function windowsFlags() {
  const library = execFileSync(MINGW, ["-print-file-name=include/c++"], { encoding: "utf8" }).trim();
  return [
    "--target=x86_64-w64-mingw32",
    "-nostdinc++",
    ...["", "/x86_64-w64-mingw32", "/backward"].map((folder) => `-isystem${library}${folder}`),
    "-idirafter/usr/include",
    ...["_WIN32_WINNT=0x0A00", "WIN32_LEAN_AND_MEAN", "NOMINMAX", "NOGDI"].map((name) => `-D${name}`),
  ];
}

/**
 * @param {string} file relative to the root
 * @returns {Promise<string[]>} without the compiler, its input and its output
 */
export async function compileFlags(file) {
  const entry = database.find((each) => each.file === path.join(root, file));
  if (!entry) return defaultFlags(file);
  // CMake quotes the command for the shell, so the shell splits it.
  const { stdout } = await run("sh", ["-c", `printf '%s\\0' ${entry.command}`]);
  const words = stdout.split("\0");
  return words.slice(1, words.lastIndexOf("-o"));
}

/**
 * @param {string} file relative to the root
 * @param {string[]} flags
 * @returns {Promise<string[]>} the file and all but the system's headers, relative to the root
 */
export async function inputsOf(file, flags) {
  const shared = flags.filter((flag) => !flag.startsWith("--target="));
  const args = [...shared, "-w", "-MM", "-MT", "target", path.join(root, file)];
  const { stdout } = await run(isForWindows(file) ? MINGW : "cc", args, { cwd: buildFolder });
  const names = stdout.replaceAll("\\\n", " ").match(/(?:\\.|\S)+/g) ?? [];
  return names
    .slice(1)
    .map((name) => path.relative(root, path.resolve(buildFolder, name.replace(/\\(.)/g, "$1"))));
}
