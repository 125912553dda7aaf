// Written by `openwolf context --limit`, which replaces any change; `--limit off` removes it.
// OpenCode compacts when a context reaches the model's `limit.input`, less a reserve.
const LIMIT = 0;

/** @typedef {{context: number, output: number, input?: number}} Limits */

// A project's copy of this file runs after the user's, and starts from the model's own limits too.
const OWN_LIMITS = Symbol.for("openwolf.limits");

export const OpenWolfLimit = async () => {
  /** @type {number | undefined} */
  let reserved;
  return {
    /** @param {{compaction?: {reserved?: number}}} config */
    async config(config) {
      reserved = config.compaction?.reserved;
    },

    /** @param {{model: {limit: Limits & {[OWN_LIMITS]?: Limits}}}} request */
    async "chat.params"({ model: { limit } }) {
      if (!limit[OWN_LIMITS]) Object.defineProperty(limit, OWN_LIMITS, { value: { ...limit } });
      const own = limit[OWN_LIMITS] ?? limit;
      const output = Math.min(own.output, 32_000) || 32_000;
      const reserve = reserved ?? Math.min(output, 20_000);
      const usual = own.input ? own.input - reserve : own.context - output;
      // A model without a known window is never compacted otherwise.
      limit.context = own.context || LIMIT + reserve + output;
      limit.input = own.context && usual <= LIMIT ? own.input : LIMIT + reserve;
    },
  };
};
