import type { Source } from '@/lib/core';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { parseNumber } from '@/lib/formats/text/parse-number';
import { UNKNOWN } from '@/lib/formats/unknown';
import type { ImportFile } from '../importer';
import { metaFrom } from '../imported-log';

type Fields = Record<string, unknown>;

/** One run of a file that the Tree of Thoughts reference code, or a fork of it, wrote. */
export interface LoggedRun {
  label: string;
  fields: Fields;
  source: Omit<Source, 'format'>;
}

const READ_ELSEWHERE = ['idx', 'steps', 'ys', 'infos', 'accs', 'usage_so_far'];

/** The runs are the file itself, its items, its values, or the items of its values. */
export function findRuns(data: unknown, isRun: (fields: Fields) => boolean): [string, unknown][] {
  const accepts = (value: unknown): boolean => isRecord(value) && isRun(value);
  const within = (holder: unknown): [string, unknown][] => {
    if (typeof holder !== 'object' || holder === null) return [];
    const entries = Object.entries(holder);
    if (!entries.some(([, value]) => accepts(value))) return [];
    // A record with an id but nothing else is a damaged run, and must not vanish unremarked.
    return entries.filter(([, value]) => accepts(value) || (isRecord(value) && 'idx' in value));
  };
  if (accepts(data)) return [['0', data]];
  const direct = within(data);
  if (direct.length > 0 || typeof data !== 'object' || data === null) return direct;
  return Object.values(data).flatMap(within);
}

export function loggedRuns(file: ImportFile, isRun: (fields: Fields) => boolean): LoggedRun[] {
  let before: Totals = {};
  return findRuns(file.data, isRun).map(([key, value]) => {
    const fields = value as Fields;
    const label = asText(fields.idx ?? key);
    const totals = totalsOf(fields.usage_so_far);
    const usage = totals && spentSince(before, totals);
    before = totals ?? before;
    const extra = Object.entries(fields).filter(([name]) => !READ_ELSEWHERE.includes(name));
    return { label, fields, source: { label, usage, meta: metaFrom(Object.fromEntries(extra)) } };
  });
}

type Totals = Partial<Record<'inputTokens' | 'outputTokens' | 'cost', number>>;

/** Tokens and cost, by the names of OpenAI's API. */
export function totalsOf(usage: unknown): Totals | undefined {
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
