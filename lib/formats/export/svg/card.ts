import { formatScore, isEdited, scoreOf, statusOf, type Thought } from '@/lib/core';
import type { Box } from '@/lib/layout';
import { asidesOf } from '../annotations';
import type { Figure } from '../figure';
import { COLOURS, LOOKS } from '../looks';
import { measureFor, textWidth, wrap } from '../wrap';
import { placed, textLine } from './markup';
import { editMark, frame, hasIcon, icon, SCORE_BAR_WIDTH, scoreBar } from './symbols';

export const TEXT_SIZE = 12;
const LINE_HEIGHT = 16;
const ASIDE_SIZE = 10;
const ASIDE_HEIGHT = 13;
const PADDING = { x: 9, y: 5 };
const SCORE_WIDTH = 42;
const ICON_WIDTH = 15;

export interface Card {
  thought: Thought;
  lines: string[];
  asides: string[];
  height: number;
  /** The width that would just hold it. */
  needs: number;
}

/** Sets every thought's text, on cards of one width that suits most of them. */
export function setCards(figure: Figure, widen: number): { cards: Card[]; width: number } {
  const { thoughts } = figure;
  const asides = thoughts.map((thought) => asidesOf(figure, thought).join(' · '));
  const usual = measureFor(thoughts.map(({ text }) => text));
  const measure = Math.max(usual >= 22 ? usual * widen : usual, asides.some(Boolean) ? 11 : 0);
  const margin = thoughts.reduce((most, thought) => Math.max(most, marginOf(thought)), 0);
  const inner = measure * TEXT_SIZE + margin;

  const cards = thoughts.map((thought, index): Card => {
    const lines = wrap(thought.text, (inner - marginOf(thought)) / TEXT_SIZE);
    const below = asides[index] ? wrap(asides[index], inner / ASIDE_SIZE) : [];
    const height = lines.length * LINE_HEIGHT + below.length * ASIDE_HEIGHT + 2 * PADDING.y;
    const isShort = lines.length === 1 && below.length === 0;
    const used = isShort ? (textWidth(lines[0]) + 0.5) * TEXT_SIZE + marginOf(thought) : inner;
    return { thought, lines, asides: below, height, needs: Math.ceil(used) + 2 * PADDING.x };
  });
  return { cards, width: inner + 2 * PADDING.x };
}

/** The room that the score and the icon take at the right. */
function marginOf(thought: Thought): number {
  const score = scoreOf(thought) === null ? 0 : SCORE_WIDTH;
  return score + (hasIcon(statusOf(thought)) ? ICON_WIDTH : 0);
}

export function drawCard(figure: Figure, { thought, lines, asides }: Card, box: Box): string {
  const status = statusOf(thought);
  const score = scoreOf(thought);
  const wins = figure.winning.has(thought.id);
  const edited = isEdited(thought);
  const right = box.width - PADDING.x;
  const asideTop = PADDING.y + lines.length * LINE_HEIGHT;
  const asideFill = status !== 'solved' && (edited ? COLOURS.user : COLOURS.muted);

  const parts = [
    frame(status, box.width, box.height, wins),
    ...lines.map((line, i) =>
      textLine(line, { x: PADDING.x, y: PADDING.y + 12 + i * LINE_HEIGHT }),
    ),
    ...asides.map((line, i) =>
      textLine(line, {
        x: PADDING.x,
        y: asideTop + 10 + i * ASIDE_HEIGHT,
        'font-size': ASIDE_SIZE,
        fill: asideFill,
      }),
    ),
    score === null ? '' : drawScore(score, right),
    icon(status, right - marginOf(thought) + ICON_WIDTH - 4, PADDING.y + 8),
    edited ? editMark(0, 0) : '',
  ];
  return placed(box.x, box.y, parts.join(''), {
    id: `thought-${thought.id}`,
    class: `thought ${status}${wins ? ' winning' : ''}`,
    fill: LOOKS[status].text,
  });
}

function drawScore(score: number, right: number): string {
  const place = { x: right, y: PADDING.y + 9.5, 'text-anchor': 'end', 'font-size': ASIDE_SIZE };
  const bar = scoreBar(score, right - SCORE_BAR_WIDTH, PADDING.y + 12.5);
  return textLine(formatScore(score), place) + bar;
}
