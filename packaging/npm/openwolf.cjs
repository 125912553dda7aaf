#!/usr/bin/env node
// The npm package's command, which starts the native program. Where it can, it first puts a
// link to that program in its own place, so that Node.js starts only this once.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");

const isWindows = process.platform === "win32";

function findProgram() {
  const { name } = JSON.parse(fs.readFileSync(path.join(__dirname, "../package.json"), "utf8"));
  const wanted = `${name}-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${wanted}/bin/openwolf${isWindows ? ".exe" : ""}`);
  } catch {
    console.error(
      `openwolf: the package ${wanted}, which holds the program, is not installed. Install ${name} ` +
        "again without --omit=optional. If there is no such package for this system, build from source.",
    );
    process.exit(1);
  }
}

/** @param {string} program */
function becomeLinkTo(program) {
  const link = `${__filename}.${process.pid}`;
  try {
    fs.symlinkSync(path.relative(__dirname, program), link);
    fs.renameSync(link, __filename);
  } catch {
    // The folder is another user's. This file then goes on starting the program.
  }
}

const program = findProgram();
// npm's command is a link to this file. That of other managers, and on Windows, passes it to Node.js.
const { npm_lifecycle_event: step, npm_config_user_agent: manager } = process.env;
const isNpmInstalling = step === "postinstall" && manager?.startsWith("npm/");
if (!isWindows && (isNpmInstalling || fs.lstatSync(process.argv[1]).isSymbolicLink())) becomeLinkTo(program);

const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
// A terminal sends its interrupt to both.
process.on("SIGINT", () => {});
for (const signal of /** @type {const} */ (["SIGTERM", "SIGHUP"])) process.on(signal, () => child.kill(signal));
child.on("error", (error) => {
  console.error(`openwolf: cannot start ${program}: ${error.message}`);
  process.exit(1);
});
child.on("exit", (code) => process.exit(code ?? 1));
