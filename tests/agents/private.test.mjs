// What a note hides reaches no request, however the agent reads, searches, diffs or edits it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { adapterOf, binary, Project, setting } from "./lib/project.mjs";

const note = ".wolf/cerebrum.md";
const hidden = ["quokka", "7Q4Z", "narwhal", "axolotl", "pangolin", "capybara"];
const database = "postgres://app:devpass123@db";
const code = "let key: PKey<Private> = vault();";
const block = (owed) => `<private>\nThe vault client owes ${owed}\n7Q4Z\n</private>\n`;
const learnings = (owed) =>
  `# Cerebrum\n\n## Key Learnings\n\n- The vault opens at nine <private>for quokka</private>\n${block(owed)}- Ships on Fridays\n`;

// OpenCode would download ripgrep for its search tool. Codex comes with one.
function ripgrep() {
  const vendor = path.join(setting("AGENT_RIG_DIR"), `node_modules/@openai/codex-${process.platform}-${process.arch}/vendor`);
  return path.join(vendor, fs.readdirSync(vendor)[0], "codex-path/rg");
}

function openProject(agent) {
  const project = new Project({ "src/keys.rs": `${code}\nlet after = vault();\n` });
  fs.symlinkSync(ripgrep(), path.join(project.root, "../bin/rg"));
  project.openwolf("init", "--agent", adapterOf(agent));
  project.write(note, learnings("narwhal money"));
  project.write(".wolf/db.md", `Use ${database}\n`);
  project.write(".wolf/archive/old.md", "An old vault\n<private>\nvault of the pangolin\n</private>\n");
  project.git("add", ".");
  project.git("commit", "--quiet", "-m", "Start");
  project.write(note, learnings("axolotl money"));
  return project;
}

const searchTools = {
  gemini: { tool: "grep_search", input: { pattern: "vault", dir_path: ".wolf" } },
  opencode: { tool: "grep", input: { pattern: "vault", path: ".wolf" } },
  opencode2: { tool: "grep", input: { pattern: "vault", path: ".wolf" } },
};

for (const agent of ["claude", "codex", "gemini", "opencode", "opencode2"]) {
  test(`${agent} reads, searches, diffs and edits a note, and is sent none of its private text`, () => {
    const project = openProject(agent);
    const shown = [
      [{ read: note }, "Ships on Fridays"],
      [{ shell: "grep -rn vault ." }, "opens at nine", code, "let after"],
      [{ shell: "rg --hidden --heading -n -A3 'opens at' ." }, "opens at nine"],
      [{ shell: "git diff" }, "Ships on Fridays"],
      [{ shell: `git log -p -- ${note}; git blame ${note} | tail -n 4` }, "Ships on Fridays"],
      [{ shell: `git show HEAD:${note}` }, "Ships on Fridays"],
      [{ shell: `tail -n 3 ${note}` }, "Ships on Fridays"],
      [{ shell: `sed -n '7,8p' ${note} | cut -c1-31; cat .wolf/archive/*.md` }, "An old vault"],
      [{ shell: `cat ${note} .wolf/missing.md` }, "Ships on Fridays", "No such file"],
      [{ shell: `touch built && head -n 8 ${note}` }, "opens at nine"],
      [{ shell: "(cd .wolf && cat cerebrum.md)" }, "Ships on Fridays"],
      [{ shell: `'${binary}' filter ${note}` }, "Ships on Fridays"],
      [{ read: ".wolf/db.md" }, database],
      ...(agent in searchTools ? [[searchTools[agent], "opens at nine"]] : []),
    ];
    const overwrite = { write: note, content: "# Cerebrum\n\n- Ships on Mondays\n" };
    const steps = [
      ...shown.map(([step]) => step),
      { write: ".wolf/db.md", content: `Use ${database}\nIt is slow.\n` },
      overwrite,
      { edit: note, old: "Ships on Fridays", new: "Ships on Tuesdays" },
      { shell: `'${binary}' remember 'Invoices are in euros'` },
      { shell: `echo '- Added by hand' >> ${note}` },
      { shell: "true" },
    ];

    const sent = project.play(agent, steps);

    for (const [step, ...parts] of shown) sent.after(step).has(...parts);
    sent.after(overwrite).has("holds private text");
    sent.anywhere().lacks(...hidden);
    for (const part of [block("axolotl money"), "for quokka", "Ships on Tuesdays", "in euros"]) {
      assert.ok(project.read(note).includes(part), part);
    }
    assert.equal(project.read(".wolf/db.md"), `Use ${database}\nIt is slow.\n`);
    assert.ok(fs.statSync(path.join(project.root, note)).mtimeMs <= Date.now());
  });
}

test("a resumed Claude Code does not quote the notes that it wrote, whoever changed them", () => {
  const project = openProject("claude");
  const plan = ".wolf/plan.md";
  project.play("claude", [
    { write: plan, content: "# Plan\n" },
    { edit: note, old: "Ships on Fridays", new: "Ships on Tuesdays" },
  ]);
  project.write(plan, "# Plan\n<private>capybara</private>\n");

  const append = { shell: `echo '- More' | tee -a ${plan} ${note}` };
  const sent = project.play("claude", [append, { shell: "true" }], { resume: true });

  sent.anywhere().lacks(...hidden);
  assert.ok(project.read(plan).endsWith("- More\n"));
});

for (const agent of ["claude", "gemini"]) {
  test(`${agent} does not send a prompt that attaches a note with private text`, () => {
    const project = openProject(agent);
    project.replaceHooks(`'${binary}' "$@" | tee -a "$HOME/answers"`);

    project.play(agent, [], { prompt: `Look at @${note} please` }).anywhere().lacks(...hidden);

    assert.match(project.read("../home/answers"), /cerebrum.md holds private text/);
    project.play(agent, [], { prompt: "Look at @.wolf/db.md please" }).atStart().has(database);
  });
}

test("opencode attaches a note without its private text", () => {
  const sent = openProject("opencode").play("opencode", [], { prompt: `Look --file ${note}` });

  sent.atStart().has("Ships on Fridays", "Called the Read tool");
  sent.anywhere().lacks(...hidden);
});
