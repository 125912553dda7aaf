import { compact, cost, counted, measuredTotal, number, share, signed } from "../lib/format.js";
import { Stat } from "./basics.jsx";

/** @import { Balance, Figures, Report } from "../types" */

/** @param {{balance: Partial<Balance> | null}} props */
export function BalanceStats({ balance }) {
  const net = balance?.net ?? 0;
  return (
    <>
      <Stat label="Avoided" value={compact(balance?.avoided)} hint="Withheld or cut, and not asked for again" />
      <Stat label="Injected" value={compact(balance?.injected)} hint="What openwolf added, and the calls that it caused" />
      <Stat label="Net" value={signed(net, compact)} tone={net < 0 ? "bad" : net > 0 ? "good" : ""}
        hint={`${net < 0 ? "A cost" : net > 0 ? "A saving" : "Even"}, estimated: avoided less injected`} />
    </>
  );
}

/** @param {{figures: Figures}} props */
export function TokenStats({ figures }) {
  const priced = figures.cost_usd === null ? "" : `, ${cost(figures)}`;
  return (
    <div class="stats">
      <Stat label="Tokens used" value={compact(measuredTotal(figures))} hint={`Measured in ${counted(figures.measured_sessions, "session")}${priced}`} />
      <BalanceStats balance={figures.estimated} />
    </div>
  );
}

/** @param {Report["worth"]} worth */
function basisOf({ net_percent, retries, priced_sessions, unpriced_sessions }) {
  const unpriced = `${counted(unpriced_sessions, "session")} could not be priced`;
  if (net_percent === null) return `Not known: ${unpriced}`;
  const priced = `${net_percent < 0 ? "A cost" : "A saving"} in ${counted(priced_sessions, "session")}, with ${counted(retries ?? 0, "retry", "retries")}`;
  return unpriced_sessions > 0 ? `${priced}; ${unpriced}` : priced;
}

/** @param {{report: Report}} props */
export function WorthStats({ report: { worth, stopped, supplied } }) {
  const net = worth.net_percent ?? 0;
  const supplies = [
    counted(supplied.digests, "digest"), counted(supplied.project_notes, "project note"), counted(supplied.known_fixes, "fixed bug"),
    counted(supplied.recalls, "recalled passage"), counted(supplied.file_hints, "file hint"),
  ];
  return (
    <div class="stats three">
      <Stat label="Share of the bill" value={share(worth.net_percent)} tone={net < 0 ? "bad" : net > 0 ? "good" : ""} hint={basisOf(worth)} />
      <Stat label="Rules stopped" value={number(stopped.calls)} hint={`${counted(stopped.writes, "write")}, ${counted(stopped.commands, "command")}`} />
      <Stat label="Memory supplied" value={number(Object.values(supplied).reduce((sum, count) => sum + count))} hint={supplies.join(", ")} />
    </div>
  );
}
