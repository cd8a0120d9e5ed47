import type { Passes, ThoughtStatus } from '@/lib/core';
import { scoreColour } from '@/lib/layout';
import { COLOURS, DASH_ARRAYS, LOOKS } from '../looks';
import { placed, type Paint, type Rect, type Shape } from './shapes';

/** Drawn as shapes about the origin, since a font may have no tick. */
const ICONS: Partial<Record<ThoughtStatus, string>> = {
  solved: 'M-4 0L-1 3L4 -3',
  illegal: 'M-3 -3L3 3M3 -3L-3 3',
  duplicate: 'M-3.5 -1.7H3.5M-3.5 1.7H3.5',
};

export function hasIcon(status: ThoughtStatus): boolean {
  return status in ICONS;
}

export function icon(
  status: ThoughtStatus,
  x: number,
  y: number,
  stroke = LOOKS[status].text,
): Shape[] {
  const d = ICONS[status];
  return d ? [placed(x, y, [{ kind: 'path', d, stroke, thickness: 1.4 }])] : [];
}

export function frame(status: ThoughtStatus, width: number, height: number, wins = false): Rect {
  const { fill, border, dashes } = LOOKS[status];
  const edge = wins
    ? { stroke: COLOURS.ink, thickness: 1.8 }
    : { stroke: border, dashes: dashes && DASH_ARRAYS[dashes] };
  return { kind: 'rect', x: 0, y: 0, width, height, radius: 4, fill, ...edge };
}

/** A band round the frame, which shows in grey too, and a wash on any card that is not dark. */
export function highlighted(card: Rect): Shape[] {
  const { width, height, fill } = card;
  const band = { x: -2.5, y: -2.5, width: width + 5, height: height + 5, radius: 6 };
  return [
    { kind: 'rect', ...band, fill: COLOURS.highlight },
    { ...card, fill: fill === COLOURS.ink ? fill : COLOURS.highlightWash },
  ];
}

export function editMark(x: number, y: number): Shape {
  const d = 'M0 -5L5 0L0 5L-5 0Z';
  return placed(x, y, [{ kind: 'path', d, fill: COLOURS.user, stroke: COLOURS.paper }]);
}

export const SCORE_BAR_WIDTH = 26;

/** Its length says the score, so its colour does not have to. */
export function scoreBar(score: number, x: number, y: number): Shape[] {
  const bar = (width: number, fill: string): Shape => ({
    kind: 'rect',
    x,
    y,
    width,
    height: 2.5,
    fill,
  });
  return [
    bar(SCORE_BAR_WIDTH, '#dfe1e5'),
    bar(Math.max(1, score * SCORE_BAR_WIDTH), scoreColour(score)),
  ];
}

const MARK_PITCH = 9;
const MARKS_IN_ROW = 8;

export function trialMarksWidth({ passed, failed }: Passes): number {
  return passed + failed > MARKS_IN_ROW ? SCORE_BAR_WIDTH : (passed + failed) * MARK_PITCH;
}

/** A dot for each trial that passed and a cross for each that failed. Many trials make a bar. */
export function trialMarks({ passed, failed }: Passes, left: number, y: number): Shape[] {
  const judged = passed + failed;
  if (judged > MARKS_IN_ROW) return scoreBar(passed / judged, left, y - 1);
  return Array.from({ length: judged }, (_, i) =>
    placed(left + (i + 0.5) * MARK_PITCH, y, [
      i < passed
        ? {
            kind: 'rect',
            x: -3.3,
            y: -3.3,
            width: 6.6,
            height: 6.6,
            radius: 3.3,
            fill: COLOURS.right,
          }
        : { kind: 'path', d: 'M-2.5 -2.5l5 5m0 -5l-5 5', stroke: COLOURS.wrong, thickness: 1.5 },
    ]),
  );
}

/** From the faintest to the strongest, which is the order in which they are drawn. */
export const LINES = {
  closed: { stroke: COLOURS.faint },
  live: { stroke: COLOURS.muted },
  ref: { stroke: COLOURS.muted, dashes: '1 3' },
  winning: { stroke: COLOURS.ink, thickness: 2 },
  backtrack: { stroke: COLOURS.backtrack, thickness: 1.3, dashes: '5 3' },
  userBacktrack: { stroke: COLOURS.user, thickness: 1.3, dashes: '5 3' },
} satisfies Record<string, Paint>;

export type LineKind = keyof typeof LINES;

export interface LinePath {
  d: string;
  /** Where it ends, and the way that it is then going, of length 1. */
  tip: { x: number; y: number; dx: number; dy: number };
}

export function drawLine(kind: LineKind, { d, tip }: LinePath, name?: string): Shape[] {
  const { x, y, dx, dy } = tip;
  const path: Shape = { kind: 'path', d, class: name, ...LINES[kind] };
  const { stroke } = LINES[kind];
  if (kind === 'ref') {
    const ring = { x: x - 3 * dx - 2.5, y: y - 3 * dy - 2.5, width: 5, height: 5, radius: 2.5 };
    return [path, { kind: 'rect', ...ring, fill: COLOURS.paper, stroke }];
  }
  if (kind !== 'backtrack' && kind !== 'userBacktrack') return [path];
  const corner = (side: number): string => `${side * dy - 7 * dx} ${side * dx - 7 * dy}`;
  const head = `M0 0L${corner(3.5)}L${corner(-3.5)}Z`;
  return [path, placed(x, y, [{ kind: 'path', d: head, fill: stroke }])];
}
