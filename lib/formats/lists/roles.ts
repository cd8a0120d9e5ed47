import { columnName } from '../text/parse-table';
import { mappedRoles, type Roles } from './find-column';
import { guessPuzzle, guessText, whichColumn } from './guess-roles';
import type { Table } from './header';
import { ALSO_RIGHT, BYSTANDER, CHOICE, EXPECTED, isNamed, nameRank } from './names';
import type { Doubt, ListOptions } from './options';
import { takesProblems } from './problems';
import { counts, isNumeric, most, SAMPLE, cellText, type Sheet } from './sheet';
import type { ListField, TaskColumns } from './task-columns';

/** Each column's role: as the map says, else by its name, else by what it holds, with a doubt. */
export function rolesOf(
  sheet: Sheet,
  table: Table,
  columns: TaskColumns,
  options: ListOptions,
): { roles: Roles; doubts: Doubt[] } {
  const given = mappedRoles(table, columns, options);
  const roles = { ...given };
  const doubts: Doubt[] = [];
  const { names, rows } = table;
  const cellsIn = (column: number): string[] => rows.map(({ cells }) => cellText(cells[column]));
  const free = (): number[] =>
    [...names.keys()].filter(
      (i) =>
        !Object.values(roles).flat().includes(i) && rows.some(({ cells }) => cellText(cells[i])),
    );
  const [problem, ...others] = columns.fields;

  function assign(field: ListField, suits: (column: number) => boolean = () => true): void {
    const ranked = free()
      .map((column) => ({ column, rank: nameRank(names[column], field.names) ?? Infinity }))
      .filter(({ column, rank }) => rank < Infinity && suits(column))
      .sort((a, b) => a.rank - b.rank);
    const parts = free()
      .filter((i) => field.parts?.test(columnName(names[i])))
      .sort((a, b) => names[a].localeCompare(names[b], 'en', { numeric: true }));
    if (ranked.length === 0) return void (parts.length > 1 && (roles[field.id] = parts));
    const [{ column: best, rank }, ...rest] = ranked;
    const [bestCells, chosen, rivals] = [cellsIn(best), [best], [best]];
    for (const other of field.id === 'id' ? [] : rest) {
      const cells = cellsIn(other.column);
      const shared = cells.flatMap((cell, i) =>
        cell && bestCells[i] ? cell === bestCells[i] : [],
      );
      // Rows that were gathered from several places may call one field by several names.
      if (shared.length === 0 && sheet.format === 'json') chosen.push(other.column);
      else if (other.rank === rank && !(shared.length > 0 && shared.every(Boolean)))
        rivals.push(other.column);
    }
    roles[field.id] = chosen;
    if (rivals.length > 1) doubts.push(whichColumn(table, field, rivals, false));
  }

  // A lone column is the problem, whatever it is called.
  if (!roles.problem && names.length === 1 && !isNamed(names[0], EXPECTED)) roles.problem = [0];
  for (const field of others) if (!roles[field.id]) assign(field);
  const has = (id: string): ListField | undefined => others.find((field) => field.id === id);
  if (has('choices') && !roles.choices) {
    const lettered = choiceColumns(names, free(), Boolean(roles.expected?.length));
    if (lettered.length > 1) roles.choices = lettered;
  }
  if (roles.expected && !given.expected && !roles.choices) {
    roles.expected.push(...free().filter((i) => isNamed(names[i], ALSO_RIGHT)));
  }
  if (!roles.problem)
    assign(problem, (i) => takesProblems(table, columns, { ...roles, problem: [i] }));
  const counter = free().find(
    (i) => i === 0 && rows.length > 1 && counts(cellsIn(0).slice(0, SAMPLE)),
  );
  if (!roles.id && counter !== undefined && columns.reads === 'text') roles.id = [counter];

  if (!roles.problem) {
    const guess = (columns.reads === 'text' ? guessText : guessPuzzle)(
      sheet,
      table,
      columns,
      roles,
      free(),
    );
    Object.assign(roles, guess.roles);
    if (guess.doubt) return { roles, doubts: [...doubts, guess.doubt] };
    if (roles.problem === undefined) assign(problem);
  }

  // A column that is left over may be the answer, or the target, under a name that is not known.
  const wanted = has('expected') ?? has('target');
  const isScored = roles.choices?.some((i) => /scores$/i.test(names[i])) || roles.checker?.length;
  if (wanted && !roles[wanted.id] && !isScored) {
    const left = free().filter((i) =>
      wanted.id === 'target'
        ? (names[i] === ''
            ? i > Math.max(...(roles.problem ?? []))
            : isNamed(names[i], [...EXPECTED, /^result$/])) &&
          cellsIn(i).every((it) => /^\d*$/.test(it)) &&
          cellsIn(i).some((it) => it && it !== '24')
        : !isNamed(names[i], [BYSTANDER, ...columns.fields.at(-1)!.names]) &&
          !(isNamed(names[i], problem.names) && most(cellsIn(i), isNumeric)),
    );
    if (left.length > 0) doubts.push(whichColumn(table, wanted, left, true));
  }
  return { roles, doubts };
}

/** Columns named in order from the first choice: A, B, C, or option 1, option 2. */
function choiceColumns(names: string[], free: number[], hasAnswer: boolean): number[] {
  const places = free.flatMap((column) => {
    const name = columnName(names[column]);
    const label = CHOICE.exec(name)?.slice(1).find(Boolean);
    // Beside no other answer, "Answer 1" and "Answer 2" may both be right.
    if (!label || (name.startsWith('answer') && !hasAnswer)) return [];
    return [{ column, place: /\d/.test(label) ? +label : label.charCodeAt(0) - 96 }];
  });
  places.sort((a, b) => a.place - b.place);
  const inOrder = places.filter(
    ({ place }, i) => place === places[0].place + i && places[0].place <= 1,
  );
  return inOrder.map(({ column }) => column);
}
