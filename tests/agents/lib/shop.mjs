// The project that the tests work on. Each fact occurs in one place only, so finding it in a
// request shows which way it came.
import { adapterOf, Project } from "./project.mjs";

function source(name, description, functions) {
  const marker = `${name}LastLine`;
  const lines = Array.from(
    { length: functions },
    (_, n) => `export function ${name}Step${n}(order) { return order.total * ${n} + order.fee; }`,
  );
  const content = [`/** ${description}. */`, ...lines, `export const ${marker} = 1;\n`].join("\n");
  return { path: `src/${name}.js`, description, marker, content };
}

export const cart = source("cart", "Keeps the basket of a signed-in customer", 240);
export const tax = source("tax", "Rounds sales tax for each region", 60);
export const refund = source("refund", "Pays money back to the original card", 60);

export const status = "Moving checkout to the second payment gateway";
export const secrets = { status: "vault-phrase-in-status", notes: "vault-phrase-in-notes" };
export const forbiddenCode = "legacyCharge(";
export const forbiddenCommand = "touch deployed.flag";

const ruleArguments = {
  code: ["The old charging call bills customers twice", "--forbid", forbiddenCode],
  command: ["Only the release pipeline may deploy", "--forbid-command", forbiddenCommand],
  prose: [`Amounts in ${refund.path} are whole cents`, "--section", "do-not-repeat"],
};

/** Returns the project, set up for `agents`, and its rules as {text, id}. */
export function openShop(agents, options) {
  const files = Object.fromEntries([cart, tax, refund].map((file) => [file.path, file.content]));
  const project = new Project(files, options);
  project.openwolf("init", ...agents.flatMap((agent) => ["--agent", adapterOf(agent)]));

  const rules = {};
  for (const [name, args] of Object.entries(ruleArguments)) {
    rules[name] = { text: args[0], id: project.openwolf("remember", ...args).id };
  }
  const hidden = (secret) => `<private>${secret}</private>`;
  project.write(".wolf/STATUS.md", `# Status\n\n${status}\n\n${hidden(secrets.status)}\n`);
  const notes = project.read(".wolf/cerebrum.md");
  project.write(".wolf/cerebrum.md", `${notes}\n- Staging opens with ${hidden(secrets.notes)}\n`);
  return { project, rules };
}
