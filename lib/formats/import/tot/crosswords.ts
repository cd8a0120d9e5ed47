import { z } from 'zod';
import { clip, InputError, say, validate, type Draft, type Phrase, type RunLog } from '@/lib/core';
import { isRecord } from '@/lib/formats/text/parse-json';
import { eachRun } from '../each-run';
import type { Importer } from '../importer';
import { ImportedLog } from '../imported-log';

const tally = z.number().nonnegative().default(0);
const visitSchema = z.object({
  actions: z.array(z.string()).min(1),
  info: z.object({ r_letter: z.number().nullish(), r_word: z.number().nullish() }).default({}),
  count: z.object({ sure: tally, maybe: tally, impossible: tally }).prefault({}),
});
type Visit = z.infer<typeof visitSchema>;

const SIDE = 5;

function isVisits(run: unknown): boolean {
  return Array.isArray(run) && run.some((visit) => isRecord(visit) && 'actions' in visit);
}

/** The depth-first searches of the Tree of Thoughts crossword notebook. */
export const crosswords: Importer = {
  id: 'tot-crosswords',
  expects: say(
    'crossword searches, as lists of {actions, info, count}',
    '填字游戏搜索记录，即 {actions, info, count} 的列表',
  ),
  listsRuns: true,
  recognises: ({ data }) => Array.isArray(data) && data.some(isVisits),
  itemsAre: () => 'runs',

  read(file) {
    const runs = (file.data as unknown[]).map((run, index) => ({ label: String(index), run }));
    return eachRun(file, runs, ({ label, run }) =>
      record(label, validate(z.array(visitSchema), run, 'visits')),
    );
  },
};

const SCORING = say(
  'The log counts a verdict for each word still open. The score is their mean, with sure as 1, maybe as 0.5 and impossible as 0. The clues are not in the log.',
  '日志对每个未填的词记有一次评判。分数是它们的均值：sure 计 1，maybe 计 0.5，impossible 计 0。日志中没有提示语。',
);

function record(label: string, visits: Visit[]): RunLog {
  const deepest = visits.reduce<Visit | undefined>(
    (best, visit) => (best && best.actions.length >= visit.actions.length ? best : visit),
    undefined,
  );
  const wordRate = deepest?.info.r_word ?? 0;
  const bestWordRate = visits.reduce((best, { info }) => Math.max(best, info.r_word ?? 0), 0);
  const log = new ImportedLog({
    spec: { strategy: 'dfs', evaluator: { kind: 'value' } },
    root: { text: `${SIDE} × ${SIDE} crossword`, picture: gridOf([]) },
    source: { format: crosswords.id, label, notes: [SCORING], meta: { wordRate, bestWordRate } },
  });

  const ids = new Map([[pathOf([]), 0]]);
  // Whether the search pruned is not recorded. It did if it never went on past an "impossible".
  const expanded = new Set(visits.map(({ actions }) => pathOf(actions.slice(0, -1))));
  const prunes = !visits.some((it) => it.count.impossible > 0 && expanded.has(pathOf(it.actions)));
  let here = 0;
  visits.forEach((visit, index) => {
    const parent = ids.get(pathOf(visit.actions.slice(0, -1)));
    if (parent === undefined) throw orphan(index);
    if (parent !== here) {
      log.step('backtrack', GOES_BACK, here);
      log.add({ type: 'backtrack', from: here, to: parent, marks: [], why: GOES_BACK });
    }
    const node = recordVisit(log, parent, visit);
    ids.set(pathOf(visit.actions), node);
    const isPruned = prunes && visit.count.impossible > 0;
    if (isPruned) prune(log, node, visit);
    here = isPruned ? parent : node;
  });

  const node = ids.get(pathOf(deepest?.actions ?? []));
  const why = resultOf(wordRate, bestWordRate);
  const answer = rowsOf(deepest?.actions ?? []);
  if (wordRate === 1) log.end({ outcome: 'solved', node, answer, why });
  else log.end({ outcome: 'exhausted', node, why }, 'fail');
  return log.finish();
}

