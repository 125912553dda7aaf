// The dashboard on a large project, and what its clients cost the hooks. docs/measurements.md has the method.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { openPage, PANELS, show, startBrowser, startDashboard } from "../browser/dashboard.mjs";
import * as claude from "./adapters/claude.mjs";
import { Contestant } from "./contestant.mjs";
import { finish, readOptions, scratch } from "./recall-project.mjs";
import * as workload from "./workload.mjs";

const SLOWEST_PANEL_MS = 1000;
const MOST_SLOWDOWN = 1.25;
// Still far quicker than any model.
const PAUSE_MS = 100;
// Enough to outlast the server's longest pause.
const SESSIONS_AT_A_TIME = 6;

const options = readOptions({ files: "50000", sessions: "200", clients: "20", rounds: "3" });
const binary = path.resolve(options.prefix, "bin/openwolf");
const median = (values) => values.toSorted((left, right) => left - right)[values.length >> 1];

function largeProject() {
  const tools = path.join(scratch, "tools");
  fs.mkdirSync(tools);
  execFileSync("cc", ["-O2", "-o", `${tools}/launch`, path.join(import.meta.dirname, "launch.c")]);
  const project = new Contestant({ folder: scratch, tools, format: claude, argv: () => [binary, "hook", "claude"] });
  for (let n = workload.files.length; n < Number(options.files); n++) {
    const functions = Array.from({ length: 1 + (n % 7) }, (_, each) => `export function part${n}Step${each}() { return ${each}; }\n`);
    project.write(`packages/p${n % 50}/m${n % 1000}/part${n}.js`, `/** Part ${n}. */\nimport "./part${(n % 1000) + 1000}.js";\n${functions.join("")}`);
  }
  for (const args of [["init", "--agent", "claude"], ["scan"], ["modules", "enable", "activity"]]) project.run(binary, ...args);
  for (const rule of workload.rules) project.run(binary, "remember", ...rule);
  return project;
}

/** Yields the actions of one session of one turn. */
function* sessions(count) {
  let turn = [];
  let number = 0;
  for (const action of workload.actions(count)) {
    if (action.tool !== "start") turn.push(action);
    if (action.tool !== "end") continue;
    const session = `session-${number++}`;
    yield [{ tool: "start" }, ...turn].map((each) => ({ ...each, session }));
    turn = [];
  }
}

async function timePanels(page) {
  const rows = {};
  for (const hash of [...PANELS.slice(1), "overview", "anatomy?folder=packages", "search?query=part4242"]) {
    await show(page, "search");
    const started = performance.now();
    const main = await show(page, hash);
    rows[hash] = { ms: Math.round(performance.now() - started) };
    assert.equal(await main.getByRole("alert").count(), 0, hash);
  }
  return rows;
}

const project = largeProject();
const rounds = Number(options.rounds);
const work = sessions(Number(options.sessions) + 2 * rounds * SESSIONS_AT_A_TIME);
for (let n = 0; n < Number(options.sessions); n++) work.next().value.forEach((action) => project.perform(action));

execFileSync("ip", ["link", "set", "lo", "up"], { env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` } });
const dashboard = await startDashboard(binary, project);
const browser = await startBrowser(project.env);
const page = await openPage(browser, `${dashboard.url}#search`);
const panels = await timePanels(page);
console.table(panels);
assert.deepEqual(page.complaints, []);

// Each client asks for what one of the panels asks for, whenever the server says that it is stale.
const asked = [];
for (const panel of PANELS) {
  const urls = new Set();
  const note = (request) => urls.add(request.url());
  await show(page, "search");
  page.on("request", note);
  await show(page, panel);
  page.off("request", note);
  asked.push([...urls]);
}
await browser.close();

async function hooksWith(clients) {
  const job = JSON.stringify({ ...dashboard, asked, clients });
  const program = ["--experimental-websocket", "--no-warnings", path.join(import.meta.dirname, "dashboard/clients.mjs"), job];
  const crowd = spawn(process.execPath, program, { stdio: ["pipe", "pipe", "inherit"] });
  await once(crowd.stdout, "data");
  project.samples = {};
  for (const action of Array.from({ length: SESSIONS_AT_A_TIME }, () => work.next().value).flat()) {
    project.perform(action);
    await sleep(PAUSE_MS * (0.5 + Math.random()));
  }
  crowd.stdin.end();
  const [[refreshes]] = await Promise.all([once(crowd.stdout, "data"), once(crowd, "exit")]);
  assert.ok(clients === 0 || Number(refreshes) > 0, "the clients heard of no change");
  return project.samples;
}

const times = { alone: {}, watched: {} };
for (let round = 0; round < rounds; round++) {
  for (const [side, clients] of [["alone", 0], ["watched", Number(options.clients)]]) {
    for (const [hook, samples] of Object.entries(await hooksWith(clients))) (times[side][hook] ??= []).push(...samples.map(({ ms }) => ms));
  }
}
const resident = /VmHWM:\s*(\d+)/.exec(fs.readFileSync(`/proc/${dashboard.pid}/status`, "utf8"))[1];
await dashboard.stop();

const hooks = Object.fromEntries(Object.keys(times.alone).map((hook) => {
  const [alone, watched] = [times.alone, times.watched].map((side) => median(side[hook]));
  return [hook, { alone: +alone.toFixed(1), watched: +watched.toFixed(1), ratio: +(watched / alone).toFixed(2) }];
}));
console.table(hooks);
console.log(`The server's peak: ${Math.round(resident / 1024)} MB`);
finish([
  ...Object.entries(panels).filter(([, { ms }]) => ms > SLOWEST_PANEL_MS).map(([name, { ms }]) => `${name} took ${ms} ms`),
  ...Object.entries(hooks).filter(([, { ratio }]) => ratio > MOST_SLOWDOWN).map(([name, { ratio }]) => `${name} is ${ratio} times slower`),
]);
