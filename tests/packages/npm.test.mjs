// The npm packages, from a registry on loopback. scripts/test --archives gives this a network of its own.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { binary, Project, setting } from "../agents/lib/project.mjs";

const REGISTRY = "http://127.0.0.1:4873";
const work = setting("OPENWOLF_TEST_ARCHIVE");
const npmProgram = fs.realpathSync(execFileSync("sh", ["-c", "command -v npm"], { encoding: "utf8" }).trim());
const filesIn = (folder) => fs.readdirSync(folder, { recursive: true }).sort();
let server;

function npm(project, ...args) {
  fs.writeFileSync(path.join(project.home, ".npmrc"), `registry=${REGISTRY}\n${REGISTRY.slice(5)}/:_authToken=any\n`);
  return execFileSync(process.execPath, [npmProgram, ...args], { cwd: project.root, env: project.env, stdio: "pipe" });
}

before(async () => {
  const publisher = new Project();
  const config = { storage: path.join(publisher.home, "storage"), max_body_size: "200mb", uplinks: {}, packages: { "**": { access: "$all", publish: "$all" } } };
  publisher.write("config.json", JSON.stringify(config));
  const program = path.join(setting("REGISTRY_RIG_DIR"), "node_modules/.bin/verdaccio");
  server = spawn(program, ["--config", "config.json", "--listen", REGISTRY], { cwd: publisher.root, env: publisher.env, stdio: "ignore" });
  while (!(await fetch(`${REGISTRY}/-/ping`).catch(() => false))) {
    assert.equal(server.exitCode, null, "the registry has ended");
    await sleep(100);
  }
  for (const file of fs.readdirSync(work).filter((name) => name.endsWith(".tgz"))) npm(publisher, "publish", path.join(work, file));
});
after(() => server.kill());

for (const options of [[], ["--ignore-scripts"]]) {
  test(`npm install -g ${options} leaves the archive's program, which hooks start directly`, (context) => {
    const project = new Project({ "cart.js": "function total() {}\n" }, { onPath: false });
    const prefix = path.join(project.home, "global");
    const command = path.join(prefix, "bin/openwolf");
    const run = (...args) => execFileSync(command, args, { cwd: project.root, env: project.env, encoding: "utf8" });

    const start = performance.now();
    npm(project, "install", "-g", "--prefix", prefix, "@test/openwolf", ...options);
    const isNative = fs.readFileSync(command).equals(fs.readFileSync(binary));
    run("init", "--agent", "claude");
    context.diagnostic(`install and init took ${Math.round(performance.now() - start)} ms`);

    const program = fs.realpathSync(path.join(project.home, ".openwolf/bin/openwolf"));
    assert.equal(isNative, options.length === 0);
    assert.ok(fs.readFileSync(program).equals(fs.readFileSync(binary)));
    assert.equal(fs.realpathSync(command), program);
    assert.deepEqual(filesIn(path.join(program, "../..")), [...filesIn(path.join(binary, "../..")), "package.json"].sort());
    assert.deepEqual(fs.readdirSync(path.join(program, "../../..")), ["openwolf-linux-x64"]);
    assert.match(run("find", "total"), /cart\.js:1/);

    npm(project, "uninstall", "-g", "--prefix", prefix, "@test/openwolf");
    assert.deepEqual(fs.readdirSync(path.dirname(command)), []);
  });
}

test("without the program's package, the install fails and says why", () => {
  const project = new Project({ "package.json": "{}" }, { onPath: false });

  assert.throws(() => npm(project, "install", "@test/openwolf", "--omit=optional"), /openwolf-linux-x64, which holds the program/);
});