function pathOf(actions: string[]): string {
  return JSON.stringify(actions);
}

function recordVisit(log: ImportedLog, parent: number, visit: Visit): number {
  const draft = draftOf(visit);
  const word = clip(draft.text, 40);
  log.step('expand', say(`Try “${word}”.`, `尝试“${word}”。`), parent);
  const [node] = log.expand(parent, [draft]);
  const { sure, maybe, impossible } = visit.count;
  const total = sure + maybe + impossible;
  const why = say(
    `Of the words still open, ${sure} looked sure, ${maybe} possible and ${impossible} impossible.`,
    `未填的词中，${sure} 个有把握，${maybe} 个有可能，${impossible} 个不可能。`,
  );
  if (total === 0) return node;
  const judgement = { evaluator: 'value', score: (sure + maybe / 2) / total, why };
  log.step('score', why, node);
  log.add({ type: 'score', scores: [{ node, judgement }] });
  return node;
}

function prune(log: ImportedLog, node: number, { count }: Visit): void {
  const why = say(
    `The evaluator found ${count.impossible} of the open words impossible, so the search went no deeper.`,
    `评估器认为有 ${count.impossible} 个未填的词无法填入，搜索不再深入。`,
  );
  log.add({ type: 'prune', marks: [{ nodes: [node], mark: 'pruned', cause: 'threshold', why }] });
}

function draftOf({ actions, info, count }: Visit): Draft {
  const rates = [
    { label: say('Letters right', '字母正确率'), rate: info.r_letter },
    { label: say('Words right', '单词正确率'), rate: info.r_word },
  ];
  return {
    kind: 'step',
    text: actions[actions.length - 1],
    picture: gridOf(actions),
    facts: rates.flatMap(({ label, rate }) =>
      typeof rate === 'number' ? [{ label, value: percent(rate) }] : [],
    ),
    meta: { count, letterRate: info.r_letter ?? null, wordRate: info.r_word ?? null },
  };
}

/** A later word overwrites an earlier one where they cross, as it does in the notebook. */
function gridOf(actions: string[]): { kind: 'grid'; cells: string; fresh: number[] } {
  const cells = Array.from('.'.repeat(SIDE * SIDE));
  let fresh: number[] = [];
  for (const action of actions) {
    const [, way, number, word = ''] = /^([hv])([1-5])\. ?([a-z]{5})\b/i.exec(action) ?? [];
    const line = Number(number) - 1;
    fresh = Array.from(word, (_, i) => (/h/i.test(way) ? line * SIDE + i : i * SIDE + line));
    fresh.forEach((cell, i) => (cells[cell] = word[i].toUpperCase()));
  }
  return { kind: 'grid', cells: cells.join(''), fresh };
}

function rowsOf(actions: string[]): string | undefined {
  return gridOf(actions).cells.match(/.{5}/g)?.join(' ');
}

function percent(rate: number): string {
  return `${Math.round(rate * 100)}%`;
}

const GOES_BACK = say(
  'Nothing more was tried beneath this thought, so the search went back.',
  '这个想法之下没有再尝试别的，搜索回溯。',
);

function resultOf(atDeepest: number, atBest: number): Phrase {
  const [deepest, best] = [percent(atDeepest), percent(atBest)];
  return say(
    `By the log's own check, the deepest state has ${deepest} of its words right, and the best state ${best}.`,
    `按日志自己的核对，最深状态的单词正确率为 ${deepest}，最佳状态为 ${best}。`,
  );
}

function orphan(index: number): InputError {
  return new InputError(
    say(
      `visits.${index}: its path does not go on from any earlier visit.`,
      `visits.${index}：它的路径接不上此前的任何一次访问。`,
    ),
  );
}
