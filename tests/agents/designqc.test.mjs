// `openwolf designqc` with the real Chromium, each run in a network namespace of its own; and the Reframe skill.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { binary, Project, setting } from "./lib/project.mjs";

const site = path.join(import.meta.dirname, "lib/site.mjs");
const npmFolder = process.env.PATH.split(":").find((folder) => fs.existsSync(path.join(folder, "npm")));

function openSite(settings = {}) {
  const pages = ["index", "about", "docs/intro", "docs/[page]", "api/users"].map((name) => [`pages/${name}.tsx`, ""]);
  const manifest = { homepage: "https://shop.invalid", scripts: { dev: `node '${site}' 0` } };
  const project = new Project({ ...Object.fromEntries(pages), "package.json": JSON.stringify(manifest) });
  project.env.TMPDIR = fs.mkdtempSync(path.join(project.home, "t"));
  project.env.npm_config_update_notifier = "false";
  fs.symlinkSync(path.join(npmFolder, "npm"), path.join(project.home, "../bin/npm"));
  project.openwolf("init", "--agent", "claude");
  for (const [key, value] of Object.entries(settings)) project.openwolf("config", "set", `designqc.${key}`, `${value}`);
  return project;
}

/** `servers` are the arguments of those that run already. */
function start(project, args, servers = []) {
  const isolate = process.getuid() === 0 ? "-n" : "-rn";
  const serve = servers.map(
    (each) => `: >../up; node '${site}' ${each} >../up 2>&1 & ids="$ids $!"; until [ -s ../up ]; do sleep 0.1; done;`,
  );
  const run = servers.length > 0 ? `${serve.join(" ")} trap 'kill $ids' EXIT; "$@"` : 'exec "$@"';
  const script = `PATH=$PATH:/usr/sbin:/sbin ip link set lo up || exit; ${run}`;
  const options = { cwd: project.root, env: project.env };
  const child = spawn("unshare", [isolate, "sh", "-c", script, "sh", binary, "designqc", ...args], options);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { child, ended: ended.then(([out, err, [status]]) => ({ out, err, status })) };
}

async function capture(project, args, servers) {
  const { out, err, status } = await start(project, [...args, "--json"], servers).ended;
  assert.equal(status, 0, out + err);
  return JSON.parse(out);
}

/** The command lines of the processes that work in the project or its HOME. */
function running(project) {
  return fs.readdirSync("/proc").flatMap((id) => {
    try {
      const isOurs = /^\d+$/.test(id) && fs.readlinkSync(`/proc/${id}/cwd`).startsWith(`${path.dirname(project.root)}/`);
      return isOurs ? [fs.readFileSync(`/proc/${id}/cmdline`, "utf8")] : [];
    } catch {
      return [];
    }
  });
}

function assertNothingLeft(project) {
  assert.deepEqual(running(project), []);
  assert.deepEqual(fs.readdirSync(project.env.TMPDIR).filter((name) => name !== "node-compile-cache"), []);
}

function sizeOf(jpeg) {
  let at = 2;
  while (![0xffc0, 0xffc2].includes(jpeg.readUInt16BE(at))) at += 2 + jpeg.readUInt16BE(at + 2);
  return `${jpeg.readUInt16BE(at + 7)}x${jpeg.readUInt16BE(at + 5)}`;
}

const filesOf = (report) => report.captures.map(({ file }) => file);

test("a three-route site gives the expected images and report, and its dev server is stopped", async () => {
  const project = openSite({ max_screenshots: 20 });
  project.write(".wolf/designqc-captures/stale.jpg", "");

  const { url, folder, notes, problems, ...report } = await capture(project, []);

  const sections = { root: ["top", "section2", "bottom"], about: ["top"], docs_intro: ["top", "bottom"] };
  const expected = Object.entries(sections).flatMap(([stem, names]) =>
    ["desktop", "mobile"].flatMap((viewport) => names.map((name) => `${stem}_${viewport}_${name}.jpg`)),
  );
  assert.deepEqual(filesOf(report), expected);
  assert.deepEqual(fs.readdirSync(folder).sort(), [".gitignore", ...expected].sort());
  const images = expected.map((file) => fs.readFileSync(path.join(folder, file)));
  assert.deepEqual(images.map(sizeOf), expected.map((file) => (file.includes("desktop") ? "1200x750" : "375x812")));
  assert.equal(new Set(images.map((image) => image.toString("hex"))).size, 12);

  assert.deepEqual(JSON.parse(project.read(".wolf/designqc-report.json")), report);
  assert.deepEqual(report.captures.at(-1), { file: expected.at(-1), viewport: "mobile", route: "/docs/intro" });
  assert.equal(report.estimated_tokens, 30_000);
  assert.equal(report.total_size_kb, Math.round(Buffer.concat(images).length / 1024));
  assert.match(project.read(".wolf/memory.md"), /^\| \d\d:\d\d \| designqc: captured 12 screenshots/m);
  assert.match(url, /^http:\/\/localhost:\d+$/);
  assert.match(notes.join("\n"), /^Skipped dynamic routes: \/docs\/\[page].*\nSkipped API routes: \/api\/users.\nStarted `npm run dev`.*$/);
  assert.deepEqual(problems, []);
  assert.doesNotMatch(project.git("status", "--porcelain", "-uall"), /\.jpg/);
  assertNothingLeft(project);
});

