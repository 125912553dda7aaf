// Where a search hit leads that no other panel shows.
import { useData } from "../lib/data.js";
import { linkTo, useQuery } from "../lib/place.js";
import { Card, FOUND, Load, Paged, When } from "../parts/basics.jsx";
import { Markdown } from "../parts/markdown.jsx";

export function Note() {
  const { name, line = 0 } = useQuery();
  return (
    <Card title={<code>.wolf/{name}</code>}>
      <Load from={useData("document", { name })}>
        {({ text }) => <Markdown key={line} text={text ?? "There is no such note."} line={Number(line)} />}
      </Load>
    </Card>
  );
}

export function Conversation() {
  const { session, line } = useQuery();
  const hasSteps = useData("sessions").data?.sessions.some((each) => each.session === session);
  return (
    <Load from={useData("conversation", { id: session })}>
      {({ title, entries }) => {
        const found = entries.findLastIndex((turn) => turn.line <= Number(line));
        return (
          <Card title={title || session} aside={hasSteps && <a href={linkTo("activity", { session })}>Its steps</a>}>
            <Paged items={entries} upTo={found}>
              {(shown) => (
                <ul class="rows turns">
                  {shown.map(({ role, time, text, actions }, index) => (
                    <li {...(index === found && FOUND)}>
                      <p class="meta"><strong>{role}</strong><When time={time} /></p>
                      <p>{text}</p>
                      {actions.length > 0 && <pre class="command">{actions.join("\n")}</pre>}
                    </li>
                  ))}
                </ul>
              )}
            </Paged>
          </Card>
        );
      }}
    </Load>
  );
}
