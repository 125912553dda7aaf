import { ChartColumn } from "lucide";

import { useData } from "../lib/data.js";
import { cost, measuredTotal, number, share, signed } from "../lib/format.js";
import { useQuery } from "../lib/place.js";
import { Card, Choice, Empty, Load, Notice, Paged, Table } from "../parts/basics.jsx";
import { SavingsChart, UsageChart } from "../parts/day_charts.jsx";
import { TokenStats, WorthStats } from "../parts/token_stats.jsx";

/** @import { Group, Report } from "../types" */

/** @param {{by: "agent" | "day", title: string, groups: Group[]}} props */
function Groups({ by, title, groups }) {
  const rowOf = (/** @type {Group} */ group) => [
    group[by], number(group.sessions), number(measuredTotal(group)), cost(group),
    number(group.estimated?.avoided), number(group.estimated?.injected), signed(group.estimated?.net),
  ];
  return (
    <Paged items={groups} size={14}>
      {(shown) => <Table head={[title, "Sessions", "Used", "Cost", "Avoided", "Injected", "Net"]} rows={shown.map(rowOf)} numbersFrom={1} />}
    </Paged>
  );
}

/** @param {{modules: Report["by_module"]}} props */
function Modules({ modules }) {
  const largest = Math.max(1, ...modules.flatMap(({ avoided, injected }) => [avoided, injected]));
  const width = (/** @type {number} */ tokens) => ({ width: `${(100 * tokens) / largest}%` });
  // What carries rules or hides private text has no `switch_off`, and its cost is no fault.
  const rows = modules.toReversed().map(({ module, avoided, injected, net, net_percent, denials, switch_off }) => [
    <span title={switch_off && net < 0 ? `To switch it off: ${switch_off}` : undefined}>{module}</span>,
    <div class="bars" aria-hidden="true"><i class="gain" style={width(avoided)} /><i class="spend" style={width(injected)} /></div>,
    number(denials), number(avoided), number(injected), <b class={net > 0 ? "good" : net < 0 && switch_off ? "bad" : ""}>{signed(net)}</b>,
    share(net_percent),
  ]);
  return <Table head={["Source", "Share", "Denied", "Avoided", "Injected", "Net", "Of the bill"]} rows={rows} numbersFrom={2} />;
}

/** @param {{report: Report, agents: Group[]}} props */
function Figures({ report, agents }) {
  const days = report.groups ?? [];
  if (days.length === 0) {
    return <Card><Empty icon={ChartColumn} title="No session in this time">Figures appear once an agent has worked here.</Empty></Card>;
  }
  return (
    <>
      <WorthStats report={report} />
      {report.waste_flags.map((flag) => <Notice text={`${flag.description} (${number(flag.tokens_wasted)} tokens). ${flag.suggestion}`} />)}
      {report.unmeasured.map((problem) => <Notice text={problem} />)}
      <TokenStats figures={report} />
      <div class="columns">
        <Card title="What the agents used" aside="measured"><UsageChart groups={days} /></Card>
        <Card title="What openwolf avoided and injected" aside="estimated"><SavingsChart groups={days} /></Card>
      </div>
      <Card title="By module"><Modules modules={report.by_module} /></Card>
      <Card title="By agent" aside={report.unpriced_models.length > 0 && <>For costs, put prices in <code>~/.openwolf/prices.toml</code></>}>
        <Groups by="agent" title="Agent" groups={agents} />
      </Card>
      <Card title="By day"><Groups by="day" title="Day" groups={days.toReversed()} /></Card>
    </>
  );
}

export function Tokens() {
  const { since = "", agent = "" } = useQuery();
  const report = useData("report", { by: "day", since, agent }, { keep: true });
  const agents = useData("report", { by: "agent", since }, { keep: true }).data?.groups ?? [];
  const names = Object.fromEntries([["", "All agents"], ...agents.map((group) => [group.agent, group.agent])]);
  return (
    <>
      <div class="toolbar">
        <Choice name="since" label="Time" value={since} options={{ "": "All time", "30d": "30 days", "7d": "7 days", today: "Today" }} />
        {(agents.length > 1 || agent) && <Choice name="agent" label="Agent" value={agent} options={names} />}
      </div>
      <Load from={report}>{(data) => <Figures report={data} agents={agents.filter((group) => !agent || group.agent === agent)} />}</Load>
    </>
  );
}
