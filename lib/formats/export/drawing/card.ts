import { isEdited, statusOf } from '@/lib/core';
import type { Box } from '@/lib/layout';
import { isHighlighted } from '../figure';
import { COLOURS } from '../looks';
import { TEXT_SIZE, type Content, type DrawingContext } from './content';
import { breakLines, drawLines, heightOf, leastWidth, lineOf, type Line } from './lines';
import { placed, type Shape } from './shapes';
import {
  editMark,
  frame,
  hasIcon,
  highlighted,
  icon,
  SCORE_BAR_WIDTH,
  scoreBar,
  trialMarks,
  trialMarksWidth,
} from './symbols';
import { wordOf } from './words';

const MARGIN_GAP = 6;
const GAUGE_HEIGHT = 17;
const ICON_WIDTH = 14;
const FOOT_PADDING = 1.5;

export interface Card {
  content: Content;
  lines: Line[];
  foot: Line[];
  /** Whether the score stands under the text, for want of room beside it. */
  stacked: boolean;
  /** What would just hold it. */
  width: number;
  height: number;
}

function gaugeWidth({ score, thought }: Content): number {
  const trials = thought?.recorded?.trials;
  if (score) return Math.max(SCORE_BAR_WIDTH, score.label.width);
  return trials ? trialMarksWidth(trials) : 0;
}

/** The room that the score and the icon take. */
function marginOf(content: Content): number {
  const { thought } = content;
  const used = gaugeWidth(content) + (thought && hasIcon(statusOf(thought)) ? ICON_WIDTH : 0);
  return used > 0 ? used + MARGIN_GAP : 0;
}

/** Sets a card's text within a width. */
export function setCard(
  sheet: DrawingContext,
  content: Content,
  width: number,
  mayStack = false,
): Card {
  const { figure, type, padding, onPaper } = sheet;
  const inner = width - 2 * padding.x;
  const margin = marginOf(content);
  const most = content.thought && figure.options.lines;
  const beside = breakLines(content.words, inner - margin, type, most);
  const stacked = mayStack && margin > 0 && inner < 150 && beside.length > 1;
  const measure = stacked ? inner : inner - margin;
  const text = stacked ? breakLines(content.words, inner, type, most) : beside;
  const asides = breakLines(content.asides, measure, type);
  const last = text.at(-1);
  const space = last && wordOf('   ', last.words[0]?.font ?? content.words[0].font, type);
  const joined =
    onPaper && last && space && asides.length === 1
      ? lineOf([...last.words, space, ...asides[0].words], TEXT_SIZE)
      : undefined;
  const lines =
    joined && joined.width <= measure ? [...text.slice(0, -1), joined] : [...text, ...asides];
  const foot = content.foot.flatMap((word) =>
    breakLines([wordOf(word.text.replace(/, $/, ''), word.font, type)], inner, type),
  );
  const widest = (all: Line[]): number => all.reduce((max, it) => Math.max(max, it.width), 0);
  const used = stacked ? Math.max(widest(lines), margin) : widest(lines) + margin;
  const body = stacked ? heightOf(lines) + GAUGE_HEIGHT : Math.max(heightOf(lines), 15);
  return {
    ...{ content, lines, foot, stacked },
    width: Math.max(used, widest(foot)) + 2 * padding.x + 0.02,
    height: body + 2 * padding.y + footHeight(foot),
  };
}

function footHeight(foot: Line[]): number {
  return foot.length > 0 ? heightOf(foot) + 2 * FOOT_PADDING : 0;
}

/** The width below which a card would cut its words. */
export function narrowest({ type, padding }: DrawingContext, content: Content): number {
  const { words, asides, foot } = content;
  const least = Math.max(leastWidth([...words, ...asides, ...foot], type), marginOf(content));
  return Math.max(least, 4 * TEXT_SIZE) + 2 * padding.x + 0.02;
}

/** The width at which a short text breaks only before its closing remark in brackets. */
export function unbroken(sheet: DrawingContext, content: Content): number {
  const remark = content.words.findIndex(({ text }, i) => i > 0 && /^\(\w+:/.test(text));
  const head = lineOf(content.words.slice(0, Math.max(0, remark)), TEXT_SIZE).width;
  return Math.max(narrowest(sheet, content), head + 2 * sheet.padding.x + 0.02);
}

export function drawCard(sheet: DrawingContext, card: Card, box: Box, centred = false): Shape {
  const { figure, padding } = sheet;
  const { content, lines, foot } = card;
  const { thought } = content;
  const inner = box.width - 2 * padding.x;
  const centre = (card.stacked || (centred && marginOf(content) === 0)) && lines.length <= 4;
  const text = drawLines(lines, padding.x, padding.y, centre ? inner : undefined);
  const { width, height } = box;
  if (!thought) {
    const pill: Shape = { kind: 'rect', x: 0, y: 0, width, height, radius: 9, fill: COLOURS.wash };
    return placed(box.x, box.y, [pill, ...text], { class: 'count' });
  }
  const status = statusOf(thought);
  const wins = figure.winning.has(thought.id);
  const marked = isHighlighted(figure, thought.id);
  const outline = frame(status, width, height, wins);
  const bottom = height - footHeight(foot);
  const shapes = [
    ...(marked ? highlighted(outline) : [outline]),
    ...text,
    ...drawMargin(sheet, card, width, bottom),
    ...(foot.length > 0 ? [drawFoot(foot, width, bottom, height)] : []),
    ...(isEdited(thought) ? [editMark(0, 0)] : []),
  ];
  const classes = ['thought', status, wins && 'winning', marked && 'highlight'];
  return placed(box.x, box.y, shapes, {
    id: `thought-${thought.id}`,
    class: classes.filter(Boolean).join(' '),
  });
}

function drawMargin(
  { padding }: DrawingContext,
  card: Card,
  width: number,
  bottom: number,
): Shape[] {
  const { content, stacked, lines } = card;
  const { score, thought } = content;
  const [margin, gauge] = [marginOf(content), gaugeWidth(content)];
  const right = stacked ? (width + margin - MARGIN_GAP) / 2 : width - padding.x;
  const firstLine = padding.y + (lines[0]?.ascent ?? TEXT_SIZE) - TEXT_SIZE;
  const top = stacked ? bottom - padding.y - GAUGE_HEIGHT + 2 : firstLine;
  const mark = icon(statusOf(thought!), right - margin + MARGIN_GAP + 5, top + 7.5);
  const trials = thought!.recorded?.trials;
  if (!score) return trials ? [...mark, ...trialMarks(trials, right - gauge, top + 7.5)] : mark;
  const { share, label } = score;
  const middle = right - gauge / 2;
  return [
    ...mark,
    ...scoreBar(share, middle - SCORE_BAR_WIDTH / 2, top + 12.5),
    { kind: 'text', x: middle - label.width / 2, y: top + 10.3, text: label.text, ...label.font },
  ];
}

function drawFoot(foot: Line[], width: number, top: number, bottom: number): Shape {
  const [right, low] = [width - 1, bottom - top - 1];
  const d = `M1 0H${right}V${low - 3}q0 3 -3 3H4q-3 0 -3 -3Z`;
  const text = drawLines(foot, 0, FOOT_PADDING, width);
  return placed(0, top, [{ kind: 'path', d, fill: COLOURS.wash }, ...text], { class: 'count' });
}
