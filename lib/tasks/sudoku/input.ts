import { InputError, say } from '@/lib/core';
import { normalise } from '@/lib/reasoning';
import { BLANK_CELL, firstClash } from './grid';

/** White space, and the rules and brackets that people draw a grid with. */
const FRAME = /[\s|,;/+\-[\]"'、─-╬]/g;

export function readGrid(input: string): string {
  const typed = Array.from(normalise(input).replace(FRAME, ''));
  const cells = typed.map((cell) => ('0_'.includes(cell) ? BLANK_CELL : cell));
  const stray = cells.findIndex((cell) => !/[1-9.]/.test(cell));
  if (cells.length !== 16 && cells.length !== 81) {
    if (stray >= 0) throw strayCell(cells[stray], `cell ${stray + 1}`, `第 ${stray + 1} 格`, 9);
    throw new InputError(
      say(
        `it has ${cells.length} cells, but a sudoku has 16 (4×4) or 81 (9×9). Write 0 or . for a blank.`,
        `共有 ${cells.length} 格，但数独应有 16 格（4×4）或 81 格（9×9）。空格请写 0 或 .。`,
      ),
    );
  }
  const size = Math.sqrt(cells.length);
  const wrong = cells.findIndex((cell) => cell !== BLANK_CELL && !(Number(cell) <= size));
  if (wrong >= 0) {
    const [row, column] = [Math.floor(wrong / size) + 1, (wrong % size) + 1];
    throw strayCell(
      cells[wrong],
      `row ${row}, column ${column}`,
      `第 ${row} 行第 ${column} 列`,
      size,
    );
  }
  const grid = cells.join('');
  const clash = firstClash(grid);
  if (clash) throw new InputError(clash);
  if (grid.includes(BLANK_CELL)) return grid;
  throw new InputError(say('the grid has no blank to fill.', '这个数独没有空格可填。'));
}

function strayCell(cell: string, place: string, placeInChinese: string, size: number): InputError {
  return new InputError(
    say(
      `${place} is "${cell}". Use 1 to ${size}, and 0 or . for a blank.`,
      `${placeInChinese}是“${cell}”。请使用 1 到 ${size}，空格写 0 或 .。`,
    ),
  );
}
