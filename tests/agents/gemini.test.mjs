// What depends on how Gemini CLI finds and calls its hooks, and on what it leaves unsaid.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as shop from "./lib/shop.mjs";
import * as wiring from "./lib/wiring.mjs";

const { cart, tax } = shop;

test("Gemini works with the binary removed", () => wiring.worksWithoutTheBinary("gemini"));
test("Gemini fires once with both wirings", () => wiring.firesOnceWithBothWirings("gemini"));
test("Gemini fires in a subfolder with the global wiring", () => wiring.firesInSubfolder("gemini", { global: true }));

test("run starts Gemini where it finds the project's wiring", () => {
  const { project } = shop.openShop(["gemini"]);
  project.openwolf("config", "set", "--global", "learn.after_run", "false");
  project.write("../home/.gemini/trustedFolders.json", JSON.stringify({ [project.root]: "TRUST_FOLDER" }));

  project.play("gemini", [], { throughRun: true, folder: "src" }).atStart().hasOnce(shop.status);
});

test("a Gemini subagent's reads are served, and a resume is no compression", () => {
  const { project } = shop.openShop(["gemini"]);
  const [parentRead, childRead, parentReread] = [1, 2, 3].map(() => ({ read: cart.path }));
  const start = { tool: "invoke_agent", input: { agent_name: "generalist", prompt: "Look." } };
  const finish = { tool: "complete_task", input: { result: { response: "Seen." } } };

  project.play("gemini", [parentRead, start, childRead, finish]).after(childRead).has(cart.marker);
  const resumed = project.play("gemini", [parentReread], { resume: true });

  resumed.after(parentReread).lacks(cart.marker, shop.status);
});

test("after Gemini compresses its history the digest comes again and a re-read is served", () => {
  const { project } = shop.openShop(["gemini"]);
  const news = "The second gateway now takes refunds";
  const full = { shell: `echo '${news}' >> .wolf/STATUS.md`, promptTokens: 900_000 };
  const reread = { read: cart.path };
  // Gemini compresses earlier turns only.
  project.play("gemini", [{ read: cart.path }, { read: tax.path }]);

  const sent = project.play("gemini", [full, reread], { resume: true });

  sent.after(reread).hasOnce(news).has(cart.marker);
});

test("Gemini gets replaced results as successes, and a file again once it has shortened it", () => {
  const { project } = shop.openShop(["gemini"]);
  project.write("bulk.txt", "some filler of no meaning at all\n".repeat(1100));
  project.openwolf("config", "set", "anatomy.outline_first", "false");
  const [notes, search] = [{ read: ".wolf/STATUS.md" }, { shell: "grep -rn order.fee src" }];
  const filler = Array.from({ length: 9 }, (_, n) => ({ read: "bulk.txt", offset: n + 2, limit: 1000 }));
  const reread = { read: cart.path };

  const sent = project.play("gemini", [notes, search, { read: cart.path }, ...filler, reread]);

  const results = sent.bodies()[2].contents.flatMap(({ parts }) => parts.flatMap((part) => part.functionResponse ?? []));
  assert.deepEqual(results.map(({ name, response }) => [name, Object.keys(response)]), [["read_file", ["output"]], ["run_shell_command", ["output"]]]);
  assert.match(results[0].response.output, new RegExp(shop.status));
  assert.match(results[1].response.output, /^<untrusted_context>\nOutput: \[openwolf\] Cut from 360 lines/);
  sent.anywhere().lacks(...Object.values(shop.secrets));
  assert.doesNotMatch(JSON.stringify(sent.bodies().at(-2)), new RegExp(cart.marker));
  sent.after(reread).has(cart.marker);
  assert.doesNotMatch(JSON.stringify(project.status()), /does not know|answered a prompt|its hooks/);
});
