// A logged fix and the reminders, as the model gets them.
import { test } from "node:test";

import * as shop from "./lib/shop.mjs";

for (const agent of ["claude", "codex", "gemini", "opencode"]) {
  test(`${agent} is told the fix when a command fails with a logged error`, () => {
    const { project } = shop.openShop([agent]);
    const fix = "Thaw the herring before the build";
    project.openwolf("bug", "log", "Walrus feeder jammed at the hatch", "--fix", fix);
    const failing = { shell: "sh -c 'echo Walrus feeder jammed at the hatch; exit 3'" };

    const sent = project.play(agent, [failing]);

    sent.atStart().lacks(fix);
    sent.after(failing).hasOnce(fix);
  });
}

test("a reminder comes with the next prompt, and costs no further reply", () => {
  const { project } = shop.openShop(["claude"]);
  const reminder = "STATUS.md is older";
  const writes = ["a", "b", "c"].map((name) => ({ write: `${name}.txt`, content: `${name}\n` }));

  project.play("claude", writes).anywhere().lacks(reminder);
  project.play("claude", [], { resume: true }).atStart().hasOnce(reminder);
});
