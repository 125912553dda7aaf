import { BookOpen } from "lucide";

import { useData } from "../lib/data.js";
import { linkTo, useQuery } from "../lib/place.js";
import { Card, Empty, Load, Notice, Paged } from "../parts/basics.jsx";
import { Markdown } from "../parts/markdown.jsx";

/** @import { NativeMemory } from "../types" */

/**
 * @param {NativeMemory} memory
 * @param {string} name
 */
function remarkOn(memory, name) {
  if (name === memory.index) return `The index: ${memory.index_lines} of ${memory.line_limit} lines`;
  const remarks = [memory.unindexed.includes(name) && "Not in the index", memory.stale.includes(name) && "Untouched for 90 days"];
  return remarks.filter(Boolean).join("; ");
}

/**
 * Front matter would read as a rule and a heading.
 * @param {string} text
 */
const fenced = (text) => text.replace(/^---\n([^]*?)\n---\n/, "~~~~\n$1\n~~~~\n");

/** @param {{memory: NativeMemory}} props */
function Folder({ memory }) {
  const { agent, files, index } = memory;
  const query = useQuery();
  const ordered = files.toSorted((left, right) => Number(right === index) - Number(left === index));
  const open = ordered.find((name) => name === query.name) ?? ordered[0];
  const file = useData("native-memory/file", { agent, name: open });
  return (
    <>
      {memory.over_limit && <Notice text={`The index is longer than ${agent} loads, so its end is never read. Shorten it.`} />}
      {memory.dead_links.length > 0 && <Notice text={`The index links to files that are gone: ${memory.dead_links.join(", ")}`} />}
      <div class="columns narrow-left">
        <div class="picker" role="group" aria-label={`Files of ${agent}`}>
          <Paged items={ordered}>
            {(shown) => shown.map((name) => (
              <a href={linkTo("native", { name })} aria-current={name === open || undefined}>
                <strong>{name}</strong><small>{remarkOn(memory, name)}</small>
              </a>
            ))}
          </Paged>
        </div>
        <div>
          <Card title={open} aside={<span title={memory.folder}>{agent}</span>}>
            <Load from={file}>{({ text }) => <Markdown key={open} text={fenced(text)} line={open === query.name ? Number(query.line ?? 0) : 0} />}</Load>
          </Card>
        </div>
      </div>
    </>
  );
}

export function Native() {
  return (
    <Load from={useData("native-memory")}>
      {({ memories }) => {
        const filled = memories.filter(({ files }) => files.length > 0);
        return filled.length > 0 ? filled.map((memory) => <Folder key={memory.agent} memory={memory} />) : (
          <Card>
            <Empty icon={BookOpen} title="No agent keeps an Auto Memory for this project">
              Once one does, its files are shown here and found by search.
            </Empty>
          </Card>
        );
      }}
    </Load>
  );
}
