// Usage: play.mjs JOB.json
// Runs a real agent, headless, against a scripted model on loopback, and writes what the model was
// sent to the job's `record` file. lib/project.mjs starts this in a network namespace of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const TIME_LIMIT_MS = 180_000;

const job = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const driver = await import(`./drivers/${job.agent}.mjs`);
const requests = [];
let played = 0;

const server = http.createServer(async (request, response) => {
  const { method, url } = request;
  const body = JSON.parse((await text(request)) || "{}");
  // The step that answered this request. It stays null for a side request, such as for a title.
  let step = null;
  const nextStep = () => job.steps[(step = played++)] ?? { say: "Done." };
  const reply = driver.answer({ method, url, body, project: job.project, agentsDir: job.agentsDir, aside: job.aside }, nextStep);
  requests.push({ step, url, body });
  response.writeHead(reply.status ?? 200, reply.headers ?? { "content-type": "application/json" });
  response.end(reply.body);
});
await once(server.listen(0, "127.0.0.1"), "listening");

const { command, args, env } = driver.launch({ ...job, port: server.address().port });
const learnLog = path.join(job.home, ".openwolf/learn.log");
fs.rmSync(learnLog, { force: true });
const adapter = driver.adapter ?? job.agent;
if (job.launcher) {
  // `openwolf run` looks the agent up in PATH, which starts with a folder of the test's own.
  const link = path.join(job.tools, adapter);
  fs.rmSync(link, { force: true });
  fs.symlinkSync(command, link);
}
const [program, ...words] = job.launcher ? [job.launcher, "run", adapter, ...args] : [command, ...args];
const agent = spawn(program, words, {
  cwd: job.project,
  env: { ...job.env, ...env },
  stdio: ["ignore", "inherit", "inherit"],
  detached: true,
});
const timer = setTimeout(() => process.kill(-agent.pid, "SIGKILL"), TIME_LIMIT_MS);
const [status] = await once(agent, "exit");
clearTimeout(timer);
// The learning pass that a launch leaves behind still needs the model.
for (let waited = 0; waited < TIME_LIMIT_MS && fs.existsSync(learnLog); waited += 100) {
  if (/still unread|openwolf:/.test(fs.readFileSync(learnLog, "utf8"))) break;
  await sleep(100);
}

fs.writeFileSync(job.record, JSON.stringify(requests));
process.exit(status ?? 1);
