// Compares `openwolf find --importers` with TypeScript's module resolution. docs/measurements.md
// has the method.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import ts from "typescript";

const USAGE = "Usage: node tests/oracles/imports.mjs TREE [--openwolf PROGRAM]";

/** @type {(path: string) => boolean} */
const isScript = (path) => /\.[cm]?[jt]sx?$/.test(path);

/**
 * Stands in for the package manager, which links a workspace's packages.
 * @type {(root: string, files: string[]) => void}
 */
function linkPackages(root, files) {
  for (const manifest of files.filter((path) => path.endsWith("/package.json"))) {
    const { name } = JSON.parse(fs.readFileSync(manifest, "utf8"));
    const link = join(root, "node_modules", name ?? "");
    if (name && !fs.existsSync(link)) {
      fs.mkdirSync(dirname(link), { recursive: true });
      fs.symlinkSync(dirname(manifest), link);
    }
  }
}

/** @type {Map<string, ts.CompilerOptions>} */
const optionsByConfig = new Map();

/** @type {(file: string) => ts.CompilerOptions} */
function optionsFor(file) {
  const config = ts.findConfigFile(dirname(file), ts.sys.fileExists) ?? "";
  const known = optionsByConfig.get(config);
  if (known) return known;
  const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic() {} };
  const options = {
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    ...(config ? ts.getParsedCommandLineOfConfigFile(config, {}, host)?.options : {}),
    allowJs: true,
  };
  optionsByConfig.set(config, options);
  return options;
}

/** @type {(file: string) => (string | undefined)[]} */
const importedBy = (file) =>
  ts
    .preProcessFile(fs.readFileSync(file, "utf8"), true, true)
    .importedFiles.map(({ fileName }) => ts.resolveModuleName(fileName, file, optionsFor(file), ts.sys))
    .map((result) => result.resolvedModule?.resolvedFileName);

/** @type {(program: string, cwd: string, HOME: string) => boolean} */
function compare(program, cwd, HOME) {
  /** @type {(...words: string[]) => {hits: {path: string, distance?: number}[]}} */
  const run = (...words) =>
    JSON.parse(execFileSync(program, [...words, "--json"], { cwd, env: { HOME }, encoding: "utf8" }));
  run("scan");
  const graph = JSON.parse(fs.readFileSync(join(cwd, ".wolf/anatomy-graph.json"), "utf8"));
  const files = Object.keys(graph.importance);
  linkPackages(cwd, files.map((path) => join(cwd, path)));
  const scripts = new Set(files.filter(isScript));

  /** @type {Set<string>} */
  const expected = new Set();
  /** @type {Set<string>} */
  const withUnresolved = new Set();
  for (const file of scripts) {
    for (const target of importedBy(join(cwd, file))) {
      if (!target) withUnresolved.add(file);
      else if (scripts.has(relative(cwd, target))) expected.add(`${file} > ${relative(cwd, target)}`);
    }
  }
  const total = expected.size;
  let [beyond, wrong] = [0, 0];
  for (const file of scripts) {
    for (const { path, distance } of run("find", "--importers", file, "--limit", "9999").hits) {
      if (distance !== 1 || !scripts.has(path) || expected.delete(`${path} > ${file}`)) continue;
      console.log(`${withUnresolved.has(path) ? "beyond" : "wrong"}: ${path} > ${file}`);
      if (withUnresolved.has(path)) beyond += 1;
      else wrong += 1;
    }
  }
  for (const pair of expected) console.log(`missed: ${pair}`);
  console.log(
    `${scripts.size} files, ${total} imports, ${expected.size} missed; ${wrong} wrong, and ${beyond} ` +
      "more in files with an import that TypeScript cannot resolve",
  );
  return expected.size + wrong <= total / 200;
}

const built = fileURLToPath(new URL("../../build/default/bin/openwolf", import.meta.url));
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { openwolf: { type: "string", default: built } },
});
if (positionals.length !== 1) {
  console.error(USAGE);
  process.exit(2);
}
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "openwolf-oracle-")));
try {
  const [project, home] = [join(scratch, "project"), join(scratch, "home")];
  fs.cpSync(positionals[0], project, { recursive: true, verbatimSymlinks: true });
  for (const folder of [join(project, ".wolf"), home]) fs.mkdirSync(folder, { recursive: true });
  process.exitCode = compare(resolve(values.openwolf), project, home) ? 0 : 1;
} finally {
  fs.rmSync(scratch, { recursive: true });
}
