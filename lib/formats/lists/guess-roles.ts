import { inLanguage, say, type Phrase } from '@/lib/core';
import { pathOf, columnTitle, type Roles } from './find-column';
import type { Table } from './header';
import { BYSTANDER, EXPECTED, isNamed, nameRank } from './names';
import type { Doubt, ListOptions } from './options';
import { takesProblems } from './problems';
import { counts, isNumeric, most, SAMPLE, cellText, type Sheet } from './sheet';
import type { ListField, TaskColumns } from './task-columns';

interface Guess {
  roles: Roles;
  doubt?: Doubt;
}

const MOST_REPLIES = 6;

export function mapOf(table: Table, roles: Roles): NonNullable<ListOptions['map']> {
  return Object.fromEntries(
    Object.entries(roles).map(([id, columns]) => [id, columns.map((it) => pathOf(table, it))]),
  );
}

/** Asks which of some columns a field is in. */
export function whichColumn(
  table: Table,
  field: ListField,
  among: number[],
  orNone: boolean,
): Doubt {
  const reply = (label: Phrase, columns: number[]): Doubt['replies'][number] => ({
    label,
    options: { map: mapOf(table, { [field.id]: columns }) },
  });
  return {
    why: say(
      `Which column holds the ${field.label.en.toLowerCase()}?`,
      `哪一列是${field.label.zh}？`,
    ),
    replies: [
      ...among.slice(0, MOST_REPLIES).map((column) => reply(columnTitle(table, column), [column])),
      ...(orNone ? [reply(say('None of them', '都不是'), [])] : []),
    ],
  };
}

/** "Problem: column 2; Expected answer: column 3". */
function replyOf(table: Table, { fields }: TaskColumns, roles: Roles): Doubt['replies'][number] {
  const parts = (language: 'en' | 'zh', colon: string, comma: string): string[] =>
    fields.flatMap(({ id, label }) => {
      const titles = (roles[id] ?? []).map((column) => columnTitle(table, column)[language]);
      const none = roles[id] ? inLanguage(say('none', '无'), language) : '';
      const said = titles.join(comma) || none;
      return said ? `${inLanguage(label, language)}${colon}${said}` : [];
    });
  return {
    label: say(parts('en', ': ', ', ').join('; '), parts('zh', '：', '、').join('；')),
    options: { map: mapOf(table, roles) },
  };
}

function doubtAbout(sheet: Sheet, table: Table, columns: TaskColumns, readings: Roles[]): Doubt {
  const wholeLines = {
    label: say('Each whole line is a problem', '每一整行就是一道题'),
    options: { delimiter: 'none' as const },
  };
  return {
    why: table.names.some(Boolean)
      ? say(
          'No column’s name says that it holds the problem. How is the table to be read?',
          '从列名看不出哪一列是题目。这张表该怎么读？',
        )
      : say(
          'The rows have several parts, and no header. How are they to be read?',
          '每行有好几部分，又没有表头。该怎么读？',
        ),
    replies: [
      ...readings.map((roles) => replyOf(table, columns, roles)),
      ...(sheet.guessed && !table.header ? [wholeLines] : []),
    ],
  };
}

function sampleIn({ rows }: Table, column: number): string[] {
  return rows.slice(0, SAMPLE).map(({ cells }) => cellText(cells[column]));
}

