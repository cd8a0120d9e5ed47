import { choose, counted, isInputError, say, type Task } from '@/lib/core';
import { TASKS } from '@/lib/tasks';
import { readQuestion } from '@/lib/tasks/question/input';
import { isSentence, PROBLEM, nameRank } from '../lists/names';
import { readList, type List } from '../lists/read-list';
import { most, SAMPLE, cellText, unpacked } from '../lists/sheet';
import { accepts, columnsFor } from '../lists/task-columns';
import type { FileFinding } from './recognised';

/**
 * The tasks that know their own inputs, in the order to try them. Each takes more than a stranger
 * would mean by it (any three numbers are years and a jump), so an input must also look the part.
 */
const PUZZLES: Record<string, RegExp> = {
  sudoku: /^(?:[^\d._]*[\d._]){16}/,
  jumps: /^\D*\d{3,4}\D+\d{3,4}\D.*?[-+±]\d/s,
  game24: /(?:[\dAJQK][^\dAJQK.]+){2}[\dAJQK]/i,
  sorting: /^[\s[(]*(?:-?[\d.]+[\s,]+){6}/,
  river: /^(?![^?？]*[?？]).*?(?:conflicts|冲突|\p{L} ?> ?\p{L}|\b(?:eats|chases|wolf)\b|狼)/su,
  crossword: /^\s*(?:[[{]|h1\b|across\b|横)/i,
  code: /function\b|=>/,
};
const LONGEST_QUESTION = 2000;
const TITLE_LINES = 5;
const ENDS_ASKING = /[?？]["”’)]?$/;
const ORDERS =
  /(?:^|[.!] )(?:find|solve|compute|calculate|evaluate|simplify|prove|show|determine|explain|write|list|name|use|plan|what|which|how|why|who) |(?:^|[，。])(?:求|计算|证明|请|解方程)/i;

/** Whether prose comes to an answer, as a model's work does and a problem does not. */
export function concludes(text: string): boolean {
  return /\banswer(?: is\b|:)|\\boxed|\btherefore\b|答案[是为：]|所以/i.test(text);
}

function taskNamed(id: string): Task {
  return choose(TASKS, id, 'task');
}

function isPuzzle(id: string, input: string): boolean {
  return PUZZLES[id].test(input) && accepts(columnsFor(taskNamed(id)), input);
}

/** Whether a text is a question, with or without its expected answer. */
function asks(text: string): boolean {
  if (text.length > LONGEST_QUESTION || !accepts(columnsFor(taskNamed('question')), text)) {
    return false;
  }
  const { question } = readQuestion(text);
  const stem = question.replace(/(?:\n\(?[A-H][).] .*)+$/, '').trim();
  return ENDS_ASKING.test(stem) || (!concludes(stem) && ORDERS.test(stem));
}

function oneProblem(id: string, input: string): FileFinding {
  const { en, zh } = taskNamed(id).title;
  const found = say(`One problem, for the task “${en}”.`, `一道题，任务是“${zh}”。`);
  return { kind: 'problem', found, task: id, spec: { task: id, input } };
}

/** A whole text that is one puzzle. Rows of numbers are a list, unless they make a grid. */
export function onePuzzle(text: string): FileFinding | undefined {
  const isLine = !text.includes('\n');
  const id = Object.keys(PUZZLES)
    .filter((it) => isLine || !['jumps', 'game24', 'sorting'].includes(it))
    .find((it) => isPuzzle(it, text));
  return id === undefined ? undefined : oneProblem(id, text);
}

export function oneQuestion(text: string): FileFinding | undefined {
  return asks(text) ? oneProblem('question', text) : undefined;
}

async function tryList(bytes: Uint8Array, id: string): Promise<List | undefined> {
  try {
    return await readList(bytes, '', taskNamed(id));
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}

function listOf({ rows, columns: { task } }: List, isWhole: boolean): FileFinding {
  const { en, zh } = task.title;
  const size = isWhole
    ? say(counted(rows.length, 'problem'), `${rows.length} 道题`)
    : say('problems', '多道题');
  const found = say(`A list of ${size.en}, for the task “${en}”.`, `${size.zh}，任务是“${zh}”。`);
  return { kind: 'list', found, task: task.id };
}

/** A column that has no role and holds prose or lists may be a model's work, and no mere tag. */
function holdsMore({ table: { names, rows }, roles }: List): boolean {
  const taken = Object.values(roles).flat();
  const isWork = (cell: unknown): boolean =>
    Array.isArray(unpacked(cell)) || isSentence(cellText(cell));
  return names.some(
    (_, i) => !taken.includes(i) && most(rows.slice(0, SAMPLE), ({ cells }) => isWork(cells[i])),
  );
}

/** Puzzles or questions, in a table or one to a line, with nothing that looks like their results. */
export async function problemList(
  bytes: Uint8Array,
  isWhole: boolean,
): Promise<FileFinding | undefined> {
  for (const id of Object.keys(PUZZLES)) {
    const list = await tryList(bytes, id);
    const rows = list?.rows.slice(0, SAMPLE) ?? [];
    const isOwn = rows.length > 0 && most(rows, (row) => !row.error && isPuzzle(id, row.input));
    if (!list || !isOwn) continue;
    return list.rows.length === 1 ? oneProblem(id, rows[0].input) : listOf(list, isWhole);
  }
  const list = await tryList(bytes, 'question');
  if (!list || (list.doubts.length > 0 && holdsMore(list))) return undefined;
  const { table, roles, rows } = list;
  const isHeaded = roles.problem?.some((i) => (nameRank(table.names[i], PROBLEM) ?? 1) < 1);
  // A table in the middle of a document is no list.
  if (table.skipped.length > rows.length + TITLE_LINES) return undefined;
  if (rows.length === 1 && isHeaded && !rows[0].error) return oneProblem('question', rows[0].input);
  const asked = rows.slice(0, SAMPLE).filter(({ input, error }) => !error && asks(input));
  const areQuestions = asked.length > 1 && asked.length * 3 > Math.min(rows.length, SAMPLE) * 2;
  return isHeaded || areQuestions || list.sheets.length > 1 ? listOf(list, isWhole) : undefined;
}
