import type { Picture } from '@/lib/core';

/** Pictures are measured in `em`. This is its size in pixels on a card. */
export const CARD_EM = 11;
/** A card shows this many rows of a tally, and counts the rest in one more. */
export const TALLY_ROWS = 4;
const DIFF_LINES = 4;

export function gridSide(cells: string): number {
  return Math.max(1, Math.ceil(Math.sqrt(Array.from(cells).length)));
}

/** A picture's height on a card, which the layout needs before anything is drawn. */
export function pictureHeight(picture: Picture): number {
  return Math.round(heightInEm(picture) * CARD_EM);
}

export function heightInEm(picture: Picture): number {
  switch (picture.kind) {
    case 'tiles':
      return 1.8;
    case 'banks':
      return 3;
    case 'grid':
      return Math.min(10, gridSide(picture.cells) * 1.4);
    case 'line':
    case 'bars':
      return 2.4;
    case 'checks':
      return 1.4;
    case 'diff':
      return DIFF_LINES * 1.4;
    case 'tally':
      return Math.min(picture.rows.length, TALLY_ROWS + 1) * 1.6;
  }
}
