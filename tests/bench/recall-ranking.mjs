// How often `openwolf recall` finds the turn that answers a question. docs/measurements.md has the method.
import { finish, Project, readOptions, readSet } from "./recall-project.mjs";

const LEAST_HIT_AT_5 = 0.74;

const options = readOptions({ set: "" });

/** @param {ReturnType<typeof readSet>[number]} conversation */
function measure({ name, turns, questions }) {
  const project = new Project(options.prefix);
  const ids = project.store(name, turns);
  project.run(["sessions", "index"]);
  return questions.map(({ question, evidence }) => {
    const { local } = JSON.parse(project.run(["recall", "--json", "--limit", "10", "--", question]));
    const found = local.map(({ file, line }) => evidence.includes(ids.get(`${file}:${line}`)));
    const rank = found.indexOf(true) + 1;
    return [rank >= 1 && rank <= 5, found.filter(Boolean).length / new Set(evidence).size, rank && 1 / rank];
  });
}

/**
 * @param {string} name
 * @param {number[][]} scores
 */
function printMeans(name, scores) {
  const means = [0, 1, 2].map((at) => scores.reduce((sum, each) => sum + each[at], 0) / scores.length);
  console.log(`| ${name} | ${scores.length} | ${means.map((mean) => mean.toFixed(3)).join(" | ")} |`);
  return means;
}

console.log("| Conversation | Questions | hit@5 | recall@10 | MRR@10 |\n|---|---|---|---|---|");
const all = readSet(options.set).flatMap((conversation) => {
  const scores = measure(conversation);
  printMeans(conversation.name, scores);
  return scores;
});
const [hitAt5] = printMeans("All", all);
finish(hitAt5 >= LEAST_HIT_AT_5 ? [] : [`hit@5 is below ${LEAST_HIT_AT_5}`]);