test("a running site wins over an API and the dev script, and the limit names what it left out", async () => {
  const report = await capture(openSite({ max_screenshots: 2 }), ["--desktop-only"], ["3000 api", "5173"]);

  assert.equal(report.url, "http://localhost:5173");
  assert.deepEqual(filesOf(report), ["root_desktop_top.jpg", "about_desktop_top.jpg"]);
  assert.match(report.notes.at(-1), /left out \/ on desktop \(2 of 3 sections\), \/docs\/intro on desktop\./);
});

test("a route that gives 404 leaves its share of the limit to the others", async () => {
  const routes = ["/missing", "/", "/gone", "/lost"];

  const report = await capture(openSite({ max_screenshots: 3 }), ["--desktop-only", "--routes", ...routes], ["3000"]);

  assert.deepEqual(filesOf(report), ["top", "section2", "bottom"].map((name) => `root_desktop_${name}.jpg`));
  assert.deepEqual(report.notes, []);
  assert.equal(report.problems.length, 3);
});

test("inner scrolling, fixed headers, wide and long pages and redirects are captured as a visitor sees them", async () => {
  const project = openSite({ max_screenshots: 30, viewports: "phone=375x812" });

  const report = await capture(project, ["--routes", "/app", "/sticky", "/wide", "/long", "/account"], ["3000"]);

  const count = (route) => report.captures.filter((each) => each.route === route).length;
  assert.deepEqual(["/app", "/sticky", "/wide", "/long"].map(count), [2, 3, 2, 8]);
  assert.deepEqual(report.notes, [
    "/long on phone: only the first 8 of its 12 sections are captured.",
    "/account on phone: it led to http://localhost:3000/about.",
  ]);
});

test("pages that never settle or that fail are named, and a failed run keeps the captures", async () => {
  const project = openSite({ page_timeout_seconds: 4 });
  const routes = ["/loop", "/never", "/missing", "/broken", "/leaving", "/restless"];

  const report = await capture(project, ["--desktop-only", "--routes", ...routes], ["3000"]);

  assert.deepEqual(filesOf(report), ["restless_desktop_top.jpg"]);
  assert.match(report.notes[0], /did not settle within 4 s \(still loading http:\/\/localhost:3000\/never\)/);
  assert.match(report.problems.join("\n"), /^\/loop.*in a loop\n\/never.*not answer within 4 s.*\n\/missing.*HTTP 404\n\/broken.*HTTP 500\n\/leaving.*did not load.*$/);

  const before = project.read(".wolf/designqc-report.json");
  const { err, status } = await start(project, ["--desktop-only", "--url", "http://localhost:3000/about"]).ended;
  assert.equal(status, 1);
  assert.match(err, /no page of .* could be captured[^]*ERR_CONNECTION_REFUSED/);
  assert.equal(project.read(".wolf/designqc-report.json"), before);
  assert.deepEqual(fs.readdirSync(report.folder).sort(), [".gitignore", "restless_desktop_top.jpg"]);
  assertNothingLeft(project);
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} stops the browser and the dev server, and meanwhile a second run is refused`, async () => {
    const project = openSite();
    const { child, ended } = start(project, ["--routes", "/restless"]);
    while (child.exitCode === null && !running(project).some((line) => line.includes("--type=renderer"))) await sleep(100);
    assert.match((await start(project, []).ended).err, /another `openwolf designqc` is running/);

    child.kill(signal);

    assert.match((await ended).err, /interrupted/);
    assertNothingLeft(project);
  });
}

const body = "Recommend one kit, and a runner-up";
const loadSkill = {
  claude: () => ({ tool: "Skill", input: { skill: "reframe" } }),
  opencode: () => ({ tool: "skill", input: { name: "reframe" } }),
  gemini: () => ({ tool: "activate_skill", input: { name: "reframe" } }),
  codex: (home) => ({ shell: `cat '${home}/.agents/skills/reframe/SKILL.md'` }),
};

// OpenCode needs ripgrep to load a skill, and cannot download it here. Codex comes with one.
function lendRipgrep(project) {
  const vendor = path.join(setting("AGENT_RIG_DIR"), `node_modules/@openai/codex-linux-${process.arch}/vendor`);
  fs.symlinkSync(path.join(vendor, fs.readdirSync(vendor)[0], "codex-path/rg"), path.join(project.home, "../bin/rg"));
}

for (const [agent, step] of Object.entries(loadSkill)) {
  test(`${agent} hears of Reframe once it is added, and gets its body only on demand`, () => {
    // Codex shows its model only the names of skills.
    const description = agent === "codex" ? "reframe" : "Use when choosing a UI component kit";
    const project = new Project();
    lendRipgrep(project);
    project.openwolf("init", "--agent", agent);
    project.play(agent, []).atStart().lacks(description);

    project.openwolf("skills", "add", "reframe");
    const load = step(project.home);
    const sent = project.play(agent, [load]);

    sent.atStart().has(description).lacks(body);
    sent.after(load).has(body);
  });
}
