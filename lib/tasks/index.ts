import { say, type Task } from '@/lib/core';
import { code } from './code';
import { crossword } from './crossword';
import { game24 } from './game24';
import { jumps } from './jumps';
import { river } from './river';
import { sudoku } from './sudoku';
import { question } from './question';
import { custom } from './custom';
import { planning } from './planning';
import { sorting } from './sorting';
import { writing } from './writing';

/** In the order that the page and the command line offer them. */
export const TASK_GROUPS = [
  { title: say('Common', '常用'), members: [game24, question, custom] },
  { title: say('More puzzles', '更多谜题'), members: [river, sudoku, jumps, crossword, sorting] },
  { title: say('Code and prose', '代码与写作'), members: [code, writing, planning] },
];

export const TASKS: Task[] = TASK_GROUPS.flatMap(({ members }) => members);
