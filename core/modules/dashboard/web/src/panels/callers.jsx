import { useData } from "../lib/data.js";
import { counted } from "../lib/format.js";
import { Load, Paged, Table } from "../parts/basics.jsx";
import { linkToPath } from "./treemap.jsx";

const MOST_CALLERS = 500;

/** @param {{symbol?: string, container?: string}} place */
export const fullName = ({ symbol, container }) => [container, symbol].filter(Boolean).join(".");

/** @param {{target: string, name: string}} props `target` is PATH:LINE. */
export function Callers({ target, name }) {
  const found = useData("callers", { target, limit: MOST_CALLERS });
  return (
    <section id="callers">
      <h3>Callers of <code>{name}</code></h3>
      <Load from={found}>
        {({ hits, total, other_uses: otherUses, not_searched: kinds }) => (
          <>
            {hits.length === 0 ? (
              <p class="muted">No call was found.{kinds.length > 0 && ` Not searched: ${kinds.map(({ kind }) => kind).join(", ")}.`}</p>
            ) : (
              <Paged items={hits} size={15}>
                {(shown) => (
                  <Table head={["Place", "In", "Certainty"]} rows={shown.map((hit) => [
                    <a href={linkToPath(hit.path, false)}>{hit.path}:{hit.line}</a>,
                    hit.symbol && <code>{fullName(hit)}</code>,
                    hit.sure ? "sure" : "possible",
                  ])} />
                )}
              </Paged>
            )}
            {total > hits.length && <p class="muted">And {counted(total - hits.length, "more call")}; <code>openwolf callers</code> lists all.</p>}
            {otherUses > 0 && <p class="muted">It is also named without a call in {counted(otherUses, "place")}.</p>}
          </>
        )}
      </Load>
    </section>
  );
}
