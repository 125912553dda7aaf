import { SquareTerminal } from "lucide";

import { act, useData } from "../lib/data.js";
import { matches } from "../lib/format.js";
import { useQuery } from "../lib/place.js";
import { Badge, Card, Empty, Filter, Load, Notice, Paged, Table } from "../parts/basics.jsx";

const FAILURE = "→ error";

/** @param {string} line */
function rowOf(line) {
  const time = /^\d\d:\d\d(?= )/.exec(line)?.[0] ?? "";
  const failed = line.endsWith(FAILURE);
  const command = line.slice(time.length, failed ? -FAILURE.length : undefined).trim();
  return [time, <code>{command}</code>, <Badge tone={failed ? "bad" : "good"}>{failed ? "failed" : "ran"}</Badge>];
}

export function Commands() {
  const { filter } = useQuery();
  const isOff = useData("plugins").data?.some(({ name, enabled }) => name === "activity" && !enabled);
  return (
    <>
      {isOff && (
        <Notice tone="info" text="The command log is off in this project. Once it is on, secrets are filtered out first.">
          <button onClick={() => act("modules/enable", "activity")}>Switch on</button>
        </Notice>
      )}
      <div class="toolbar"><Filter label="Filter commands" /></div>
      <Card>
        <Load from={useData("document", { name: "activity.log" })}>
          {({ text }) => {
            const lines = (text ?? "").split("\n").filter((line) => line.trim() && matches(filter, line)).reverse();
            return lines.length > 0 ? (
              <Paged items={lines} size={100}>{(shown) => <Table head={["Time", "Command", "Result"]} rows={shown.map(rowOf)} />}</Paged>
            ) : (
              <Empty icon={SquareTerminal} title={filter ? "No command fits" : "No command yet"}>
                Commits, installs, builds, tests and whatever fails are listed here.
              </Empty>
            );
          }}
        </Load>
      </Card>
    </>
  );
}
