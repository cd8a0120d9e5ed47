import { describe, expect, it } from 'vitest';
import { passagesOf, traceOf } from '@/lib/thinking';
import { addText, startLog } from '@/lib/thinking/testing/trace-log';
import { cardsOf, openedTo, type TraceCard, type Folding, type CardLevel } from './cards';
import { boundsOf, capacityOf, gridFor, MARGIN } from './grid';
import { grownStarts } from './growing';
import { LiveTrace } from './live-trace';
import { pagesOf, spaceBefore, sentenceText } from './rows';
import { shownOf } from './shown';
import { longThinking } from './testing/long-thinking';

const PROBLEM = 'How many tiles are there?';

function stored(text: string) {
  const { tree } = addText(startLog(PROBLEM), text);
  return shownOf({ tree, trace: traceOf(tree), streaming: false });
}

function folded(starts: number[], level: CardLevel = 'overview'): Folding {
  return { starts, level, toggled: new Map() };
}

describe('the cards of a trace', () => {
  const shown = stored(longThinking(10_000));
  const { sentences } = shown.trace;
  const starts = passagesOf(shown.trace, 16).groups.map(({ first }) => first);

  it.each(['overview', 'passages', 'sentences'] as const)(
    'hold every sentence once: %s',
    (level) => {
      const [problem, ...cards] = cardsOf(shown, folded(starts, level));
      expect(problem.id).toBe(0);
      expect(cards.map(({ from }) => from)).toEqual([0, ...cards.slice(0, -1).map(({ to }) => to)]);
      expect(cards.at(-1)!.to).toBe(sentences.length);
      expect(cards.map(({ id }) => id)).toEqual(cards.map(({ from }) => sentences[from].node));
      const passages = sentences.filter(({ opens }) => opens).length;
      expect(cards).toHaveLength({ overview: 16, passages, sentences: sentences.length }[level]);
    },
  );

  it('hang each from the card that holds its parent', () => {
    const cards = cardsOf(shown, folded(starts, 'sentences'));
    expect(cards.slice(1).map(({ parent }) => cards[parent].id)).toEqual(
      sentences.map(({ parent }) => parent),
    );
    expect(cards.some(({ aside }) => aside) && cards.some(({ reachesBack }) => reachesBack)).toBe(
      true,
    );
  });

  it('open down to one sentence, and leave the cards before it alone', () => {
    const closed = cardsOf(shown, folded(starts));
    const at = starts[8] + 1;
    const opened = cardsOf(shown, {
      ...folded(starts),
      toggled: openedTo(shown, starts, at),
    });
    expect(opened).toContainEqual(expect.objectContaining({ from: at, to: at + 1 }));
    expect(opened.slice(0, 9)).toEqual(closed.slice(0, 9));
    expect(opened.length).toBeLessThan(closed.length + 20);
  });

  it('leave no character out of the rows of the text', () => {
    const { trace } = shown;
    const places = pagesOf(trace, sentences.length)
      .flat()
      .flatMap(({ from, to }) => Array.from({ length: to - from }, (_, index) => from + index));
    expect(places.map((at) => spaceBefore(trace, at) + sentenceText(trace, at)).join('')).toBe(
      trace.text,
    );
  });
});

describe('a text that streams in', () => {
  const placeOf = ({ id, aside, parent }: TraceCard) => `${id} ${aside} ${parent}`;

  it('moves no card through 300,000 characters, nor when it is stored', () => {
    const text = longThinking(300_000);
    const { tree } = startLog(PROBLEM);
    const live = new LiveTrace(tree, 0);
    let before: string[] = [];
    const look = (shown: ReturnType<typeof shownOf>) => {
      const starts = grownStarts([], 0, shown.trace.sentences);
      const places = cardsOf(shown, folded(starts)).map(placeOf);
      expect(places.slice(0, before.length)).toEqual(before);
      before = places;
    };
    for (let length = 7; length < text.length; length = Math.ceil(length * 1.25)) {
      look(shownOf({ tree, trace: live.read(text.slice(0, length)).trace, streaming: true }));
    }
    look(stored(text));
    expect(before.length).toBeGreaterThanOrEqual(12);
    expect(before.length).toBeLessThanOrEqual(26);
  });

  it('goes on from an earlier sentence, and starts again after a retry', () => {
    const log = addText(startLog(PROBLEM), 'There are 4 rows. Each has 9 tiles. That makes 36.');
    const live = new LiveTrace(log.tree, 1);
    live.read(' This try is cut short. It never ends');
    live.read('');
    const unfinished =
      'That is what the four rows of ten tiles come to when they are all laid on the';
    const more = ` Each has 10 tiles. So the answer is 40. ${unfinished}`;
    const { trace, tail } = live.read(more);
    addText(log, more, { from: 1 });
    expect(trace.sentences).toEqual(traceOf(log.tree).sentences.slice(0, 3));
    expect(tail.trim()).toBe(unfinished);
  });
});

it.each([
  [845, 436],
  [1260, 790],
  [390, 440],
])('an overview fits a view of %i by %i at a readable size', (width, height) => {
  const count = capacityOf({ width, height });
  const grid = gridFor(count, { width, height });
  const bounds = boundsOf(grid, count);
  expect(count).toBeGreaterThanOrEqual(12);
  expect(grid.zoom).toBeGreaterThan(0.9);
  expect(bounds.width * grid.zoom).toBeLessThanOrEqual(width);
  expect(bounds.height * grid.zoom + MARGIN.top + MARGIN.bottom).toBeLessThanOrEqual(height + 1);
});
