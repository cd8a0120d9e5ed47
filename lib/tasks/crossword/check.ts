import { clip, say, type Phrase, type CheckVerdict } from '@/lib/core';
import { cleanLine, finalAnswer, replyLines } from '@/lib/reasoning';
import { BLANK, crosswordRows, SIDE, SLOTS, withWord, wordAt } from './slots';
import { readEntry } from './steps';

export const EMPTY_GRID = BLANK.repeat(SIDE * SIDE);

function countRight(solution: string, cells: string): { letters: number; words: number } {
  return {
    letters: [...cells].filter((letter, i) => letter === solution[i]).length,
    words: SLOTS.filter((slot) => wordAt(cells, slot) === wordAt(solution, slot)).length,
  };
}

/** The three measures of the Tree of Thoughts paper. */
export function ratesOf(solution: string, cells: string): { label: Phrase; value: string }[] {
  const { letters, words } = countRight(solution, cells);
  return [
    { label: say('Letter rate', '字母正确率'), value: `${letters * 4}%` },
    { label: say('Word rate', '单词正确率'), value: `${words * 10}%` },
    { label: say('Game rate', '整局正确率'), value: cells === solution ? '100%' : '0%' },
  ];
}

export function verdictOnCells(solution: string | undefined, cells: string): CheckVerdict {
  const base = {
    answer: crosswordRows(cells).join(' '),
    meaning: cells,
    picture: { kind: 'grid' as const, cells },
  };
  if (solution === undefined) return { ...base, right: null };
  const { letters, words } = countRight(solution, cells);
  const right = cells === solution;
  const why = say(
    `Right: ${letters} of 25 letters (${letters * 4}%), ${words} of 10 words (${words * 10}%), ${right ? 1 : 0} of 1 game.`,
    `正确：字母 ${letters}/25（${letters * 4}%），单词 ${words}/10（${words * 10}%），整局 ${right ? 1 : 0}/1。`,
  );
  return { ...base, right, why, expected: crosswordRows(solution).join(' '), how: why };
}

const NO_GRID = say('The answer is not five rows of five letters.', '答案不是五行、每行五个字母。');

export function checkCrossword(solution: string | undefined, reply: string): CheckVerdict {
  const cells = gridIn(finalAnswer(reply)?.text ?? '') ?? gridIn(reply);
  if (cells !== undefined) return verdictOnCells(solution, cells);
  return { answer: clip(reply, 200), right: false, why: NO_GRID, meaning: clip(reply, 200) };
}

/** The last five rows, in lines or in one; or else what the named words fill in. */
function gridIn(text: string): string | undefined {
  const lines = replyLines(text, cleanLine).map((line) => line.text);
  const cells = lines.flatMap(rowsIn).slice(-SIDE).join('');
  if (cells.length === EMPTY_GRID.length) return cells;
  // Rows are written last, so that they win where a column disagrees.
  const entries = lines.flatMap((line) => line.split(';')).flatMap((line) => readEntry(line) ?? []);
  const filled = entries
    .sort((a, b) => Number((b.slot ?? 0) >= SIDE) - Number((a.slot ?? 0) >= SIDE))
    .reduce(
      (grid, { slot, word }) =>
        slot !== null && word.length === SIDE ? withWord(grid, slot, word) : grid,
      EMPTY_GRID,
    );
  return filled === EMPTY_GRID ? undefined : filled;
}

function rowsIn(line: string): string[] {
  const pieces = line
    .toUpperCase()
    .replace(/(?<=[A-Z]{5})\.$/, '')
    .replaceAll('_', BLANK)
    .split(/[\s,/|"[\]]+/)
    .filter(Boolean);
  const length = pieces[0]?.length;
  const even = pieces.every((piece) => piece.length === length && /^[A-Z.]+$/.test(piece));
  const letters = pieces.join('');
  return even && [SIDE, EMPTY_GRID.length].includes(letters.length)
    ? (letters.match(/.{5}/g) ?? [])
    : [];
}
