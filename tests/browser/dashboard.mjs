// A running dashboard, and the system's Chromium to look at it.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import path from "node:path";
import readline from "node:readline";

export const PANELS = [
  "overview", "activity", "tokens", "audit", "commands", "cerebrum", "anatomy", "memory", "bugs", "native",
  "suggestions", "designqc", "cron", "plugins", "projects",
];

/** Returns {url, port, token, pid, stop}. */
export async function startDashboard(binary, { root, env }) {
  const args = ["dashboard", "--port", "0", "--no-open", "--json"];
  const server = spawn(binary, args, { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const ended = once(server, "exit");
  const [line] = await Promise.race([once(readline.createInterface(server.stdout), "line"), ended]);
  assert.equal(typeof line, "string", "the dashboard ended without an address");
  const { url, port } = JSON.parse(line);
  const stop = async () => server.kill() && (await ended)[0];
  return { url, port, token: new URL(url).searchParams.get("token"), pid: server.pid, stop };
}

/** It can reach loopback alone. */
export function startBrowser(env) {
  assert.ok(process.env.BROWSER_RIG_DIR, "BROWSER_RIG_DIR is not set; run this with scripts/test");
  const { chromium } = createRequire(path.join(process.env.BROWSER_RIG_DIR, "/"))("playwright-core");
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    env,
  });
}

/** A page whose `complaints` are its console errors, exceptions, dialogs and requests to other hosts. */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(30_000);
  const complaints = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(String(error)));
  page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => new URL(request.url()).origin === new URL(url).origin || complaints.push(request.url()));
  await page.goto(url);
  return Object.assign(page, { complaints });
}

export const sees = (place, text) => place.getByText(text).first().waitFor();

/** Goes to a panel, and waits until it has drawn all its data. */
export async function show(page, hash) {
  await page.evaluate(async (target) => {
    const { document, location, requestAnimationFrame } = globalThis;
    const frame = () => new Promise(requestAnimationFrame);
    location.hash = target;
    do await frame().then(frame);
    while (!document.querySelector("h1") || document.querySelector("[aria-busy]"));
  }, hash);
  return page.locator("main");
}
