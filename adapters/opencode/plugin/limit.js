// Written by `openwolf context --limit`, which replaces any change; `--limit off` removes it.
// OpenCode compacts when a context reaches the model's `limit.input`, less a reserve.
import { settingsOf } from "./settings.js";

const LIMIT = 0;

/** @typedef {{context: number, output: number, input?: number}} Limits */

// A project's copy of this file runs after the user's, and starts from the model's own limits too.
const OWN_LIMITS = Symbol.for("openwolf.limits");

/** @param {Limits & {[OWN_LIMITS]?: Limits}} limit */
function ownLimits(limit) {
  if (!limit[OWN_LIMITS]) Object.defineProperty(limit, OWN_LIMITS, { value: { ...limit } });
  return limit[OWN_LIMITS] ?? limit;
}

// OpenCode 1.
async function server() {
  /** @type {number | undefined} */
  let reserved;
  return {
    /** @param {{compaction?: {reserved?: number}}} config */
    async config(config) {
      reserved = config.compaction?.reserved;
    },

    /** @param {{model: {limit: Limits}}} request */
    async "chat.params"({ model: { limit } }) {
      const own = ownLimits(limit);
      const output = Math.min(own.output, 32_000) || 32_000;
      const reserve = reserved ?? Math.min(output, 20_000);
      const usual = own.input ? own.input - reserve : own.context - output;
      // A model without a known window is never compacted otherwise.
      limit.context = own.context || LIMIT + reserve + output;
      limit.input = own.context && usual <= LIMIT ? own.input : LIMIT + reserve;
    },
  };
}

/**
 * The window that OpenCode 2 compacts at LIMIT. Its reserve is the user's tokens or percentage, and
 * else 15%, or 16,000 tokens if that is more.
 * @param {number | string | undefined} buffer
 */
function windowFor(buffer) {
  const share = typeof buffer === "string" ? Number.parseFloat(buffer) / 100 : NaN;
  if (share < 1) return Math.round(LIMIT / (1 - share));
  return typeof buffer === "number" ? LIMIT + buffer : Math.max(Math.round(LIMIT / 0.85), LIMIT + 16_000);
}

/** @typedef {{id: string, providerID: string, limit: Limits}} Model */
/** @typedef {{list(): Model[], update(provider: string, id: string, edit: (model: Model) => void): void}} Models */

/** @param {{location: {directory: string}, model: {transform(edit: (models: Models) => void): Promise<unknown>}}} context */
async function setup({ location, model }) {
  await model.transform((models) => {
    const buffers = settingsOf(location.directory).map(({ compaction }) => compaction?.buffer ?? compaction?.reserved);
    const wanted = windowFor(buffers.findLast((buffer) => buffer !== undefined));
    for (const { providerID, id } of models.list()) {
      models.update(providerID, id, ({ limit }) => {
        const own = ownLimits(limit);
        limit.input = Math.min(own.input || wanted, own.context || wanted, wanted);
      });
    }
  });
}

export default { id: `openwolf-limit:${import.meta.dirname}`, server, setup };
