// Usage: run.mjs BUILD [--quick] [--only REGEX] [--all]
// Runs the unit and end-to-end tests of a Windows build under Wine, but for those in skipped.txt.
// Of the end-to-end tests, --quick runs only those that lean most on the system.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs, promisify } from "node:util";

const { values: options, positionals: [build] } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, all: { type: "boolean" }, quick: { type: "boolean" } },
});
// Tags: fault1 is parallel writers, and fault3 is kills.
const QUICK = "[windows],[fault1],[fault3],[plugins],[daemon],[dashboard],[mcp]";
const run = promisify(execFile);
const WINE = "/usr/lib/wine";
const home = fs.mkdtempSync(path.join(os.tmpdir(), "openwolf-wine-"));
const env = {
  PATH: "/usr/bin:/bin", LANG: "C.UTF-8", HOME: home, WINEPREFIX: `${home}/prefix`, WINEDEBUG: "-all",
  WINEPATH: `Z:${path.resolve(build, "tests/wine")}`,
  WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe,winedbg.exe,winebrowser.exe=",
};

/** @param {string} word */
const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

/**
 * The output goes to a file, since what Wine starts may outlive the test and would hold a pipe open.
 * `script` gives it a terminal, without which each program of a test would start a console. With random
 * addresses, one start in some thousands fails.
 * @param {string[]} words
 */
async function wine(...words) {
  const log = fs.mkdtempSync(`${home}/log-`) + "/out";
  const line = `timeout --foreground -s KILL 300 setarch -R ${[`${WINE}/wine64`, ...words].map(quoted).join(" ")} >${log} 2>&1`;
  const passed = await run("script", ["-qec", line, "/dev/null"], { env }).then(() => true, () => false);
  return { passed, output: fs.readFileSync(log, "utf8").replaceAll("\r\n", "\n") };
}

// Lines that start with # give the reason for the names below them.
const listed = fs.readFileSync(path.join(import.meta.dirname, "skipped.txt"), "utf8").split("\n");
const skipped = new Set(options.all ? [] : listed.filter((line) => line && !line.startsWith("#")));

/** @type {{program: string, name: string}[]} */
const queue = [];
/** @type {string[]} */
const failed = [];
try {
  await wine("winecfg", "-v", "win10");
  for (const name of ["TEMP", "TMP"]) await wine("reg", "add", "HKCU\\Environment", "/f", "/v", name, "/d", "Z:\\tmp");
  // Each new process would search these for its zone, which is half of the time that it takes.
  await wine("reg", "delete", "HKLM\\Software\\Microsoft\\Windows NT\\CurrentVersion\\Time Zones", "/f");
  await run(`${WINE}/wineserver64`, ["-w"], { env });
  await run("sh", ["-c", `${WINE}/wineserver64 -p >/dev/null 2>&1`], { env });
  // Without the services, which every look at a drive would ask.
  env.WINEDLLOVERRIDES = `services.exe,${env.WINEDLLOVERRIDES}`;
  await wine("wineboot");
  for (const suite of ["e2e", "unit"]) {
    const program = path.resolve(build, `tests/${suite}_tests.exe`);
    const filter = options.quick && suite === "e2e" ? [QUICK] : [];
    const names = (await wine(program, "--list-test-names-only", ...filter)).output.split("\n").filter(Boolean);
    if (names.length < 2) throw new Error(`${program} lists no tests: ${names}`);
    queue.push(...names.map((name) => ({ program, name })));
  }
  const unknown = [...skipped].filter((name) => !queue.some((test) => test.name === name));
  if (!options.quick) failed.push(...unknown.map((name) => `skipped.txt names no test: ${name}`));
  const chosen = queue.filter(({ name }) => !skipped.has(name) && new RegExp(options.only).test(name));
  const count = chosen.length;
  const work = async () => {
    for (let test; (test = chosen.shift()); ) {
      const start = Date.now();
      const { passed, output } = await wine(test.program, test.name.replace(/[\\,[\]*]/g, "\\$&"));
      const hasRun = passed && !output.includes("No tests ran");
      console.log(`${hasRun ? "ok" : "FAILED"} ${((Date.now() - start) / 1000).toFixed(1)} s: ${test.name}${hasRun ? "" : `\n${output.slice(0, 4000)}`}`);
      if (!hasRun) failed.push(test.name);
    }
  };
  await Promise.all(Array.from({ length: 2 * os.availableParallelism() }, work));
  console.log(`\n${count} tests ran under Wine, ${failed.length} failed, and ${skipped.size - unknown.length} were skipped.\n${failed.join("\n")}`);
} finally {
  await run(`${WINE}/wineserver64`, ["-k"], { env }).catch(() => {});
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
process.exitCode = failed.length > 0 ? 1 : 0;
