import { compact, cost, counted, measuredTotal, signed } from "../lib/format.js";
import { Stat } from "./basics.jsx";

/** @import { Balance, Figures } from "../types" */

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