/** Where any text could be the problem: the longest is, and the last column is its answer. */
export function guessText(
  sheet: Sheet,
  table: Table,
  columns: TaskColumns,
  known: Roles,
  free: number[],
): Guess {
  const weight = (column: number): number =>
    sampleIn(table, column).reduce(
      (sum, it) => sum + (isNumeric(it) ? 0 : it.length) + 40 * Number(/[?？]$/.test(it)),
      0,
    );
  const [problem] = free.toSorted((a, b) => weight(b) - weight(a));
  if (problem === undefined) return { roles: {} };
  if (
    free.length === 1 &&
    !sheet.guessed &&
    !isNamed(table.names[problem], [BYSTANDER]) &&
    (table.names.some(Boolean) || !known.id)
  ) {
    return { roles: { problem: [problem] } };
  }
  const has = (id: string): boolean => !known[id] && columns.fields.some((it) => it.id === id);
  const bare: Roles = { problem: [problem], ...(has('expected') && { expected: [] }) };
  const rest = free.filter((i) => i !== problem && !isNamed(table.names[i], [BYSTANDER]));
  const last = rest.at(-1);
  if (last === undefined || !has('expected')) {
    return { roles: bare, doubt: doubtAbout(sheet, table, columns, [bare]) };
  }
  const between = rest.filter((i) => i > problem && i < last);
  const isLettered = between.length > 1 && most(sampleIn(table, last), (it) => /^[A-Z]$/i.test(it));
  const roles = {
    ...bare,
    expected: [last],
    ...(isLettered && has('choices') && { choices: between }),
  };
  const others = isLettered
    ? []
    : rest
        .slice(0, -1)
        .slice(-2)
        .map((i) => ({ ...bare, expected: [i] }));
  return { roles, doubt: doubtAbout(sheet, table, columns, [roles, ...others, bare]) };
}

/** Where the task knows its puzzles: the column that it takes, or else the row's cells together. */
export function guessPuzzle(
  sheet: Sheet,
  table: Table,
  columns: TaskColumns,
  known: Roles,
  free: number[],
): Guess {
  const works = (roles: Roles): boolean => takesProblems(table, columns, { ...known, ...roles });
  if (works({ problem: [] })) return { roles: { problem: [] } };
  const [field] = columns.fields;
  const taken = free.filter(
    (i) => !isNamed(table.names[i], [BYSTANDER, ...EXPECTED]) && works({ problem: [i] }),
  );
  if (taken.length > 0) {
    const among = [...taken, ...free.filter((i) => nameRank(table.names[i], field.names) === 0)];
    const doubt = among.length > 1 ? whichColumn(table, field, among, false) : undefined;
    return { roles: { problem: [taken[0]] }, doubt };
  }
  if (free.some((i) => nameRank(table.names[i], field.names) === 0) && table.names.every(Boolean))
    return { roles: {} };
  const isPart = (i: number): boolean =>
    columns.reads !== 'numbers' || sampleIn(table, i).some((it) => /^[-+±.\d]|^[AJQK]$/i.test(it));
  const all = free.filter((i) => isPart(i) && !isNamed(table.names[i], [BYSTANDER, ...EXPECTED]));
  if (all.length === 0 || (!works({ problem: all }) && table.names.some(Boolean)))
    return { roles: {} };

  // Four numbers are a hand. Of more, the first may be the row's number and the last its target.
  const hasTarget = !known.target && columns.fields.some(({ id }) => id === 'target');
  const isLarge = (i: number): boolean => sampleIn(table, i).every((it) => +it > 13);
  const isLong = all.length > 4 || (!hasTarget && table.rows.length > 2);
  const hasId = isLong && !known.id && table.rows.length > 1 && counts(sampleIn(table, all[0]));
  const endsInTarget =
    hasTarget &&
    all.length > 4 &&
    (table.names.some(Boolean) || (isLarge(all.at(-1)!) && !isLarge(all.at(-2)!)));
  const whole: Roles = { problem: all };
  if (!hasId && !endsInTarget) return { roles: whole };
  const parted = (id: boolean, target: boolean): Roles => ({
    problem: all.slice(Number(id), target ? -1 : undefined),
    ...(id && { id: [all[0]] }),
    ...(target && { target: all.slice(-1) }),
  });
  const readings = [
    parted(hasId, endsInTarget),
    ...(hasId && endsInTarget ? [parted(true, false)] : []),
  ];
  return { roles: readings[0], doubt: doubtAbout(sheet, table, columns, [...readings, whole]) };
}
