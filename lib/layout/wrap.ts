import type { Layout } from './layout';

/** Room between two rows, for the edge that runs back and for an arc over the cards. */
const BAND_GAP = 44;
/** In rows of one, the edge goes straight down. */
const STACK_GAP = 16;

/** Breaks the levels after the root into rows of `perRow`, as lines of text are broken. */
export function wrapLevels(layout: Layout, perRow: number): void {
  const { column, middle, height, lanes } = layout;
  const [root, ...levels] = layout.columns;
  const columns: number[][] = [root];
  const gap = perRow === 1 ? STACK_GAP : BAND_GAP;
  let floor: number | undefined;
  for (let first = 0; first < levels.length; first += perRow) {
    const row = levels.slice(first, first + perRow);
    const ids = row.flat();
    const top = ids.reduce((most, id) => Math.min(most, middle[id] - height[id] / 2), Infinity);
    const shift = floor === undefined ? 0 : floor + gap - top;
    if (floor !== undefined) for (const id of row[0]) lanes.set(id, floor + gap / 2);
    for (const [place, level] of row.entries()) {
      for (const id of level) {
        column[id] = place + 1;
        middle[id] += shift;
        (columns[place + 1] ??= []).push(id);
      }
    }
    floor = ids.reduce((most, id) => Math.max(most, middle[id] + height[id] / 2), -Infinity);
  }
  layout.columns = columns;
}
