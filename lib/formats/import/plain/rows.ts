import { clip, InputError, say, type Phrase } from '@/lib/core';
import { asText } from '@/lib/formats/text/parse-json';
import {
  decimalMarkOf,
  isAmbiguous,
  isMissing,
  parseNumber,
  type DecimalMark,
} from '@/lib/formats/text/parse-number';
import type { ImportFile } from '../importer';
import { keysOf } from './fields';

/** A thought's fields as the file has them. */
export interface ThoughtFields {
  record: Record<string, unknown>;
  place: Phrase;
}

/** One thought of a file, before its parents are looked up. */
export interface ThoughtRow {
  place: Phrase;
  id: unknown;
  parents: unknown[];
  /** The ids of its children, in a list that links that way. */
  children?: unknown[];
  text?: string;
  score?: number;
  successRate?: number;
  status?: string;
  /** The fields that have no meaning here. */
  extra: Record<string, unknown>;
}

const FIELDS = ['id', 'parent', 'parents', 'children', 'text', 'score', 'status'] as const;

/** `usual` is the decimal mark to go by where the scores themselves do not show one. */
export function rowsFrom(
  entries: ThoughtFields[],
  file: ImportFile,
  usual: DecimalMark = '.',
): ThoughtRow[] {
  const split = entries.map(({ record, place }) => {
    const keys = keysOf(record);
    const extra = { ...record };
    const [id, parent, others, children, text, score, status] = FIELDS.map((field) => {
      const key = keys[field];
      if (key === undefined) return undefined;
      if (field !== 'children') delete extra[key];
      return record[key];
    });
    const successRate = takeRate(extra, keys.successRate);
    const row: ThoughtRow = {
      successRate,
      place,
      id,
      parents: [parent, ...listOf(others)].filter((it) => it !== undefined),
      children: children === undefined ? undefined : listOf(children),
      text: text === undefined ? undefined : asText(text),
      status: typeof status === 'string' ? status.trim().toLowerCase() : undefined,
      extra: { status, ...extra },
    };
    return { row, score };
  });
  const scores = split.map(({ score }) => score);
  const mark = decimalMarkOf(scores) ?? guessMark(scores, usual, file);
  return split.map(({ row, score }) => ({ ...row, score: scoreOf(score, mark, row.place) }));
}

/** A figure that is no share stays among the other fields. */
function takeRate(fields: Record<string, unknown>, key?: string): number | undefined {
  const rate = key === undefined ? undefined : parseNumber(fields[key]);
  if (rate === undefined || rate < 0 || rate > 1) return undefined;
  delete fields[key!];
  return rate;
}

function guessMark(scores: unknown[], usual: DecimalMark, file: ImportFile): DecimalMark {
  const unsure = scores.filter(isAmbiguous).map((score) => asText(score).trim());
  if (unsure.length === 0) return usual;
  // Whoever pads decimals to "12,000" does not write a bare "900" beside it.
  const padded = unsure.find((score) => score.endsWith('00'));
  const groups = padded && scores.some((score) => /^\d{3}$/.test(asText(score).trim()));
  const mark = groups ? (padded.includes(',') ? '.' : ',') : usual;
  // A point is what programs write, so only a comma or a grouping is worth a word.
  const shown = unsure.find((score) => mark === ',' || score.includes(','));
  if (shown) {
    const [read, other] = [parseNumber(shown, mark), parseNumber(shown, mark === '.' ? ',' : '.')];
    file.warn(
      say(
        `The score "${shown}" was read as ${read}. If it means ${other}, write it so and import the file again.`,
        `分数“${shown}”被读作 ${read}。如果它表示 ${other}，请改成这种写法后重新导入。`,
      ),
    );
  }
  return mark;
}

function listOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return typeof value === 'string' ? (value.match(/[^\s,;[\]"']+/g) ?? []) : [value];
}

function scoreOf(value: unknown, mark: DecimalMark, place: Phrase): number | undefined {
  const score = parseNumber(value, mark);
  if (score !== undefined || isMissing(value)) return score;
  const shown = clip(asText(value), 40);
  throw faultAt(place, say(`the score "${shown}" is not a number.`, `分数“${shown}”不是数字。`));
}

export function faultAt(place: Phrase, cause: Phrase): InputError {
  const where = place.en[0].toUpperCase() + place.en.slice(1);
  return new InputError(say(`${where}: ${cause.en}`, `${place.zh}：${cause.zh}`));
}
