import type { Source } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { UNKNOWN } from '@/lib/formats/unknown';
import { checkCount, type Items } from '../each-run';
import type { Importer, ImportFile } from '../importer';
import { metaFrom } from '../imported-log';

type Fields = Record<string, unknown>;

/** One run of a file that the Tree of Thoughts reference code, or a fork of it, wrote. */
export interface LoggedRun {
  label: string;
  fields: Fields;
  source: Omit<Source, 'format'>;
}

const READ_ELSEWHERE = ['idx', 'steps', 'ys', 'infos', 'accs', 'usage_so_far'];

type IsRun = (fields: Fields) => boolean;

/** The runs are the file itself, its items, its values, or the items of its values. */
function findRuns(data: unknown, isRun: IsRun): [string, unknown][] {
  const within = (holder: unknown): [string, unknown][] => {
    if (typeof holder !== 'object' || holder === null) return [];
    if (!holdsRuns(Array.isArray(holder) ? holder : Object.values(holder), isRun)) return [];
    return Object.entries(holder).filter(([, value]) => standsForRun(value, isRun));
  };
  if (isRecord(data) && isRun(data)) return [['0', data]];
  const direct = within(data);
  if (direct.length > 0 || typeof data !== 'object' || data === null) return direct;
  return Object.values(data).flatMap(within);
}

function holdsRuns(items: unknown[], isRun: IsRun): boolean {
  return items.some((item) => isRecord(item) && isRun(item));
}

/** A record with an id but nothing else is a damaged run, and must not vanish unremarked. */
function standsForRun(item: unknown, isRun: IsRun): boolean {
  return isRecord(item) && (isRun(item) || 'idx' in item);
}

/** The parts of an importer that find its runs in a file. */
export function findingRuns(isRun: IsRun): Pick<Importer, 'recognises' | 'streams' | 'itemsAre'> {
  return {
    recognises: ({ data }) => findRuns(data, isRun).length > 0,
    streams: (first) => holdsRuns(first, isRun),
    itemsAre: (_, list) => (holdsRuns(list, isRun) ? 'runs' : undefined),
  };
}

function* loggedRuns(file: ImportFile, isRun: IsRun): Generator<LoggedRun> {
  let before: Totals = {};
  for (const [key, value] of file.items
    ? runsAmong(file.items, isRun)
    : findRuns(file.data, isRun)) {
    const fields = value as Fields;
    const label = asText(fields.idx ?? key);
    const totals = loggedUsage(fields.usage_so_far);
    const usage = totals && spentSince(before, totals);
    before = totals ?? before;
    const extra = Object.entries(fields).filter(([name]) => !READ_ELSEWHERE.includes(name));
    yield { label, fields, source: { label, usage, meta: metaFrom(Object.fromEntries(extra)) } };
  }
}

function* runsAmong(items: Iterable<unknown>, isRun: IsRun): Generator<[string, unknown]> {
  let index = 0;
  for (const item of items) {
    if (standsForRun(item, isRun)) yield [String(index), item];
    index += 1;
  }
}

/** Shows each run to `look`, and then gives them to be read again. */
export function surveyedRuns(
  file: ImportFile,
  isRun: IsRun,
  look?: (run: LoggedRun) => void,
): Items<LoggedRun> {
  let length = 0;
  for (const run of loggedRuns(file, isRun)) {
    checkCount(++length);
    look?.(run);
  }
  return { length, [Symbol.iterator]: () => loggedRuns(file, isRun) };
}

type Totals = Partial<Record<'inputTokens' | 'outputTokens' | 'cost', number>>;

/** Tokens and cost, by the names of OpenAI's API. */
export function loggedUsage(usage: unknown): Totals | undefined {
  if (!isRecord(usage)) return undefined;
  const inputTokens = parseNumber(usage.prompt_tokens);
  const outputTokens = parseNumber(usage.completion_tokens);
  const cost = parseNumber(usage.cost);
  // Forks that do not meter their model write zeros, and no search is free.
  if (inputTokens === 0 && outputTokens === 0) return undefined;
  // Some forks price a local model at one for each token, which is a count and not money.
  const isCount = cost === (inputTokens ?? 0) + (outputTokens ?? 0);
  return { inputTokens, outputTokens, cost: isCount ? undefined : cost };
}

/** The figures are cumulative. When they fall, the program was started again from nothing. */
function spentSince(before: Totals, now: Totals): Totals {
  const restarted = (now.outputTokens ?? 0) < (before.outputTokens ?? 0);
  const spent = (name: keyof Totals): number | undefined => {
    const total = now[name];
    if (total === undefined || restarted) return total;
    return Math.max(0, Number((total - (before[name] ?? 0)).toFixed(9)));
  };
  return {
    inputTokens: spent('inputTokens'),
    outputTokens: spent('outputTokens'),
    cost: spent('cost'),
  };
}

/** The settings that the reference code puts in a log's name: "gpt-4_0.7_propose1_value3_…". */
export function settingsIn(name: string): { model: string; samples?: number } {
  const model = /^(.{1,100}?)_\d\.\d+_(?:propose|sample|naive|generate)/.exec(name)?.[1];
  const samples = Number(/_(?:value|vote)(\d{1,3})_/.exec(name)?.[1]);
  return { model: model ?? UNKNOWN, samples: samples || undefined };
}

/** The reward that the log gave to each of its last paths. */
export function rewardsOf({ infos }: Fields): (number | undefined)[] {
  if (!Array.isArray(infos)) return [];
  return infos.map((info) => parseNumber(isRecord(info) ? info.r : info));
}
