import { useState } from "preact/hooks";

import { act, useData } from "../lib/data.js";
import { Badge, Card, Load, When } from "../parts/basics.jsx";
import { Markdown } from "../parts/markdown.jsx";

/** @import { Children, Learned } from "../types" */

const TOPICS = { achievements: "Achievements", improvements: "Improvements", next_tasks: "Next tasks", risks: "Risks" };

/** @param {{item: Learned, children: Children}} props */
function Sentence({ item, children }) {
  return (
    <li class="offer">
      <div>
        <p>{item.text}</p>
        {item.checks.map((check) => <p class="check" key={check}>Would enforce <code>{check}</code></p>)}
        <p class="meta">From {item.source}</p>
      </div>
      <div class="actions">{children}</div>
    </li>
  );
}

function ProposedRules() {
  return (
    <Card title="Proposed rules" aside="in force only once you accept them">
      <Load from={useData("proposed-rules")}>
        {({ proposed }) => proposed.length > 0 ? (
          <ul class="rows">
            {proposed.map((rule) => (
              <Sentence key={rule.id} item={rule}>
                <button onClick={() => act("proposed-rules/reject", rule.id)}>Reject</button>
                <button class="primary" onClick={() => act("proposed-rules/accept", rule.id)}>Accept</button>
              </Sentence>
            ))}
          </ul>
        ) : <p class="muted">None waits. <code>openwolf learn</code> finds your corrections in past conversations.</p>}
      </Load>
    </Card>
  );
}

function Preferences() {
  return (
    <Card title="Learned preferences" aside="for all your projects">
      <Load from={useData("preferences")}>
        {({ preferences }) => preferences.length > 0 ? (
          <ul class="rows">
            {preferences.map((item) => (
              <Sentence key={item.id} item={item}>
                <button onClick={() => confirm("Delete this preference for good?") && act("preferences/delete", item.id)}>Delete</button>
              </Sentence>
            ))}
          </ul>
        ) : <p class="muted">Nothing has been learned about you.</p>}
      </Load>
    </Card>
  );
}

function Skills() {
  return (
    <Card title="Skills" aside="for all your projects">
      <Load from={useData("skills")}>
        {({ skills }) => skills.length > 0 ? (
          <ul class="rows">
            {skills.map(({ name, description, body, source, archived }) => (
              <li key={name} class="offer">
                <details>
                  <summary><strong>{name}</strong> {archived && <Badge>archived</Badge>} <span class="muted">{description}</span></summary>
                  <Markdown text={body} />
                  <p class="meta">From {source}</p>
                </details>
                <div class="actions">
                  <button onClick={() => act(archived ? "skills/restore" : "skills/archive", name)}>{archived ? "Restore" : "Archive"}</button>
                </div>
              </li>
            ))}
          </ul>
        ) : <p class="muted">None yet. A learning pass or the agent's <code>skill_save</code> tool writes one for a task that recurs.</p>}
      </Load>
    </Card>
  );
}

/** @param {{name: string, time: number}} props */
function Proposal({ name, time }) {
  const [isOpen, setIsOpen] = useState(false);
  const file = useData("document", isOpen ? { name } : null);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary><strong>{name.slice(name.indexOf("/") + 1)}</strong> <span class="muted"><When time={time} /></span></summary>
      {isOpen && <Load from={file}>{({ text }) => <Markdown text={text ?? ""} />}</Load>}
    </details>
  );
}

/**
 * A model wrote the file, so it may have any shape.
 * @param {{suggestions: Record<string, unknown>}} props
 */
function Advice({ suggestions }) {
  const topics = Object.entries(TOPICS).filter(([key]) => suggestions[key]);
  if (topics.length === 0) return <pre>{JSON.stringify(suggestions, null, 2)}</pre>;
  return (
    <div class="columns prose">
      {topics.map(([key, title]) => (
        <div>
          <h3>{title}</h3>
          <ul>{[suggestions[key]].flat().map((item) => <li>{typeof item === "string" ? item : JSON.stringify(item)}</li>)}</ul>
        </div>
      ))}
    </div>
  );
}

export function Suggestions() {
  return (
    <>
      <ProposedRules />
      <Card title="From scheduled tasks" aside="written by a model; never applied">
        <Load from={useData("proposals")}>
          {({ suggestions, proposals }) => suggestions || proposals.length > 0 ? (
            <>
              {suggestions && <Advice suggestions={suggestions} />}
              <ul class="rows">{proposals.map((proposal) => <li key={proposal.name}><Proposal {...proposal} /></li>)}</ul>
            </>
          ) : <p class="muted">None. An AI task runs only in a project that your <code>daemon.ai_projects</code> names.</p>}
        </Load>
      </Card>
      <Skills />
      <Preferences />
    </>
  );
}
