// What is particular to Qwen Code.
import assert from "node:assert/strict";
import { test } from "node:test";

import * as shop from "./lib/shop.mjs";

test("Qwen is shown no private text by a search, a failing command, or the files that it restores", () => {
  const { project } = shop.openShop(["qwen"]);
  project.openwolf("init", "--global", "--agent", "qwen");
  project.write(".wolf/STATUS.md", `${project.read(".wolf/STATUS.md")}${"\n".repeat(12)}Next: refunds\n`);
  const steps = {
    search: { tool: "grep_search", input: { pattern: "Staging", path: ".wolf" } },
    failing: { shell: "cat .wolf/STATUS.md missing.txt" },
    filtered: { shell: "cat .wolf/STATUS.md missing.txt 2>&1 | openwolf filter" },
    read: { read: ".wolf/STATUS.md" },
    edit: { edit: ".wolf/STATUS.md", old: "Next: refunds", new: "Next: invoices" },
    full: { read: shop.tax.path, promptTokens: 190_000 },
    afterwards: { shell: "echo compacted" },
  };

  const sent = project.play("qwen", Object.values(steps));

  sent.atStart().hasOnce(shop.status);
  sent.after(steps.search).has("Staging opens");
  sent.after(steps.failing).has("openwolf filter").lacks(shop.status);
  sent.after(steps.filtered).has(shop.status);
  assert.match(project.read(".wolf/STATUS.md"), /Next: invoices/);
  const last = JSON.stringify(sent.bodies().at(-1));
  assert.ok(last.includes("Summary.") && last.includes(shop.tax.marker), "no file was restored");
  sent.after(steps.afterwards).hasOnce(shop.status);
  sent.anywhere().lacks(...Object.values(shop.secrets));
});
