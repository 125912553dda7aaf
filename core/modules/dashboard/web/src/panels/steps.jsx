import { Bot, CircleStop, Eye, Flag, MessageSquare, Pencil, Play, Search, Shrink, Terminal } from "lucide";

import { useData } from "../lib/data.js";
import { clock, number } from "../lib/format.js";
import { linkTo } from "../lib/place.js";
import { Badge, Icon } from "../parts/basics.jsx";
import { reasonFor } from "./reasons.js";

/** @import { Delivery, IconShape, Plugin, Step, Turn } from "../types" */

/** @type {Record<string, [string, IconShape] | undefined>} */
const ACTIONS = {
  session_start: ["Session started", Play],
  prompt: ["Prompt", MessageSquare],
  read: ["Read", Eye],
  write: ["Write", Pencil],
  shell: ["Shell command", Terminal],
  search: ["Search", Search],
  subagent_start: ["Subagent started", Bot],
  compaction: ["Context compacted", Shrink],
  turn_end: ["Turn ended", Flag],
  session_end: ["Session ended", CircleStop],
};

const CHANNELS = {
  note: ["Note", "info"],
  denial: ["Denial", "bad"],
  withheld: ["In place of the file", "info"],
  replacement: ["In place of the result", "info"],
};

// A hook and a transcript note one prompt within this time of each other.
const SAME_PROMPT_MS = 3000;

/** @param {{text: string}} props */
function WithCitations({ text }) {
  const link = (/** @type {string} */ id) => linkTo(id.startsWith("c") ? "cerebrum" : "bugs", { filter: id });
  return <>{text.split(/\b([cb]-[0-9a-f]{6})\b/).map((part, index) => (index % 2 ? <a href={link(part)}>{part}</a> : part))}</>;
}

/** @param {{delivery: Delivery, plugins: Plugin[]}} props */
function Told({ delivery, plugins }) {
  const { tokens, avoided = 0, undone } = delivery;
  const [channel, usualTone] = CHANNELS[delivery.channel];
  const tone = undone ? "warn" : avoided > 0 ? "good" : usualTone;
  return (
    <div class={`told ${tone}`}>
      <header>
        <Badge tone={tone}>{channel}</Badge>
        <strong>{delivery.module}</strong>
        <span class="why">{reasonFor(delivery, plugins)}</span>
        <span class="price">
          {tokens > 0 && <span>{number(tokens)} injected</span>}
          {avoided > 0 && <b class="good">{number(avoided)} avoided</b>}
          {undone && <b class="warn">Saving undone: the model asked again</b>}
        </span>
      </header>
      <pre tabIndex={delivery.text.length > 600 ? 0 : undefined}><WithCitations text={delivery.text.replace(/^\n/, "")} /></pre>
      {delivery.cut && <small>Only the first 16,000 bytes are kept.</small>}
    </div>
  );
}

/**
 * @param {Step} step
 * @param {Turn[]} turns
 */
function promptOf(step, turns) {
  const distance = (/** @type {Turn} */ turn) => Math.abs(Date.parse(turn.time) - step.time);
  const near = turns.filter((turn) => turn.role === "user" && distance(turn) < SAME_PROMPT_MS);
  return near.sort((left, right) => distance(left) - distance(right))[0]?.text;
}

/** @param {{step: Step, turns: Turn[], plugins: Plugin[]}} props */
function Row({ step, turns, plugins }) {
  const [title, icon] = ACTIONS[step.action] ?? [step.action, Flag];
  const prompt = step.action === "prompt" && promptOf(step, turns);
  const isWithheld = step.told.some(({ channel }) => channel === "withheld");
  const { instructions = 0, mcp = 0 } = step.standing ?? {};
  return (
    <li>
      <span class="mark"><Icon shape={icon} /></span>
      <div class="step">
        <header>
          <strong>{title}</strong>
          {step.files?.map(({ path, first_line, last_line }) => (
            <code>{path}{first_line !== undefined && `:${first_line}-${last_line || "end"}`}</code>
          ))}
          {step.source && step.source !== "startup" && <Badge>{step.source}</Badge>}
          {step.actor && <Badge title={step.actor}>subagent</Badge>}
          {step.denied && <Badge tone={isWithheld ? "info" : "bad"}>{isWithheld ? "withheld" : "denied"}</Badge>}
          {step.failed && <Badge tone="warn">failed</Badge>}
          <time title={new Date(step.time).toLocaleString()}>{clock(step.time)}</time>
        </header>
        {step.command && <pre class="command">{step.command}</pre>}
        {prompt && <blockquote>{prompt}</blockquote>}
        {instructions + mcp > 0 && (
          <small>The agent also loaded openwolf's instruction block ({number(instructions)} tok) and MCP tools ({number(mcp)} tok).</small>
        )}
        {step.told.map((delivery) => <Told delivery={delivery} plugins={plugins} />)}
      </div>
    </li>
  );
}

/** @param {{steps: Step[], turns?: Turn[]}} props */
export function Steps({ steps, turns = [] }) {
  const plugins = useData("plugins").data ?? [];
  return <ol class="steps">{steps.map((step) => <Row key={step.id} step={step} turns={turns} plugins={plugins} />)}</ol>;
}
