import { InputError, isInputError, say, type Phrase } from '@/lib/core';
import { isSentence } from '@/lib/formats/lists/names';
import { most } from '@/lib/formats/lists/sheet';
import { isMissing, parseNumber } from '@/lib/formats/text/parse-number';
import { columnName } from '@/lib/formats/text/parse-table';
import type { FoundFields, ImportFile } from '../importer';
import { traceReadingOf } from '../traces/read-replies';
import { plainKey, unpackedTexts } from './cells';
import { FIELDS, pathsByField, type Field, type FieldMap, type Paths } from './field-map';
import { NAMES, namesProblem, pathNamed } from './field-names';
import { guessFields } from './guess-fields';
import { countingNote, countsFrom, marksIn } from './labels';
import { valueAt, WHOLE_ROW } from './paths';
import { rowField, splitSteps, type SolutionReading } from './read-row';
import { checkPath, listPaths, rowsOf, type SolutionRow, type Rows } from './rows';

const parsed = new WeakMap<ImportFile, Rows>();

/** With `anyHeader`, a table's first line of several names will do, if no line names a problem. */
export function rowsIn(file: ImportFile, anyHeader = Object.keys(file.map).length > 0): Rows {
  const mapped = Object.values(file.map)
    .flat()
    .filter((path) => path !== '');
  const starts = mapped.flatMap((path) => [path, path.split(/[.[]/)[0]]).map(columnName);
  const isHeader = (names: string[]): boolean =>
    namesProblem(names) ||
    (names.length > 1 && names.some((name) => name !== '' && starts.includes(columnName(name))));
  const rows = parsed.get(file) ?? rowsOf(file, isHeader);
  parsed.set(file, rows);
  if (rows.all.length > 0 || !anyHeader) return rows;
  const loose = rowsOf(
    file,
    (names) => names.filter(Boolean).length > 1 && names.every((it) => it.length < 40),
  );
  // Prose has commas too, but not as many on each line.
  const isEven = ({ value, fault }: SolutionRow): boolean =>
    !fault && Object.values(value as object).at(-1) !== '';
  return most(loose.all, isEven) ? loose : rows;
}

/** A trace can be read without its problem, which a saved reply does not repeat. */
export function isComplete(rows: Rows, paths: Paths): boolean {
  const { problem, completions, steps } = paths;
  const hasSolutions = Boolean(problem?.length && (completions?.length || steps?.length));
  return hasSolutions || traceReadingOf(rows, paths) !== undefined;
}

export function foundIn(paths: Paths): FoundFields['map'] {
  return Object.fromEntries(FIELDS.flatMap((it) => (paths[it]?.length ? [[it, paths[it]]] : [])));
}

/** Settles how the whole file is read, from what a person said and what its rows show. */
export function readingOf(
  rows: Rows,
  map: FieldMap,
): { reading: SolutionReading; found: FoundFields; doubts: Phrase[] } {
  const given = pathsByField(map, FIELDS);
  if (rows.all.length === 0)
    throw new InputError(say('The file has no rows.', '文件中没有数据行。'));
  for (const [field, paths] of Object.entries(given)) {
    for (const path of paths) checkPath(rows, field, path);
  }
  for (const rivals of [
    ['completions', 'steps'],
    ['thinking', 'steps'],
    ['label', 'label1', 'labels'],
  ] as const) {
    const [one, other] = rivals.filter((field) => given[field]?.length);
    if (other) {
      throw new InputError(
        say(`map: give ${one} or ${other}, not both.`, `map：${one} 和 ${other} 只能给出一个。`),
      );
    }
  }
  const { paths, doubts } = guessFields(rows, given);
  if (!isComplete(rows, paths)) throw incomplete(rows, paths);
  const traces = traceReadingOf(rows, paths);
  if (traces) {
    for (const field of ['tokens', 'finish'] as const) {
      const path = pathNamed(
        rows.paths.filter((it) => !it.includes('*')),
        NAMES[field],
      );
      if (path && !paths.completions?.includes(WHOLE_ROW)) paths[field] ??= [path];
    }
    const used = Object.values(paths).flat();
    const isSpare = (path: string): boolean =>
      !used.some((it) => it === WHOLE_ROW || `${path}.`.startsWith(`${it}.`)) &&
      rows.first
        .map((row) => valueAt(row, path))
        .some((it) => typeof it === 'string' && isSentence(it));
    if (!paths.problem && rows.paths.some(isSpare)) doubts.push(NO_PROBLEM);
  }

  const column = (field: Field): unknown[] =>
    paths[field]?.length ? rows.all.map(({ value }) => rowField(value, paths, field)) : [];
  const firstWrong = [...column('label'), ...column('label1')].flat();
  const [path] = paths.label ?? [];
  const isPlainLabel = columnName(path ?? '') === 'label';
  const shown = path === undefined ? 0 : countsFrom(withLengths(rows, paths));
  // A field called "label" counts from 0 by definition, so one bad row cannot shift the rest.
  const from = paths.label1?.length || (shown === 1 && !isPlainLabel) ? 1 : 0;
  if (shown !== 0 && (!isPlainLabel || shown === 1)) {
    doubts.push(countingNote(path, from === 1 ? 1 : undefined));
  }
  const writesNone = firstWrong.some((label) => (parseNumber(label) ?? from) < from);
  const noneIsSound = !writesNone && !isPlainLabel;
  const [named] = paths.label1 ?? paths.label ?? [];
  if (noneIsSound && columnName(named ?? '') !== 'mistakeindex' && firstWrong.some(isMissing)) {
    doubts.push(
      say(
        `A solution with no number in "${named}" was taken to have no wrong step.`,
        `“${named}”中没有数字的解答，被视为没有错误步骤。`,
      ),
    );
  }
  const ratings = new Set(column('labels').flatMap(marksIn).flat().map(String));
  const zeroIsNeutral = ratings.has('-1');
  if (zeroIsNeutral && ratings.has('0')) doubts.push(NEUTRAL);
  const local = column('expected').find((it) => plainKey(it, rows.decimal) !== it);
  if (local !== undefined) {
    const read = plainKey(local, rows.decimal);
    doubts.push(
      say(
        `The table seems to have decimal commas, so the expected answer "${local}" was read as ${read}.`,
        `表格似乎用逗号作小数点，因此预期答案“${local}”被读作 ${read}。`,
      ),
    );
  }
  return {
    reading: { paths, decimal: rows.decimal, from, noneIsSound, zeroIsNeutral, traces },
    found: { map: foundIn(paths), guessed: doubts.length > 0 },
    doubts,
  };
}

const NO_PROBLEM = say(
  'No field was taken for the problem. If one holds it, name it: --map problem=PATH.',
  '没有字段被当作题目。如果有，请指明：--map problem=路径。',
);

const NEUTRAL = say(
  'The labels have both -1 and 0, so 0 was taken for a neutral step, which is no error.',
  '标注中同时有 -1 和 0，因此 0 被视为中性步骤，不算错误。',
);

function withLengths({ all }: Rows, paths: Paths): [unknown, number][] {
  return all.flatMap(({ value }): [unknown, number][] => {
    const label = rowField(value, paths, 'label');
    const written = unpackedTexts(
      rowField(value, paths, paths.steps?.length ? 'steps' : 'completions'),
    );
    try {
      if (!Array.isArray(label)) return [[label, splitSteps(written).length]];
      return Array.isArray(written)
        ? label.map((it, i) => [it, splitSteps(written[i]).length])
        : [];
    } catch (error) {
      // The row is reported when it is read.
      if (isInputError(error)) return [];
      throw error;
    }
  });
}

function incomplete(rows: Rows, paths: Paths): InputError {
  const { en, zh } = listPaths(rows.paths);
  const lacking = paths.problem?.length
    ? say('completions, steps or thinking', 'completions、steps 或 thinking')
    : say('problem', 'problem');
  return new InputError(
    say(
      `map: say which field holds the ${lacking.en}. ${en}`,
      `map：请指明哪个字段是 ${lacking.zh}。${zh}`,
    ),
  );
}
