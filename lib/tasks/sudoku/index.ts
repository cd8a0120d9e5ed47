import { defineTask, say, type Language, type Problem } from '@/lib/core';
import { oneOf, statePrompts } from '@/lib/reasoning';
import { puzzleStrategies } from '../puzzle-strategies';
import { cellName, geometryOf, openings, sudokuRows } from './grid';
import { readGrid } from './input';
import { sudokuKnowledge } from './knowledge';
import { readPlacements } from './read-placements';
import { createOracle } from './solver';
import { advanceSudoku, checkSudoku, sudokuStanding, type Board } from './steps';

export const sudoku = defineTask<Board>({
  id: 'sudoku',
  title: say('Sudoku', '数独'),
  summary: say(
    'Fill the grid so that no row, column or box repeats a digit.',
    '填满方格，使每行、每列、每宫的数字都不重复。',
  ),
  inputHelp: say(
    '16 or 81 cells, row by row, with 0 or . for a blank.',
    '按行写出 16 或 81 格，空格用 0 或 . 表示。',
  ),
  strategies: puzzleStrategies('dfs'),
  evaluator: 'value',
  proposer: 'propose',
  examples: [
    { title: say('4×4, easy', '4×4，简单'), input: '.142\n....\n.4..\n2.14' },
    { title: say('4×4, four givens', '4×4，只给四个数'), input: '..3.\n.1.4\n.4..\n....' },
    {
      title: say('9×9', '9×9'),
      input:
        '..2..7..9\n..6..23.4\n.75.....8\n2.1.78.95\n.8...56.1\n4..91.28.\n.1.7.3...\n7...2..5.\n.28.5....',
    },
  ],

  open(input, language) {
    const givens = readGrid(input);
    const blanks = openings(givens).length;
    const problem: Problem<Board> = {
      title: sudokuRows(givens).join(' '),
      ...wordingFor(givens, language),
      prompts: statePrompts(language),
      start: { cells: givens, fresh: [] },
      maxDepth: blanks,
      show: ({ cells }) => showGrid(cells),
      key: ({ cells }) => cells,
      picture: ({ cells, fresh }) => ({ kind: 'grid', cells, box: geometryOf(cells).box, fresh }),
      stepGrammar({ cells }) {
        const blanks = openings(cells).map(({ cell }) => `${cellName(cells, cell)} = `);
        const { size } = geometryOf(cells);
        // One cell: given room for the cells that it forces, a small model guesses on.
        return { line: `${oneOf(blanks)} [1-${size}]`, most: size };
      },
      isStep: (line) => readPlacements(line).length > 0,
      advance: advanceSudoku,
      standing: (board) => sudokuStanding(givens, board),
      check: (answer) => checkSudoku(givens, answer),
      lastMove,
      heuristic({ cells }) {
        const open = openings(cells);
        return open[0]?.digits.length === 0 ? 0 : 1 - open.length / (2 * blanks);
      },
    };
    return { problem, oracle: createOracle(), knowledge: sudokuKnowledge };
  },
});

/** Spaces keep the digits apart, which a tokeniser would otherwise join. */
function showGrid(cells: string): string {
  return sudokuRows(cells)
    .map((row) => [...row].join(' '))
    .join('\n');
}

function lastMove({ cells }: Board): string | null | undefined {
  const open = openings(cells);
  if (open.length !== 1) return undefined;
  const [{ cell, digits }] = open;
  return digits.length > 0 ? `${cellName(cells, cell)} = ${digits[0]}` : null;
}

function wordingFor(
  givens: string,
  language: Language,
): Pick<Problem, 'statement' | 'stepFormat' | 'answerFormat'> {
  const { size, box } = geometryOf(givens);
  if (language === 'zh') {
    return {
      statement: `请解这道 ${size}×${size} 数独：在每个空格（.）里填入 1 到 ${size}，使每行、每列和每个 ${box}×${box} 的宫里都没有重复的数字。\n${showGrid(givens)}`,
      stepFormat:
        '一步就是在一个空格里填数，写成“r行c列 = 数字”，行列都从 1 数起，例如 r2c3 = 4。选可填数字最少的那一格；有几种可能，就是几种不同的走法。由此唯一确定的其他格可以写在同一行，用逗号隔开。',
      answerFormat: `写出填好的方格：${size} 行，每行 ${size} 个数字，行与行之间用空格隔开。`,
    };
  }
  return {
    statement: `Solve this ${size}×${size} sudoku. Put a digit from 1 to ${size} in each blank (.), so that no row, column or ${box}×${box} box repeats a digit.\n${showGrid(givens)}`,
    stepFormat:
      'A step puts a digit in a blank, written like r2c3 = 4 for row 2, column 3, counting from 1. Choose the blank with the fewest possible digits; each of those digits is a different step. Cells that it then forces may follow on the same line, after commas.',
    answerFormat: `Write the finished grid as ${size} rows of ${size} digits, with a space between rows.`,
  };
}
