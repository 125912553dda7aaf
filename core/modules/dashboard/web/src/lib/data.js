import { useEffect, useState } from "preact/hooks";

import { Cell } from "./cell.js";
import { request, stale, urlOf } from "./server.js";

/** @import { Loaded, Query, Routes } from "../types" */

export const toast = new Cell(/** @type {{text: string, failed: boolean} | null} */ (null));

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * The route's data, kept up to date. A null query asks for nothing.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {Query | null} query
 * @param {{keep?: boolean}} options `keep` shows the last query's data until this one's is here.
 * @returns {Loaded<Routes[Route]>}
 */
export function useData(route, query = {}, { keep = false } = {}) {
  const url = query && urlOf(route, query);
  const [loaded, setLoaded] = useState(/** @type {Loaded<Routes[Route]> & {url?: string}} */ ({}));

  useEffect(() => {
    if (!url) return undefined;
    let [wanted, busy, again, last] = [true, false, false, ""];
    // One request at a time, so that a slow answer can neither pile up nor overtake.
    const load = async () => {
      again = busy;
      if (busy) return;
      busy = true;
      try {
        const body = await (await request(url)).text();
        if (wanted && body !== last) setLoaded({ url, data: JSON.parse(body) });
        last = body;
      } catch (error) {
        // Without a server the banner says so, and what was loaded is still of use.
        const unreachable = error instanceof TypeError && last !== "";
        if (wanted && !unreachable) setLoaded({ url, error: messageOf(error) });
        last = unreachable ? last : "";
      }
      busy = false;
      if (wanted && again) load();
    };
    load();
    const unlisten = stale.listen((routes) => {
      if (!routes || routes.includes(route)) load();
    });
    return () => {
      wanted = false;
      unlisten();
    };
  }, [route, url]);

  return loaded.url === url || (keep && url) ? loaded : {};
}

/** @type {Map<string, Promise<void>>} */
const pending = new Map();

/**
 * @param {string} url
 * @param {string} body
 */
async function send(url, body) {
  const response = await request(url, { method: "POST", body });
  toast.set({ text: (await response.json()).text, failed: false });
  stale.set(null);
}

/**
 * Changes something, and shows what the command said. Throws if it failed. A change that is on its way is not sent again.
 * @param {string} route
 * @param {object} body
 */
export function post(route, body = {}) {
  const [url, json] = [urlOf(route), JSON.stringify(body)];
  const sent = pending.get(url + json) ?? send(url, json).finally(() => pending.delete(url + json));
  pending.set(url + json, sent);
  return sent;
}

/**
 * As `post`, but shows a failure too.
 * @param {string} route
 * @param {string} subject
 */
export function act(route, subject = "", body = {}) {
  return post(subject ? `${route}/${encodeURIComponent(subject)}` : route, body).catch((error) =>
    toast.set({ text: messageOf(error), failed: true }),
  );
}
