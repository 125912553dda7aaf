// SIGKILL at random points of parallel sessions. docs/measurements.md has the method.
import { Audit } from "./kills/audit.mjs";
import { Session } from "./kills/session.mjs";
import { finish, Project, readOptions } from "./recall-project.mjs";
import { median, strike } from "./strike.mjs";

const SHARE_STRUCK = 0.5;

const options = readOptions({ kills: "1000", sessions: "8", seed: "1" });
const project = new Project(options.prefix);
const audit = new Audit(project);
const durations = {};
const landed = {};
let kills = 0;

/** Park and Miller's generator; each session has its own, so that its choices depend on no other. */
function generator(seed) {
  let state = (seed * 1_000_003) % 2147483647;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Runs one call, and may kill it anywhere within the time that its kind has lately taken. */
async function call(random, kind, args, input) {
  const recent = (durations[kind] ??= []).slice(-15);
  const [chance, point] = [random(), random()];
  const strikes = chance < SHARE_STRUCK && recent.length > 0 && kills < Number(options.kills);
  const run = await strike(project, args, input, strikes ? Math.ceil(point * median(recent) * 1.2) : 0);
  if (!strikes) durations[kind].push(run.wall);
  if (run.killed) {
    landed[kind] = (landed[kind] ?? 0) + 1;
    kills += args[0] === "hook" ? 1 : 0;
    audit.checkNotesAreWhole();
  }
  return run;
}

project.run(["remember", "Never call eval", "--forbid", "eval("]);
// So that bugs are also on their way to the archive when a kill comes.
project.run(["config", "set", "retention.buglog_max_entries", "10"]);
// So that no note has a reason to shrink.
for (const limit of ["retention.memory_max_bytes", "anatomy.max_entries"]) project.run(["config", "set", limit, "10000000"]);

const sessions = Array.from({ length: Number(options.sessions) }, (_, index) => {
  const random = generator(Number(options.seed) * 100 + index);
  return new Session(project, `session-${index}`, (...rest) => call(random, ...rest));
});
await Promise.all(
  sessions.map(async (session) => {
    while (kills < Number(options.kills)) await session.playTurn();
  }),
);
// What a killed turn end left undone is the next one's to do.
for (const session of sessions) await session.endTurn();

console.log("| Call | Killed |\n|---|---|");
for (const [kind, count] of Object.entries(landed).sort()) console.log(`| ${kind} | ${count} |`);
console.log(`\n${kills} kills landed on hooks in ${sessions.length} sessions.`);
finish(audit.finish(sessions));
