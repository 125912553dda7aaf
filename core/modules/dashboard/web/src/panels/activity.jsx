import { ListTree } from "lucide";

import { useData } from "../lib/data.js";
import { counted } from "../lib/format.js";
import { linkTo, refine, useQuery } from "../lib/place.js";
import { Card, Choice, Empty, Load, Paged, When } from "../parts/basics.jsx";
import { BalanceStats } from "../parts/token_stats.jsx";
import { Steps } from "./steps.jsx";

/** @import { Routes } from "../types" */

const MOST_STEPS = 5000;

/** @param {{timeline: Routes["timeline"], title: string | undefined}} props */
function Timeline({ timeline, title }) {
  const { agent, session, steps, total, net } = timeline;
  const { only = "" } = useQuery();
  const turns = useData("conversation", title === undefined ? null : { id: session }).data?.entries;
  const shown = steps.filter(({ told }) => !only || told.length > 0).reverse();
  return (
    <Card title={title || `Session ${session?.slice(0, 8)}`}
      aside={<Choice name="only" label="Steps" value={only} options={{ "": "All steps", told: "With a message" }} />}>
      <p class="muted">{agent}, {counted(total, "step")}, newest first</p>
      {typeof net === "number" && <div class="stats three"><BalanceStats balance={timeline} /></div>}
      {shown.length > 0 ? <Steps steps={shown} turns={turns} /> : <p class="muted">openwolf said nothing in these steps.</p>}
      {total > steps.length && steps.length < MOST_STEPS && (
        <button class="more" onClick={() => refine({ limit: steps.length + 400 })}>
          Show earlier steps ({total - steps.length} left)
        </button>
      )}
    </Card>
  );
}

/** @param {{titles: Map<string, string>}} props */
function Session({ titles }) {
  const { agent, session, limit } = useQuery();
  const timeline = useData("timeline", { agent, session, limit }, { keep: true });
  return <div><Load from={timeline}>{(data) => <Timeline timeline={data} title={titles.get(data.session ?? "")} />}</Load></div>;
}

export function Activity() {
  const query = useQuery();
  const sessions = useData("sessions");
  const conversations = useData("conversations", { limit: 500 }).data?.sessions ?? [];
  const titles = new Map(conversations.map(({ session, title }) => [session, title]));

  if (sessions.data?.sessions.length === 0) {
    return (
      <Card>
        <Empty icon={ListTree} title="No session yet">
          Start your agent in this project. If nothing shows, see whether it is wired under <a href={linkTo("plugins")}>Plugins</a>.
        </Empty>
      </Card>
    );
  }
  return (
    <div class="columns narrow-left">
      <div class="picker" role="group" aria-label="Sessions">
        <a href={linkTo("activity", { only: query.only })} aria-current={!query.session || undefined}>
          <strong>Follow the newest</strong><small>Changes as agents work</small>
        </a>
        <Load from={sessions}>
          {(data) => (
            <Paged items={data.sessions} size={30}>
              {(shown) => shown.map(({ agent, session, last }) => (
                <a key={`${agent} ${session}`} href={linkTo("activity", { agent, session, only: query.only })}
                  aria-current={query.session === session || undefined}>
                  <strong>{titles.get(session) || session}</strong><small>{agent}, <When time={last} /></small>
                </a>
              ))}
            </Paged>
          )}
        </Load>
      </div>
      <Session key={`${query.agent} ${query.session}`} titles={titles} />
    </div>
  );
}
