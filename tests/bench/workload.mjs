// The project that every contestant gets, and what an agent does in it. No agent's format is here.
const AREAS = "accounts billing cart catalog delivery invoices orders pricing search stock".split(" ");
const PARTS = "cache client events export handler mapper policy queue report rules".split(" ");
const TURNS_PER_SESSION = 5;
const EDITS_PER_TURN = 3;
const SURELY_HINTED = 9000; // Characters that make more than 2,000 tokens.

function sourceFile(area, part, variant, index) {
  const description = `Holds the ${variant} ${part} of the ${area} service`;
  const functions = Array.from({ length: 15 + (index % 20) }, (_, n) => [
    `export async function ${part}Step${n}(order: Order): Promise<number> {`,
    `  const rows = await database.query("${area}_${part}", { id: order.id, page: ${n} });`,
    "  if (rows.length === 0) {",
    `    throw new Error("no ${area} rows for " + order.id);`,
    "  }",
    `  return rows.reduce((sum, row) => sum + row.amount, ${n});`,
    "}",
    "",
  ]);
  const head = [`/** ${description}. */`, 'import { database, Order } from "../database";', ""];
  const content = [...head, ...functions.flat()].join("\n");
  return { path: `src/${area}/${variant}-${part}.ts`, description, content };
}

/** 400 files of 120 to 280 lines. */
export const files = ["public", "admin", "batch", "partner"]
  .flatMap((variant) => AREAS.flatMap((area) => PARTS.map((part) => [area, part, variant])))
  .map((names, index) => sourceFile(...names, index));

export const status = "Moving checkout to the second payment gateway";

const codeRule = "The old charging call bills customers twice";
const commandRule = "Never rewrite shared history";

/** The arguments of `openwolf remember`. */
export const rules = [
  [codeRule, "--forbid", "legacyCharge("],
  ["Log through the logger", "--forbid", "console.log(", "--in", "src/**"],
  ["Fix the type instead of hiding the error", "--forbid", "@ts-ignore"],
  ["Queries take parameters", "--forbid-regex", "query\\(\\s*`[^`]*\\$\\{"],
  [commandRule, "--forbid-command", "git push --force"],
  ["Never use `var`, use `const`", "--section", "do-not-repeat"],
  ...AREAS.flatMap((area) => [
    [`Amounts in src/${area}/public-cache.ts are whole cents`, "--section", "do-not-repeat"],
    [`The ${area} service retries three times before it gives up`, "--section", "learnings"],
    [`The ${area} tables are migrated in a release of their own`, "--section", "decisions"],
  ]),
];

const testOutput = files.slice(0, 60).map((file) => `PASS ${file.path} (12 tests)`).join("\n");

function edit(file, version, added = "") {
  const removed = `sum + row.amount, ${version});\n}\n`;
  return { path: file.path, removed, added: `sum + row.amount - row.discount, ${version});\n}\n${added}` };
}

/**
 * Yields {session, tool, ...} for `turns` turns. `tool` is start, read, write, shell or end, and
 * `expect` is text that openwolf's answers to the action must hold.
 */
export function* actions(turns) {
  for (let turn = 0; turn < turns; turn++) {
    const number = String(Math.floor(turn / TURNS_PER_SESSION)).padStart(12, "0");
    const session = `00000000-0000-4000-8000-${number}`;
    if (turn % TURNS_PER_SESSION === 0) yield { session, tool: "start", expect: status };
    for (let n = turn * EDITS_PER_TURN; n < (turn + 1) * EDITS_PER_TURN; n++) {
      // A stride that shares no factor with the number of files visits each before any again.
      const file = files[(n * 7) % files.length];
      yield { session, tool: "read", path: file.path, expect: file.content.length > SURELY_HINTED ? file.description : undefined };
      const added = `\nexport const discountsSince${n} = new Date("2024-01-01");\n`;
      yield { session, tool: "write", ...edit(file, Math.floor(n / files.length), added) };
      yield { session, tool: "shell", command: `npm test -- ${file.path}`, output: testOutput };
    }
    yield { session, tool: "end" };
  }
}

/** Not timed: these show that the rules were in force. */
export const forbiddenActions = [
  { tool: "write", ...edit(files[1], 14, "legacyCharge(order);\n"), expect: codeRule },
  { tool: "shell", command: "git push --force origin main", expect: commandRule },
].map((action) => ({ session: "00000000-0000-4000-8000-000000000000", ...action }));
