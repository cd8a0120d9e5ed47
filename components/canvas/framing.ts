import type { Viewport } from '@xyflow/react';
import type { Box } from '@/lib/layout';
import { SIDE_MARGIN } from './projection';

/** Pixels kept clear above and below, where the toolbars are. */
const END_MARGIN = 48;
/** With more cards than this, following one thought says less than the shape of the whole. */
export const OVERVIEW = 1000;

interface Size {
  width: number;
  height: number;
}

/** What the camera should show, from the least to the most that would be welcome. */
export interface Shot {
  key: Box;
  context: Box;
  all: Box;
}

export function zoomToFit(box: Box, { width, height }: Size): number {
  const across = Math.max(1, width - 2 * SIDE_MARGIN) / box.width;
  return Math.min(across, Math.max(1, height - 2 * END_MARGIN) / box.height);
}

/** Centres on the context, but always holds the key, and shows no more empty canvas than it must. */
export function aim({ key, context, all }: Shot, size: Size, zoom: number): Viewport {
  const along = (start: 'x' | 'y', extent: 'width' | 'height', margin: number): number => {
    const room = (size[extent] - 2 * margin) / zoom;
    const centred = (box: Box): number => box[start] + (box[extent] - room) / 2;
    const flush = (box: Box): number => box[start] + box[extent] - room;
    if (all[extent] <= room) return margin - centred(all) * zoom;
    const holding =
      key[extent] > room ? centred(key) : clamp(centred(context), flush(key), key[start]);
    return margin - clamp(holding, all[start], flush(all)) * zoom;
  };
  return { x: along('x', 'width', SIDE_MARGIN), y: along('y', 'height', END_MARGIN), zoom };
}

export function fit(all: Box, size: Size, largest: number): Viewport {
  return aim({ key: all, context: all, all }, size, Math.min(largest, zoomToFit(all, size)));
}

export function isInView(box: Box, { x, y, zoom }: Viewport, size: Size): boolean {
  const margin = END_MARGIN - 8;
  return (
    box.x * zoom + x >= 0 &&
    box.y * zoom + y >= margin &&
    (box.x + box.width) * zoom + x <= size.width &&
    (box.y + box.height) * zoom + y <= size.height - margin
  );
}

export function union(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const width = Math.max(a.x + a.width, b.x + b.width) - x;
  return { x, y, width, height: Math.max(a.y + a.height, b.y + b.height) - y };
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
