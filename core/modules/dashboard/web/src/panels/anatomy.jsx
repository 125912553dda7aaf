import { File, Folder, Network } from "lucide";

import { act, useData } from "../lib/data.js";
import { compact, counted, number } from "../lib/format.js";
import { linkTo, reveal, useQuery } from "../lib/place.js";
import { Card, Empty, Icon, JobResult, Load, Paged, Table } from "../parts/basics.jsx";
import { Callers, fullName } from "./callers.jsx";
import { linkToPath, percent, Treemap } from "./treemap.jsx";

/** @import { TreeNode } from "../types" */

const MOST_SYMBOLS = 2000;

/** @param {{folder: string}} props */
function Crumbs({ folder }) {
  const names = folder.split("/").filter(Boolean);
  return (
    <span class="crumbs">
      <a href={linkTo("anatomy")}>Project</a>
      {names.map((name, index) => <a href={linkToPath(names.slice(0, index + 1).join("/"), true)}>{name}</a>)}
    </span>
  );
}

/** @param {{path: string, node: TreeNode | undefined}} props */
function Symbols({ path, node }) {
  const found = useData("find", { file: path, limit: MOST_SYMBOLS });
  const { line } = useQuery();
  const row = found.data?.hits.findIndex(({ startLine }) => startLine === Number(line));
  const chosen = found.data?.hits[row ?? -1];
  return (
    <Card title={<code id="file" ref={row === -1 || found.error ? reveal : undefined}>{path}</code>} aside={node && `${counted(node.tokens, "token")}, importance ${percent(node.importance)}`}>
      {node?.description && <p class="muted">{node.description}</p>}
      <Load from={found}>
        {({ hits }) => hits.some(({ symbol }) => symbol) ? (
          <Paged items={hits} size={25} upTo={row}>
            {(shown) => (
              <Table head={["Symbol", "Kind", "Lines", "Tokens"]} numbersFrom={2} found={row} rows={shown.map((hit) => [
                <a href={linkToPath(path, false, hit.startLine)}><code>{fullName(hit)}</code></a>, hit.kind, `${hit.startLine}–${hit.endLine}`, number(hit.tokens),
              ])} />
            )}
          </Paged>
        ) : <p class="muted">This file has no symbols.</p>}
      </Load>
      {chosen && chosen.kind !== "section" && <Callers key={line} target={`${path}:${line}`} name={fullName(chosen)} />}
    </Card>
  );
}

/** @param {{tree: TreeNode}} props */
function Listing({ tree: { children = [], rest } }) {
  const { file } = useQuery();
  // The link to the open file changes no address.
  const revealOpen = () => reveal(document.getElementById("file"));
  const rowOf = (/** @type {TreeNode} */ node) => [
    <a class="entry" href={linkToPath(node.path, node.folder)} onClick={node.path === file ? revealOpen : undefined}>
      <Icon shape={node.folder ? Folder : File} />{node.name}
    </a>,
    <span class="muted">{node.folder ? counted(node.files, "file") : node.description}</span>,
    number(node.tokens), number(node.symbols), percent(node.importance),
  ];
  return (
    <Card>
      <Paged items={children}>
        {(shown) => <Table head={["Name", "About", "Tokens", "Symbols", "Importance"]} rows={shown.map(rowOf)} numbersFrom={2} />}
      </Paged>
      {rest && <p class="muted">And {counted(rest.files, "smaller file")}. Search finds each by its name.</p>}
    </Card>
  );
}

export function Anatomy() {
  const { folder = "", file } = useQuery();
  const tree = useData("tree", { folder }, { keep: true });
  const scan = useData("jobs").data?.scan;
  const scanButton = <button disabled={scan?.running} onClick={() => act("scan")}>{scan?.running ? "Scanning…" : "Scan"}</button>;
  return (
    <>
      <JobResult job={scan} />
      <Load from={tree}>
        {(data) => (
          <>
            <Card title={<Crumbs folder={data.path} />}
              aside={<>{counted(data.files, "file")}, {compact(data.tokens)} tokens, {counted(data.symbols, "symbol")} {scanButton}</>}>
              {data.files > 0 ? <Treemap tree={data} isSmall={Boolean(file)} /> : (
                <Empty icon={Network} title="No file is indexed here">A scan takes in every text file that git does not ignore.</Empty>
              )}
            </Card>
            {file && <Symbols key={file} path={file} node={data.children?.find(({ path }) => path === file)} />}
            {data.files > 0 && <Listing key={data.path} tree={data} />}
          </>
        )}
      </Load>
    </>
  );
}
