import { hierarchy, tree, type HierarchyNode } from 'd3-hierarchy';
import type { Layout } from './layout';

/** Families stand this many row gaps apart, so that the eye can tell whose children are whose. */
const FAMILY_GAPS = 2.5;

/** d3's class of node, which it exports with no types. */
const Node = hierarchy(0).constructor as HierarchyNode<number>;

/** Fills in `middle` and `columns` with a tidy tree (Buchheim, Jünger and Leipert, 2002). */
export function tidyRows(layout: Layout, rowGap: number): void {
  const { anchor, column, height } = layout;
  // Linked by hand, because `hierarchy` takes quadratic time to measure a long chain.
  const nodes = new Array<HierarchyNode<number>>(column.length);
  for (let id = 0; id < column.length; id++) {
    if (column[id] < 0) continue;
    nodes[id] = new Node(id);
    if (anchor[id] < 0) continue;
    const parent = nodes[anchor[id]];
    nodes[id].parent = parent;
    (parent.children ??= []).push(nodes[id]);
  }
  const place = tree<number>()
    .nodeSize([1, 1])
    .separation((a, b) => {
      const gap = a.parent === b.parent ? rowGap : rowGap * FAMILY_GAPS;
      return (height[a.data] + height[b.data]) / 2 + gap;
    });
  place(nodes[0]).eachBefore(({ data: id, x }) => {
    layout.middle[id] = x;
    (layout.columns[column[id]] ??= []).push(id);
  });
}
