import { Search as SearchIcon } from "lucide";

import { useData } from "../lib/data.js";
import { number } from "../lib/format.js";
import { linkTo, useQuery } from "../lib/place.js";
import { Badge, Card, Empty, Load, Said } from "../parts/basics.jsx";
import { linkToPath } from "./treemap.jsx";

/** @import { CodeHit, NoteHit, Rule } from "../types" */

const LIMIT = 25;

/**
 * @param {NoteHit} hit
 * @param {Rule[]} rules
 */
function linkOf({ id, file, line, session }, rules) {
  if (session) return linkTo("conversation", { session, line });
  if (file.startsWith("native/")) return linkTo("native", { name: file.slice("native/".length), line });
  if (file === "cerebrum.md" && rules.some((rule) => rule.id === id)) return linkTo("cerebrum", { filter: id });
  if (file.endsWith(".md")) return linkTo("note", { name: file, line });
  return linkTo("bugs", { filter: id });
}

/**
 * A conversation that names a file four times is one hit.
 * @param {NoteHit[]} hits
 */
const distinct = (hits) => hits.filter((hit) => hit === hits.find(({ id, file }) => id === hit.id && file === hit.file));

/** @param {{hit: NoteHit, rules: Rule[]}} props */
function NoteRow({ hit, rules }) {
  const place = hit.session ? `A conversation (${hit.role})` : `${hit.file}:${hit.line}`;
  return (
    <li>
      {hit.text.length > 300 || hit.text.includes("\n") ? <details><summary>{hit.snippet}</summary><pre>{hit.text}</pre></details>
        : <p><Said text={hit.text.replace(/^- /, "")} /></p>}
      {hit.doubtful && <p><Badge tone="warn">doubtful</Badge> <Said text={hit.doubtful} /></p>}
      {hit.outdated && <p><Badge tone="warn">outdated</Badge> {hit.outdated}</p>}
      <p class="meta"><a href={linkOf(hit, rules)}>{place}</a><span>{hit.id}</span></p>
    </li>
  );
}

/** @param {{hit: CodeHit}} props */
function CodeRow({ hit }) {
  return (
    <li>
      <p><a href={linkToPath(hit.path, false, hit.startLine)}><code>{hit.symbol ?? hit.path}</code></a> <Badge>{hit.kind ?? "file"}</Badge></p>
      <p class="meta">{hit.symbol && <span>{hit.path}:{hit.startLine}–{hit.endLine}</span>}<span>{number(hit.tokens)} tok</span></p>
    </li>
  );
}

export function Search() {
  const { query } = useQuery();
  const asked = query ? { query, limit: LIMIT } : null;
  const notes = useData("recall", asked);
  const code = useData("find", asked);
  const rules = useData("rules").data ?? [];
  if (!query) return <Card><Empty icon={SearchIcon} title="Type in the box above">Press <kbd>/</kbd> to get there from any panel.</Empty></Card>;
  return (
    <div class="columns">
      <div>
        <Card title="Notes and conversations" aside={<code>recall</code>}>
          <Load from={notes}>
            {({ local }) => local.length > 0 ? <ul class="rows">{distinct(local).map((hit) => <NoteRow hit={hit} rules={rules} />)}</ul>
              : <p class="muted">No note holds any of these words.</p>}
          </Load>
        </Card>
      </div>
      <div>
        <Card title="Files and symbols" aside={<code>find</code>}>
          <Load from={code}>
            {({ hits }) => hits.length > 0 ? <ul class="rows">{hits.map((hit) => <CodeRow hit={hit} />)}</ul>
              : <p class="muted">No name, path or description holds this.</p>}
          </Load>
        </Card>
      </div>
    </div>
  );
}
