import { CircleAlert, Info, TriangleAlert } from "lucide";
import { h } from "preact";
import { useState } from "preact/hooks";

import { fromNow, number } from "../lib/format.js";
import { refine, reveal, useQuery } from "../lib/place.js";

/** @import { Children, IconShape, Job, Loaded } from "../types" */

/** The properties of the element that a link led to. */
export const FOUND = { "data-found": true, ref: reveal };

/** @param {{shape: IconShape}} props */
export function Icon({ shape }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      {shape.map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}

/** @param {{title?: Children, aside?: Children, children?: Children}} props */
export function Card({ title, aside, children }) {
  return (
    <section class="card">
      {title && (
        <header>
          <h2>{title}</h2>
          {aside && <div class="aside">{aside}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

/** @param {{label: string, value: string, hint?: string, tone?: string}} props */
export function Stat({ label, value, hint, tone = "" }) {
  return (
    <div class={`stat ${tone}`}>
      <span>{label}</span>
      <strong>{value}</strong>
      {hint && <small>{hint}</small>}
    </div>
  );
}

/** @param {{tone?: string, title?: string, children: Children}} props */
export const Badge = ({ tone = "", title, children }) => <span class={`badge ${tone}`} title={title}>{children}</span>;

/** @param {{time: number | string}} props */
export const When = ({ time }) => <time title={new Date(time).toLocaleString()}>{fromNow(time)}</time>;

/** @param {{icon: IconShape, title: string, children?: Children}} props */
export function Empty({ icon, title, children }) {
  return (
    <div class="empty">
      <Icon shape={icon} />
      <h3>{title}</h3>
      <p>{children}</p>
    </div>
  );
}

/**
 * A message of the program, in which backticks mark a command.
 * @param {{text: string}} props
 */
export const Said = ({ text }) => <>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</>;

/** @param {{tone?: "info" | "warn" | "bad", text: string, children?: Children}} props */
export function Notice({ tone = "warn", text, children }) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon shape={{ info: Info, warn: TriangleAlert, bad: CircleAlert }[tone]} />
      <p><Said text={text} /></p>
      {children}
    </div>
  );
}

/**
 * @template Data
 * @param {{from: Loaded<Data>, children: (data: Data) => Children}} props
 */
export function Load({ from, children }) {
  if (from.error !== undefined) return <Notice tone="bad" text={from.error} />;
  if (from.data === undefined) return <div class="loading" aria-busy="true" aria-label="Loading" role="status" />;
  return <>{children(from.data)}</>;
}

/**
 * Shows a long list a part at a time.
 * @template Item
 * @param {{items: Item[], size?: number, upTo?: number, children: (shown: Item[]) => Children}} props `upTo` is the index of one that must show.
 */
export function Paged({ items, size = 50, upTo = -1, children }) {
  const [asked, setCount] = useState(size);
  const count = Math.max(asked, upTo + 1);
  return (
    <>
      {children(items.slice(0, count))}
      {items.length > count && (
        <button class="more" onClick={() => setCount(count + 2 * size)}>
          Show more ({number(items.length - count)} left)
        </button>
      )}
    </>
  );
}

/**
 * Columns from `numbersFrom` on are aligned as numbers.
 * @param {{head: string[], rows: Children[][], numbersFrom?: number, found?: number}} props `found` is the row that a link led to.
 */
export function Table({ head, rows, numbersFrom = head.length, found }) {
  const classOf = (/** @type {number} */ column) => (column >= numbersFrom ? "number" : undefined);
  return (
    <div class="scroller">
      <table>
        <thead>
          <tr>{head.map((name, column) => <th scope="col" class={classOf(column)}>{name}</th>)}</tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr {...(row === found && FOUND)}>{cells.map((cell, column) => <td class={classOf(column)}>{cell}</td>)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/**
 * Sets the address's `filter`.
 * @param {{label: string}} props
 */
export function Filter({ label }) {
  const { filter = "" } = useQuery();
  return (
    <input class="filter" type="search" aria-label={label} placeholder={label} value={filter}
      onInput={(event) => refine({ filter: event.currentTarget.value })} />
  );
}

/**
 * Sets one parameter of the address.
 * @param {{name: string, label: string, value: string, options: Record<string, string>}} props
 */
export function Choice({ name, label, value, options }) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {Object.entries(options).map(([option, text]) => (
        <button aria-pressed={option === value} onClick={() => refine({ [name]: option })}>{text}</button>
      ))}
    </div>
  );
}

/** @param {{job: Job | undefined}} props */
export function JobResult({ job }) {
  if (!job || job.running || !job.output) return null;
  const [first, ...rest] = job.output.split("\n");
  return (
    <Notice tone={job.failed ? "bad" : "info"} text={first}>
      {rest.length > 0 && <pre tabIndex={0}>{rest.join("\n")}</pre>}
    </Notice>
  );
}
