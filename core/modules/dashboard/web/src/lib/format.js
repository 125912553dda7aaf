/** @import { Figures } from "../types" */

const whole = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const timeOfDay = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const SECONDS_IN = [["year", 31_536_000], ["month", 2_592_000], ["day", 86_400], ["hour", 3600], ["minute", 60]];

/**
 * What is not known is a dash, never 0.
 * @param {number | null | undefined} value
 */
export const number = (value) => (typeof value === "number" ? whole.format(value).replace("-", "−") : "–");

/** @param {number} value */
export const rounded = (value) => short.format(value).replace("-", "−");

/** @param {number | null | undefined} value */
export const compact = (value) => (Math.abs(value ?? 0) < 10_000 ? number(value) : rounded(value ?? 0));

/**
 * Only a net has a sign: plus is a saving, and minus a cost.
 * @param {number | null | undefined} net
 */
export const signed = (net, format = number) => ((net ?? 0) > 0 ? "+" : "") + format(net);

/** @param {number | null} percent */
export const share = (percent) => (percent === null ? "–" : signed(percent, () => `${percent.toFixed(2).replace("-", "−")}%`));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun, plural = `${noun}s`) => `${number(count)} ${count === 1 ? noun : plural}`;

/** @param {number | string} time */
export const clock = (time) => timeOfDay.format(new Date(time));

/** @param {number | string} time */
export function fromNow(time) {
  const seconds = (new Date(time).getTime() - Date.now()) / 1000;
  if (Number.isNaN(seconds)) return String(time);
  const unit = SECONDS_IN.find(([, length]) => Math.abs(seconds) >= length);
  return unit ? relative.format(Math.trunc(seconds / unit[1]), unit[0]) : "just now";
}

/** @param {Pick<Figures, "measured">} figures */
export function measuredTotal({ measured }) {
  const known = Object.values(measured).filter((tokens) => tokens !== null);
  return known.length > 0 ? known.reduce((sum, tokens) => sum + tokens) : null;
}

/** @param {Figures} figures */
export const cost = ({ cost_usd, unpriced_models }) =>
  cost_usd === null ? "–" : `$${cost_usd.toFixed(2)}${unpriced_models.length > 0 ? "+" : ""}`;

/**
 * Whether each word of the filter is in one of the texts.
 * @param {string | undefined} filter
 * @param {string[]} texts
 */
export function matches(filter, ...texts) {
  if (!filter) return true;
  const all = texts.join("\n").toLowerCase();
  return filter.toLowerCase().split(/\s+/).every((word) => all.includes(word));
}
