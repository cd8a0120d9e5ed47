import { letterAt } from '@/lib/answers';
import { clip, InputError, say } from '@/lib/core';
import { isRecord } from '../text/parse-json';
import { rowChoices, letterOf, choiceReading, type ListedChoice, type Picked } from './choices';
import type { Roles } from './find-column';
import type { Table } from './header';
import type { Doubt, ListOptions } from './options';
import { cellText, unpacked, type SheetRow } from './sheet';

/** "None", "Na" and "null" are not here: each is the answer to some question. */
const NO_ANSWER = /^(|-+|–|—|\?+|n\/a|<na>|\\N|tbd|todo)$/i;

export interface Answers {
  /** A row's expected answer, or all that are accepted, and its choices. */
  of(row: SheetRow): { expected?: string | string[]; choices?: string[] };
  doubts: Doubt[];
}

export function expectedAnswersIn(
  table: Table,
  { expected = [], choices: choiceColumns = [] }: Roles,
  plain: (cell: unknown) => unknown,
  { answerIs }: ListOptions,
): Answers {
  const choicesOf = ({ cells }: SheetRow): ListedChoice[] =>
    rowChoices(choiceColumns.map((i) => ({ name: table.names[i], cell: cells[i] })));

  function alternativesIn(cell: unknown): unknown[] {
    const list = unpacked(cell);
    if (!Array.isArray(list)) return [cell];
    // As a cell's text, "[2, 5]" is an interval.
    const areAlternatives = answerIs
      ? answerIs !== 'list' && (answerIs === 'any' || list === cell || !isNumberList(list))
      : !isNumberList(list) && (list === cell || list.every((it) => typeof it === 'string'));
    return areAlternatives
      ? list.map((it) => (isRecord(it) ? (it.text ?? it) : it))
      : [cellText(cell)];
  }
  const givenIn = ({ cells }: SheetRow): unknown[] =>
    expected.flatMap((i) => alternativesIn(cells[i])).filter((it) => !NO_ANSWER.test(cellText(it)));
  const picksIn = (row: SheetRow, choices = choicesOf(row)): Picked[] =>
    choices.length > 1
      ? givenIn(row).map((it) => ({ line: row.line, answer: cellText(it), choices }))
      : [];

  const rows = table.rows.filter(({ error }) => !error);
  const { reading, doubt } = choiceReading(
    rows.flatMap((row) => picksIn(row)),
    answerIs,
  );
  const listed = answerIs
    ? undefined
    : rows.find(({ cells }) => expected.some((i) => isNumberList(cells[i])));

  function of(row: SheetRow): ReturnType<Answers['of']> {
    const [choices, given] = [choicesOf(row), givenIn(row)];
    if (given.some(isRecord)) throw new InputError(NOT_AN_ANSWER);
    if (choices.length === 1 || choices.some(({ text }) => text === ''))
      throw new InputError(NOT_CHOICES);
    const top = Math.max(0, ...choices.map(({ score }) => score || 0));
    const accepted =
      top > 0
        ? choices.flatMap(({ score }, i) => (score === top ? letterAt(i) : []))
        : choices.length > 0
          ? picksIn(row, choices).map((pick) => letterOf(pick, reading))
          : [...new Set(given.map((it) => cellText(plain(it))))];
    return {
      ...(accepted.length > 0 && { expected: accepted.length > 1 ? accepted : accepted[0] }),
      ...(choices.length > 0 && { choices: choices.map(({ text }) => text) }),
    };
  }
  const ofList =
    listed && listDoubt(listed.line, expected.map((i) => listed.cells[i]).find(isNumberList));
  return { of, doubts: [doubt, ofList].filter((it) => it !== undefined) };
}

function isNumberList(value: unknown): boolean {
  return (
    Array.isArray(value) &&
    value.length > 1 &&
    value.every((it) => typeof it === 'number' || Array.isArray(it))
  );
}

function listDoubt(line: number, list: unknown): Doubt {
  const shown = clip(cellText(list), 40);
  return {
    why: say(
      `The answer on line ${line} is the list ${shown}. What is right?`,
      `第 ${line} 行的答案是列表 ${shown}。怎样才算答对？`,
    ),
    replies: [
      { label: say('The whole list', '答出整个列表'), options: { answerIs: 'list' } },
      { label: say('Any one of its items', '答出其中任意一项'), options: { answerIs: 'any' } },
    ],
  };
}

const NOT_AN_ANSWER = say(
  'The expected answer is an object. Name the field in it that holds the answer.',
  '预期答案是一个对象。请指明其中哪个字段是答案。',
);
const NOT_CHOICES = say(
  'The choices cannot be told apart. Give each a column, or write them as ["one", "two"].',
  '无法区分各个选项。请每个选项占一列，或写成 ["甲", "乙"]。',
);
