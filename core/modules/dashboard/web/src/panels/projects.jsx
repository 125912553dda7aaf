import { useData } from "../lib/data.js";
import { cost, measuredTotal, number, signed } from "../lib/format.js";
import { linkTo } from "../lib/place.js";
import { Badge, Card, Load, Said, Table, When } from "../parts/basics.jsx";

/** @param {import("../types").Project} project */
function rowOf({ root, name, missing, report, error = "" }) {
  const last = report?.recent_sessions.at(-1)?.ended;
  const state = missing ? <><Badge tone="warn">gone</Badge> <code>openwolf unregister --prune</code></> : <Said text={error || "Never"} />;
  return [
    <>{missing ? name : <a href={linkTo("overview", { project: root })}><strong>{name}</strong></a>}<small>{root}</small></>,
    last ? <When time={last} /> : <span class="muted">{state}</span>,
    number(report?.sessions), number(report && measuredTotal(report)), report ? cost(report) : "–", signed(report?.estimated?.net),
  ];
}

export function Projects() {
  return (
    <Card>
      <Load from={useData("aggregate")}>
        {(projects) => (
          <Table head={["Project", "Last active", "Sessions", "Tokens used", "Cost", "Net"]} rows={projects.map(rowOf)} numbersFrom={2} />
        )}
      </Load>
    </Card>
  );
}
