import { clip, defineTask, say, type Language, type Problem } from '@/lib/core';
import { oneOf, statePrompts } from '@/lib/reasoning';
import { puzzleStrategies } from '../puzzle-strategies';
import { checkCrossword, EMPTY_GRID, ratesOf, verdictOnCells } from './check';
import { CROSSWORD_EXAMPLES } from './examples';
import { readGame } from './input';
import { knowledgeOf } from './knowledge';
import { BLANK, fits, crosswordRows, slotName, SLOTS, wordAt } from './slots';
import { advanceCrossword, readEntry, type CrosswordState } from './steps';

export const crossword = defineTask<CrosswordState>({
  id: 'crossword',
  title: say('Mini crossword', '迷你填字'),
  summary: say(
    'Fill a 5×5 grid from ten clues. The practice model cannot read clues: it knows only the grid that you give.',
    '根据十条提示填满 5×5 的方格。练习模型读不懂提示，只知道你给出的答案。',
  ),
  inputHelp: say(
    'Ten clues, one on each line (five across, then five down), then the 25 letters. Or JSON: [[clues], [letters]].',
    '十条提示，每行一条（先五条横向，再五条纵向），最后是 25 个字母。也可以用 JSON：[[提示], [字母]]。',
  ),
  strategies: puzzleStrategies('dfs'),
  evaluator: 'value',
  proposer: 'propose',
  examples: CROSSWORD_EXAMPLES,

  open(input, language) {
    const { clues, solution } = readGame(input);
    const problem: Problem<CrosswordState> = {
      title: clip(clues.map((clue, slot) => `${slotName(slot)}. ${clue}`).join(' · '), 120),
      ...wordingFor(clues, language),
      prompts: statePrompts(language),
      start: { cells: EMPTY_GRID, fresh: [] },
      maxDepth: SLOTS.length,
      show: showSheet,
      key: ({ cells }) => cells,
      picture: ({ cells, fresh }) => ({ kind: 'grid', cells, fresh }),
      facts: ({ cells }) => (solution ? ratesOf(solution, cells) : undefined),
      stepGrammar({ cells }) {
        const open = SLOTS.filter((slot) => wordAt(cells, slot).includes(BLANK));
        return { line: `${oneOf(open.map((slot) => `${slotName(slot)}. `))} [a-zA-Z]{5}` };
      },
      isStep: (line) => readEntry(line) !== undefined,
      advance: advanceCrossword,
      standing({ cells }) {
        if (cells.includes(BLANK)) return { is: 'open' };
        const { meaning, picture, ...found } = verdictOnCells(solution, cells);
        return { is: 'final', ...found };
      },
      checksByKey: true,
      check: (answer) => checkCrossword(solution, answer),
      heuristic: sayable,
    };
    if (solution === undefined) return { problem };
    return {
      problem,
      oracle: ({ cells }) => (fits(cells, solution) ? 'yes' : 'no'),
      knowledge: knowledgeOf(solution),
    };
  },
});

/** Each word's letters are spelt out, because models read columns badly. */
function showSheet({ cells }: CrosswordState): string {
  const spelt = (word: string): string => [...word.replaceAll(BLANK, '_')].join(' ');
  const words = SLOTS.map((slot) => `${slotName(slot)}: ${spelt(wordAt(cells, slot))}`);
  return [...crosswordRows(cells).map(spelt), '', ...words].join('\n');
}

/** Rises as the grid fills, and falls for each word with letters that English seldom joins. */
function sayable({ cells }: CrosswordState): number {
  const awkward = /[^AEIOUY.]{4}|[AEIOU]{3}|Q[^U.]|^([^AEO.])\1|^[^AEIOUSY.][^AEIOUYHLRWN.]/;
  const oddities = SLOTS.filter((slot) => awkward.test(wordAt(cells, slot))).length;
  const filled = cells.replaceAll(BLANK, '').length / cells.length;
  return (0.5 + filled / 2) / (1 + oddities);
}

function wordingFor(
  clues: string[],
  language: Language,
): Pick<Problem, 'statement' | 'stepFormat' | 'answerFormat'> {
  const listed = clues.map((clue, slot) => `${slotName(slot)}. ${clue}`).join('\n');
  if (language === 'zh') {
    return {
      statement: `请完成这道 5×5 填字游戏。每行（h1 到 h5）和每列（v1 到 v5）都是一个五个字母的英文单词，提示如下：\n${listed}`,
      stepFormat: '一步就是填一个还没填完的单词，它必须与已有的字母相符。写成“h2. apple”这样。',
      answerFormat: '从上到下写出五行的单词，用空格隔开。',
    };
  }
  return {
    statement: `Solve this 5×5 crossword. Each row (h1 to h5) and each column (v1 to v5) is an English word of five letters, which may be a rare one. The clues:\n${listed}`,
    stepFormat:
      'A step fills one unfinished word, and must agree with the letters already there. Write it like "h2. apple".',
    answerFormat: 'Write the five rows as five words, from the top, with spaces between.',
  };
}
