// All that says what is shown is in the address: #PANEL?project=ROOT&...
import { Cell, useCell } from "./cell.js";

/** @import { Query } from "../types" */

function read() {
  const [panel, ...rest] = location.hash.slice(1).split("?");
  /** @type {Record<string, string | undefined>} */
  const query = Object.fromEntries(new URLSearchParams(rest.join("?")));
  return { panel: panel.toLowerCase() || "overview", query };
}

export const place = new Cell(read());
addEventListener("hashchange", () => {
  scrollTo(0, 0);
  place.set(read());
});

/**
 * Brings into view what a link led to. As a `ref`, it does so once.
 * @param {Element | null} element
 * @param {number} part How far down the element the place lies, from 0 to 1.
 */
export function reveal(element, part = 0) {
  const box = element?.getBoundingClientRect();
  if (box && (box.top < 0 || box.bottom > 0.7 * innerHeight)) scrollBy(0, box.top + part * box.height - innerHeight / 4);
}

export const useQuery = () => useCell(place).query;

/**
 * With the present project, unless `query` names another.
 * @param {Query} query
 */
export function searchOf(query) {
  const pairs = Object.entries({ project: place.value.query.project, ...query });
  const given = pairs.filter(([, value]) => value !== undefined && value !== "");
  const search = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return search && `?${search}`;
}

/**
 * @param {string} panel
 * @param {Query} query
 */
export const linkTo = (panel, query = {}) => `#${panel}${searchOf(query)}`;

/**
 * Changes parameters of this panel, with no step in the history.
 * @param {Query} changes
 */
export function refine(changes) {
  history.replaceState(null, "", linkTo(place.value.panel, { ...place.value.query, ...changes }));
  place.set(read());
}
