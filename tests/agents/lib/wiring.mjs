// Checks of the wiring that hold for more than one agent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import * as shop from "./shop.mjs";

export const forbiddenEdit = (file) => ({ edit: file, old: shop.tax.marker, new: shop.forbiddenCode });

export function worksWithoutTheBinary(agent) {
  const { project } = shop.openShop([agent], { onPath: false });
  fs.rmSync(path.join(project.home, ".openwolf/bin/openwolf"));
  const steps = [{ read: shop.tax.path }, forbiddenEdit(shop.tax.path)];

  const sent = project.play(agent, steps);

  sent.after(steps[0]).has(shop.tax.marker);
  sent.anywhere().lacks(shop.status);
  assert.ok(project.read(shop.tax.path).includes(shop.forbiddenCode));
}

export function firesOnceWithBothWirings(agent) {
  const { project } = shop.openShop([agent]);
  project.openwolf("init", "--global", "--agent", agent);

  const sent = project.play(agent, [{ read: shop.tax.path }, { write: "new.txt", content: "new\n" }]);

  sent.atStart().hasOnce(shop.status);
  const { reads, writes } = project.openwolf("report");
  assert.deepEqual({ reads, writes }, { reads: 1, writes: 1 });
}

export function firesInSubfolder(agent, { global }) {
  const { project, rules } = shop.openShop([agent]);
  if (global) project.openwolf("init", "--global", "--agent", agent);
  const edit = forbiddenEdit("tax.js");

  const sent = project.play(agent, [edit], { folder: "src" });

  sent.atStart().hasOnce(shop.status);
  sent.after(edit).has(rules.code.id);
  assert.equal(project.read(shop.tax.path), shop.tax.content);
}
