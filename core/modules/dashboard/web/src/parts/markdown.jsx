// Markdown becomes elements by way of the parser's tokens. No string is ever read as HTML.
import MarkdownIt from "markdown-it";
import { cloneElement, h, isValidElement } from "preact";
import { useMemo, useState } from "preact/hooks";

import { counted } from "../lib/format.js";
import { reveal } from "../lib/place.js";

/** @import { Token } from "markdown-it" */
/** @import { Children } from "../types" */

// With `html`, tags are tokens of their own, which lets comments be left out.
const parser = new MarkdownIt({ html: true });
const LINES_AT_ONCE = 400;
// A note that changes while it is read must not scroll again.
const revealed = new WeakSet();

/** @param {string} html */
function withoutComments(html) {
  const [start, ...comments] = html.split("<!--");
  return start + comments.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : `<!--${part}`)).join("");
}

/**
 * @param {Token} token
 * @returns {Children}
 */
function leafOf(token) {
  switch (token.type) {
    case "inline":
      return elementsOf(token.children ?? []);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <pre>{token.content}</pre>;
    case "html_inline":
      return withoutComments(token.content);
    case "html_block":
      return withoutComments(token.content).trim() && <p>{withoutComments(token.content)}</p>;
    case "image": // Fetching it would tell its host that the note was read.
      return `[image: ${token.content}]`;
    case "softbreak":
      return " ";
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    default:
      return token.content;
  }
}

/**
 * @param {Token} opening
 * @param {Children[]} children
 * @returns {Children}
 */
function branchOf(opening, children) {
  const { tag } = opening;
  if (opening.hidden) return children;
  if (tag === "a") {
    const href = String(opening.attrGet("href"));
    return /^https?:\/\//i.test(href)
      ? <a href={href} title={href} target="_blank" rel="noreferrer">{children}</a>
      : <span title={href}>{children}</span>;
  }
  if (tag === "table") return <div class="scroller"><table>{children}</table></div>;
  if (tag === "ol") return <ol start={Number(opening.attrGet("start") ?? 1)}>{children}</ol>;
  // The page's own headings come first.
  return h(/^h\d$/.test(tag) ? `h${Math.min(6, Number(tag[1]) + 2)}` : tag, null, children);
}

/**
 * @param {Token[]} tokens
 * @param {number} line The innermost block that holds it is marked, and brought into view.
 */
function elementsOf(tokens, line = 0) {
  const found = tokens.findLast(({ map, type, hidden }) => map && map[0] < line && type !== "inline" && !hidden);
  const marked = (/** @type {Token} */ token, /** @type {Children} */ element) => {
    if (token !== found || !token.map || !isValidElement(element)) return element;
    const [first, end] = token.map;
    const ref = (/** @type {HTMLElement | null} */ node) => {
      if (node && !revealed.has(node)) reveal(node, (line - 1 - first) / (end - first));
      if (node) revealed.add(node);
    };
    return cloneElement(element, { "data-found": true, ref });
  };
  /** @type {{opening?: Token, children: Children[]}[]} */
  const open = [{ children: [] }];
  for (const token of tokens) {
    if (token.nesting === 1) {
      open.push({ opening: token, children: [] });
      continue;
    }
    const closed = token.nesting === -1 ? open.pop() : undefined;
    const element = closed?.opening ? branchOf(closed.opening, closed.children) : leafOf(token);
    open[open.length - 1].children.push(marked(closed?.opening ?? token, element));
  }
  return open[0].children;
}

/** @param {{text: string, line?: number}} props */
export function Markdown({ text, line = 0 }) {
  const [count, setCount] = useState(line + LINES_AT_ONCE);
  const lines = useMemo(() => text.split("\n"), [text]);
  const elements = useMemo(() => elementsOf(parser.parse(lines.slice(0, count).join("\n"), {}), line), [lines, count, line]);
  return (
    <div class="prose">
      {elements}
      {lines.length > count && (
        <button class="more" onClick={() => setCount(count + 2 * LINES_AT_ONCE)}>
          Show more ({counted(lines.length - count, "line")} left)
        </button>
      )}
    </div>
  );
}
