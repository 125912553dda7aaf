import { color } from "echarts/core";

import { counted, number } from "../lib/format.js";
import { linkTo } from "../lib/place.js";
import { colour } from "../lib/theme.js";
import { Chart, tip, tooltipStyle } from "../parts/chart.jsx";

/** @import { Sizes, TreeNode } from "../types" */
/** @typedef {{name: string, title: string, href: string, sizes: Sizes, value: number, itemStyle: object, label: object, children?: Tile[]}} Tile */

// A smaller part of the map has no room for its name.
const LEAST_NAMED = 0.0035;

/** @param {number} part */
export const percent = (part) => `${Math.round(100 * part)}%`;

/**
 * @param {string} path
 * @param {boolean} isFolder
 * @param {number} [line] Where a symbol starts.
 */
export const linkToPath = (path, isFolder, line) =>
  linkTo("anatomy", isFolder ? { folder: path } : { folder: path.split("/").slice(0, -1).join("/"), file: path, line });

/**
 * @param {TreeNode} folder
 * @param {{scale: string[], tokens: number}} whole
 * @returns {Tile[]}
 */
function tilesOf(folder, whole) {
  const tile = (/** @type {Sizes} */ sizes, /** @type {string} */ name, /** @type {string} */ title, /** @type {string} */ href) => ({
    name, title, href, sizes,
    value: sizes.tokens,
    itemStyle: { color: color.lerp(sizes.importance, whole.scale) },
    label: { show: sizes.tokens > LEAST_NAMED * whole.tokens },
  });
  /** @type {Tile[]} */
  const tiles = (folder.children ?? []).map(({ children, ...node }) => ({
    ...tile(node, node.folder ? `${node.name}/` : node.name, node.path, linkToPath(node.path, node.folder)),
    children: children && tilesOf({ ...node, children }, whole),
  }));
  const more = folder.rest && counted(folder.rest.files, "more file");
  return folder.rest && more ? [...tiles, tile(folder.rest, more, more, linkToPath(folder.path, true))] : tiles;
}

/** @param {{tree: TreeNode, isSmall: boolean}} props */
export function Treemap({ tree, isSmall }) {
  const option = () => ({
    tooltip: {
      ...tooltipStyle(),
      formatter: (/** @type {{data: Partial<Tile>}} */ { data: { title = tree.path, sizes = tree } }) => tip(title, [
        ["Files", number(sizes.files)], ["Tokens", number(sizes.tokens)],
        ["Symbols", number(sizes.symbols)], ["Importance", percent(sizes.importance)],
      ]),
    },
    series: [{
      type: "treemap",
      left: 0, top: 0, right: 0, bottom: 0,
      roam: false,
      nodeClick: false,
      breadcrumb: { show: false },
      label: { color: colour("text"), fontSize: 11, padding: 3, position: "insideTopLeft" },
      upperLabel: { show: true, height: 17, color: colour("muted"), fontSize: 11, padding: 0 },
      itemStyle: { gapWidth: 1, borderRadius: 2, borderColor: colour("surface") },
      levels: [
        { itemStyle: { gapWidth: 7 }, upperLabel: { show: false } },
        { itemStyle: { gapWidth: 4 }, upperLabel: { height: 20, color: colour("text"), fontSize: 12, fontWeight: 600 } },
        { itemStyle: { gapWidth: 2 } },
      ],
      data: tilesOf(tree, { scale: ["heat-low", "heat-mid", "heat-high"].map(colour), tokens: tree.tokens }),
    }],
  });
  const open = (/** @type {unknown} */ item) => {
    location.hash = /** @type {Partial<Tile> | undefined} */ (item)?.href ?? location.hash;
  };
  return (
    <>
      <Chart label="The files as a treemap; the table below lists them" data={tree} option={option} size={isSmall ? "" : "tall"} onPick={open} />
      <p class="scale" aria-hidden="true">Less important <i /> More important</p>
    </>
  );
}
