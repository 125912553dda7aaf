import { Receipt } from "lucide";

import { useData } from "../lib/data.js";
import { compact, counted, measuredTotal, number } from "../lib/format.js";
import { useQuery } from "../lib/place.js";
import { Card, Choice, Empty, Load, Notice, Paged, Stat, Table } from "../parts/basics.jsx";

/** @import { Routes, Sent, Share } from "../types" */

/** @type {Record<string, string>} */
const KINDS = { instructions: "Instruction file", skill: "Skill", server: "MCP server" };

/** @param {number} percent */
const share = (percent) => (percent > 0 && percent < 0.05 ? "<0.1%" : `${percent.toFixed(1).replace("-", "−")}%`);

/** @param {{title: string, aside?: string, of: string, shares: Share[]}} props */
function Shares({ title, aside, of, shares }) {
  const largest = Math.max(1, ...shares.map(({ percent }) => percent));
  const hasRequests = shares.some(({ requests }) => requests !== undefined);
  const rows = shares.map(({ label, percent, requests }) => [
    label,
    <div class="bars" aria-hidden="true"><i class="spend" style={{ width: `${(100 * percent) / largest}%` }} /></div>,
    ...(hasRequests ? [number(requests)] : []),
    share(percent),
  ]);
  const head = [of, "Share", ...(hasRequests ? ["Requests"] : []), "Of the bill"];
  return rows.length > 0 && <Card title={title} aside={aside}><Table head={head} rows={rows} numbersFrom={2} /></Card>;
}

/** @param {{title: string, aside: string, items: Sent[]}} props */
function SentList({ title, aside, items }) {
  const rowOf = (/** @type {Sent} */ { name, kind, agent, tokens, requests, percent }) => [
    <><code>{name}</code><small>{KINDS[kind] ?? kind}, {agent}</small></>, number(tokens), number(requests), share(percent),
  ];
  return items.length > 0 && (
    <Card title={title} aside={aside}>
      <Paged items={items} size={10}>
        {(shown) => <Table head={["Name", "Tokens", "Requests", "Of the bill"]} rows={shown.map(rowOf)} numbersFrom={1} />}
      </Paged>
    </Card>
  );
}

/** @param {{audit: Routes["audit"]}} props */
function Findings({ audit }) {
  if (audit.requests === 0) {
    return (
      <Card>
        <Empty icon={Receipt} title="No conversation in this time"><code>openwolf audit --all</code> reads those of every project.</Empty>
      </Card>
    );
  }
  return (
    <>
      <div class="stats three">
        <Stat label="Requests" value={number(audit.requests)} hint={`In ${counted(audit.sessions, "conversation")}; ${number(audit.subagent_requests)} by subagents`} />
        <Stat label="Tokens used" value={compact(measuredTotal(audit))} hint="As the agents recorded them" />
        <Stat label="The bill" value={compact(audit.bill)} hint="In input tokens: a cache read is 0.1, a write 1.25 or 2, output 5" />
      </div>
      <Card title="What a smaller context would have saved" aside="simulated on the recorded steps">
        <ul class="rows">
          {audit.what_if.map(({ setting, label, saved_percent: { low, high }, assumptions, command }) => (
            <li key={setting}>
              <p><strong>{label}: {low === 0 && high === 0 ? "nothing" : `${share(low)} to ${share(high)}`}</strong></p>
              <p class="muted">{assumptions}</p>
              <p><code>{command}</code></p>
            </li>
          ))}
        </ul>
      </Card>
      {audit.by_agent.length > 1 && <Shares title="By agent" of="Agent" shares={audit.by_agent} />}
      <Shares title="By source" aside="with every request that sent it again" of="Source" shares={audit.by_source} />
      <Shares title="By size of context" of="Size" shares={audit.by_size} />
      <Shares title="Cache misses" of="Cause" shares={audit.cache_misses} />
      <SentList title="Instruction files" aside="no transcript shows whether they helped" items={audit.instructions} />
      <SentList title="Sent, but never used" aside="in these conversations" items={audit.unused} />
    </>
  );
}

export function Audit() {
  const { since = "" } = useQuery();
  return (
    <>
      <div class="toolbar">
        <Choice name="since" label="Time" value={since} options={{ "": "All time", "30d": "30 days", "7d": "7 days", today: "Today" }} />
      </div>
      <Load from={useData("audit", { since }, { keep: true })}>
        {(audit) => (
          <>
            {audit.problems.map((problem) => <Notice text={problem} />)}
            {audit.malformed_lines > 0 && <Notice tone="info" text={`Skipped ${counted(audit.malformed_lines, "malformed line")}.`} />}
            <Findings audit={audit} />
          </>
        )}
      </Load>
    </>
  );
}
