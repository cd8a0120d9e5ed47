import type { Box } from '@/lib/layout';
import type { Card } from './card';
import type { LinePath } from './symbols';

/** Where the cards and the lines between them go. Cards are known by their `index`. */
export interface Placement {
  width: number;
  height: number;
  cards: Card[];
  boxes: Box[];
  /** Whether short texts stand in the middle of their cards. */
  centred?: boolean;
  /** The line from a parent. */
  edge(from: number, to: number): LinePath;
  /** The line of a reference or a backtrack. */
  jump(from: number, to: number): LinePath;
}

/** A reference or a backtrack, between two cards. */
export interface Jump {
  from: number;
  to: number;
}

/** Shares a width among things that each have a least and a most: the widest give way first. */
export function shareOut(width: number, wants: { least: number; most: number }[]): number[] {
  const within = (cap: number): number[] =>
    wants.map(({ least, most }) => Math.min(most, Math.max(least, cap)));
  let [low, high] = [0, width];
  while (high - low > 0.25) {
    const cap = (low + high) / 2;
    if (sum(within(cap)) > width) high = cap;
    else low = cap;
  }
  return within(low);
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, it) => total + it, 0);
}

export function largest(numbers: number[]): number {
  return numbers.reduce((most, it) => Math.max(most, it), 0);
}
