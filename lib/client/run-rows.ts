import {
  counted,
  inLanguage,
  languageSchema,
  say,
  type BatchView,
  type Phrase,
  type Run,
} from '@/lib/core';
import { countThoughts, formatMoment } from './figures';
import { describeMethod } from './method-names';
import { BATCH_KIND_NAMES, CAVEAT_NAMES, dotted, stateName } from './run-names';

function moment(time: number, timeZone?: string): Phrase {
  return say(formatMoment(time, 'en', timeZone), formatMoment(time, 'zh', timeZone));
}

/** The line under a run's name in a list. */
export function runDetails(run: Run): Phrase {
  return dotted([describeMethod(run), countThoughts(run.thoughts), moment(run.createdAt)]);
}

export function batchDetails(
  { kind, live, runs, solved, createdAt }: BatchView,
  timeZone?: string,
): Phrase {
  return dotted([
    live ? say('Sent live', '实时接收') : BATCH_KIND_NAMES[kind],
    say(counted(runs, 'run'), `${runs} 次运行`),
    say(`${solved} solved`, `解出 ${solved} 个`),
    moment(createdAt, timeZone),
  ]);
}

/** The form in which rows and what is typed are compared. */
export function searchForm(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
}

function inEachLanguage(parts: (Phrase | string | null | false)[]): string {
  const texts = parts.flatMap((part) => {
    if (!part || typeof part === 'string') return part || [];
    return languageSchema.options.map((language) => inLanguage(part, language));
  });
  return [...new Set(texts)].map(searchForm).join('\n');
}

/** All that a batch's row shows. */
export function batchText(batch: BatchView, timeZone?: string): string {
  const { name, simulated } = batch;
  return inEachLanguage([name, simulated && CAVEAT_NAMES.simulated, batchDetails(batch, timeZone)]);
}

/** All that a run's row shows: what is its own, and the method and state that many runs share. */
export interface RunText extends Pick<Run, 'id' | 'createdAt'> {
  own: string;
  method: string;
}

/** A reader of rows' texts, which words only once whatever several of them have in common. */
export function runTexts(timeZone?: string): (run: Run) => RunText {
  const known = new Map<string, string>();
  const once = (key: string, parts: () => Parameters<typeof inEachLanguage>[0]): string => {
    if (!known.has(key)) known.set(key, inEachLanguage(parts()));
    return known.get(key)!;
  };
  return (run) => {
    const { id, createdAt, thoughts, task, strategy, model, outcome, simulated, usesOracle } = run;
    const state = stateName(run);
    const own = [
      inEachLanguage([run.name, run.label, run.input]),
      once(`count ${thoughts}`, () => [countThoughts(thoughts)]),
      once(`minute ${Math.floor(createdAt / 60_000)}`, () => [moment(createdAt, timeZone)]),
    ];
    const ids = [task, strategy, model, outcome];
    const method = once([...ids, state.en, simulated, usesOracle].join('\n'), () => [
      ...[...ids, describeMethod(run), state],
      ...[simulated && CAVEAT_NAMES.simulated, usesOracle && CAVEAT_NAMES.oracle],
    ]);
    return { id, createdAt, own: own.join('\n'), method };
  };
}

/** Whether a run's row shows what was typed, in either language, or has it as an id. */
export function rowMatches(run: Run, typed: string): boolean {
  const query = searchForm(typed);
  const { id, own, method } = runTexts()(run);
  return id === query || own.includes(query) || method.includes(query);
}
