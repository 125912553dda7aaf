// Modules in Python and JavaScript, beside faulty ones, in a real agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { Project } from "./lib/project.mjs";

const faults = {
  hanger: "import subprocess; subprocess.run(['sleep', '600'])",
  crasher: "import os; os.abort()",
  babbler: "print('rubbish')",
  flooder: "while True: print('x' * 999)",
};

test("a Python and a JavaScript module each deny an edit, whatever other scripts do", () => {
  const project = new Project({ "cart.js": "const total = 1;\n" });
  project.openwolf("init", "--agent", "claude");
  const install = (name, lang, file, change) => {
    const { folder } = project.openwolf("plugins", "new", "module", name, "--lang", lang);
    project.write(`${name}/${file}`, change(project.read(`${name}/${file}`)));
    project.openwolf("plugins", "install", folder);
    fs.rmSync(folder, { recursive: true });
  };
  const toDeny = (code) => code.replace("reply.note", "reply.deny");
  install("a-python", "python", "module.py", toDeny);
  install("z-node", "js", "module.mjs", toDeny);
  project.openwolf("config", "set", "z-node.marker", "FIXME");
  for (const [name, code] of Object.entries(faults)) install(name, "python", "module.py", () => code);

  const edit = (text) => ({ edit: "cart.js", old: "total = 1;", new: `total = 2; // ${text}` });
  const [todo, fixme, clean] = [edit("TODO"), edit("FIXME"), { write: "tax.js", content: "// Done.\n" }];
  const sent = project.play("claude", [{ read: "cart.js" }, todo, fixme, clean]);

  sent.after(todo).has("cart.js gains a TODO");
  sent.after(fixme).has("cart.js gains a FIXME");
  sent.anywhere().lacks("rubbish");
  assert.equal(project.read("cart.js"), "const total = 1;\n");
  assert.ok(fs.existsSync(path.join(project.root, "tax.js")));
  const named = project.status().failures.map(({ name }) => name);
  assert.deepEqual(named, Object.keys(faults).sort());
});
