import { ClipboardList, MessageSquareText } from "lucide";

import { useData } from "../lib/data.js";
import { counted, number, signed } from "../lib/format.js";
import { linkTo } from "../lib/place.js";
import { Badge, Card, Empty, Load, Notice, Table, When } from "../parts/basics.jsx";
import { SavingsChart } from "../parts/day_charts.jsx";
import { Markdown } from "../parts/markdown.jsx";
import { TokenStats } from "../parts/token_stats.jsx";
import { Steps } from "./steps.jsx";

/** @import { Report, Status } from "../types" */

/** @param {{status: Status}} props */
function Knowledge({ status }) {
  const facts = Object.fromEntries(status.modules.map((module) => [module.name, module.facts]));
  const rows = [
    { label: "Notes and rules", value: facts.cerebrum?.entries, panel: "cerebrum" },
    { label: "Rules that deny", value: facts.cerebrum?.enforced, panel: "cerebrum" },
    { label: "Known bugs", value: facts.cerebrum?.bugs, panel: "bugs" },
    { label: "Files", value: facts.anatomy?.files, panel: "anatomy" },
    { label: "Symbols", value: facts.symbols?.symbols, panel: "anatomy" },
  ];
  const wired = status.adapters.filter(({ enabled }) => enabled);
  return (
    <div class="facts">
      {rows.map(({ label, value, panel }) => <a href={linkTo(panel)}>{label}<strong>{number(value)}</strong></a>)}
      <div class="badges">{wired.map(({ name }) => <Badge>{name}</Badge>)}</div>
    </div>
  );
}

/** @param {{report: Report}} props */
function RecentSessions({ report }) {
  const rows = report.recent_sessions.toReversed().map((each) => [
    <a href={linkTo("activity", { agent: each.agent, session: each.id })}>{each.agent}, <When time={each.ended} /></a>,
    number(each.reads), number(each.writes), number(each.denials), signed(each.estimated?.net),
  ]);
  return rows.length > 0 && (
    <Card title="Recent sessions" aside={`of ${counted(report.sessions, "session")}`}>
      <Table head={["Session", "Reads", "Writes", "Denied", "Net"]} rows={rows} numbersFrom={1} />
    </Card>
  );
}

export function Overview() {
  const report = useData("report", { by: "day" });
  const status = useData("status");
  const timeline = useData("timeline");
  const note = useData("document", { name: "STATUS.md" });
  return (
    <>
      {status.data?.problems.map((problem) => <Notice text={problem} />)}
      <Load from={report}>{(data) => <TokenStats figures={data} />}</Load>
      <div class="columns wide-left">
        <Card title="Avoided and injected" aside={<a href={linkTo("tokens")}>All figures</a>}>
          {!report.error && <Load from={report}>{({ groups = [] }) => <SavingsChart groups={groups} />}</Load>}
        </Card>
        <Card title="What it knows"><Load from={status}>{(data) => <Knowledge status={data} />}</Load></Card>
      </div>
      {report.data && <RecentSessions report={report.data} />}
      <div class="columns wide-left">
        <Card title="Last told to the model" aside={<a href={linkTo("activity")}>Whole session</a>}>
          <Load from={timeline}>
            {({ steps }) => {
              const spoken = steps.filter(({ told }) => told.length > 0).slice(-4).reverse();
              return spoken.length > 0 ? <Steps steps={spoken} /> : (
                <Empty icon={MessageSquareText} title="Nothing yet">Start your agent in this project, and watch here.</Empty>
              );
            }}
          </Load>
        </Card>
        <Card title="Where the work stands" aside="STATUS.md">
          <Load from={note}>
            {({ text }) => text?.trim() ? <div class="clipped" tabIndex={0}><Markdown text={text} /></div> : (
              <Empty icon={ClipboardList} title="No status">Every session starts with <code>.wolf/STATUS.md</code>, once it says something.</Empty>
            )}
          </Load>
        </Card>
      </div>
    </>
  );
}
