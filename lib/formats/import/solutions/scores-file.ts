import { InputError, isInputError, say, type Phrase } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { columnName } from '@/lib/formats/text/parse-table';
import { openFile, type ImportOptions } from '../open-file';
import { judgeScale } from '../scale';
import { isBlank, scoresOf, unpackedList, type StepScores } from './cells';
import { pathsByField } from './field-map';
import { NAMES, pathNamed } from './field-names';
import { valueAt } from './paths';
import { checkPath, listPaths, rowsOf, type Rows } from './rows';

/** One solution's scores, from 0 to 1. The samples of one row have its id, and come in order. */
interface ScoreRow {
  id?: string;
  scores: StepScores;
}

/**
 * Reads a judge's scores for solutions that another file holds. `map` may name `id` and `scores`.
 * A damaged row refuses the file, since leaving it out would shift a join by order.
 */
export function readScores(
  bytes: Uint8Array,
  name: string,
  options: ImportOptions = {},
): { rows: ScoreRow[]; warnings: Phrase[] } {
  const { file, fault } = openFile(bytes, name, options);
  if (fault) throw fault;
  if (file.cutOff) throw new InputError(file.cutOff);
  const given = pathsByField(file.map, ['id', 'scores']);
  const names = [...NAMES.scores, ...(given.scores ?? []).map((path) => path.split(/[.[]/)[0])];
  const isHeader = (header: string[]): boolean =>
    header.some((it) => pathNamed([it], names.map(columnName)));
  const rows = rowsOf(
    { ...file, data: bareLines(file.text) ?? byId(file.data, isHeader) },
    isHeader,
  );
  for (const [field, paths] of Object.entries(given)) {
    for (const path of paths) checkPath(rows, field, path);
  }
  const top = rows.paths.filter((path) => !path.includes('*'));
  const idPath = given.id ? given.id[0] : pathNamed(top, [...NAMES.id, ...NAMES.problemId]);
  const scorePath = given.scores?.[0] ?? pathNamed(rows.paths, NAMES.scores);
  if (rows.all.length === 0 || (!scorePath && rows.first.some(isRecord))) throw noScores(rows);

  const cells = rows.all.map(({ value }) =>
    unpackedList(isRecord(value) ? valueAt(value, scorePath ?? '') : value, rows.decimal),
  );
  const areClasses = cells.every((cell) => !Array.isArray(cell) || cell.every(isDistribution));
  const read = rows.all.flatMap(({ value, place, fault }, i) => {
    const [cell, id] = [cells[i], idPath && valueAt(value, idPath)];
    const samples = !areClasses && Array.isArray(cell) && cell.some(Array.isArray) ? cell : [cell];
    try {
      if (fault) throw new InputError(fault);
      return samples.map((sample) => ({
        id: isBlank(id) ? undefined : asText(id).trim(),
        scores: scoresOf(sample, rows.decimal) ?? [],
      }));
    } catch (error) {
      if (!isInputError(error)) throw error;
      const { en, zh = en } = error.phrase;
      throw new InputError(say(`${place.en}: ${en}`, `${place.zh}：${zh}`));
    }
  });
  const scale = judgeScale(read.flatMap(({ scores }) => scores.filter((it) => it !== null)));
  const scaled = (raw: number | null): number | null =>
    raw === null ? null : scale.judge(raw).score;
  return {
    rows: read.map(({ id, scores }) => ({ id, scores: scores.map(scaled) })),
    warnings: scale.note ? [scale.note] : [],
  };
}

/** A step's chances of being bad, neutral or good add up to 1. A sample's step scores do not. */
function isDistribution(item: unknown): boolean {
  if (!Array.isArray(item) || item.length < 2) return false;
  return Math.abs(item.reduce((sum: number, it) => sum + Number(it), 0) - 1) < 0.02;
}

/** A number on each line, with no header. */
function bareLines(text: string): string[] | undefined {
  const lines = text.trim().split('\n');
  return lines.every((line) => parseNumber(line) !== undefined) ? lines : undefined;
}

/** An object that holds each solution's scores under its id. */
function byId(data: unknown, isHeader: (names: string[]) => boolean): unknown {
  if (!isRecord(data)) return data;
  const isScores = (it: unknown): boolean =>
    [it].flat(2).every((x) => x === null || typeof x === 'number');
  if (isHeader(Object.keys(data)) || !Object.values(data).every(isScores)) return data;
  return Object.entries(data).map(([id, scores]) => ({ id, scores }));
}

function noScores({ paths }: Rows): InputError {
  const { en, zh } = paths.length > 0 ? listPaths(paths) : say('', '');
  return new InputError(
    say(
      `No scores were found. Expected rows of {id, scores}, or a path that says where they are. ${en}`.trim(),
      `没有找到分数。应为由 {id, scores} 组成的行，或给出分数所在的路径。${zh}`,
    ),
  );
}
