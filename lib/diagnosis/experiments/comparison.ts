import { clip, counted, isCut, markOf, say, type Judgement, type Phrase } from '@/lib/core';
import { decide } from '../contests';
import { auc, groupedBy, rateOf, type Rate } from '../statistics';
import type { Viability } from '../truth';
import type { FrozenContest, FrozenRun } from './frozen';

/** A score, and whether it is kept. `kept` is null under a strategy that prunes nothing. */
interface Standing {
  score: number | null;
  kept: boolean | null;
}

/** One thought, old beside new. */
export interface Rescored {
  run: string;
  label: string | null;
  input: string;
  node: number;
  depth: number;
  seq: number;
  text: string;
  truth: Viability;
  before: Standing;
  after: Standing;
  /** It has no recorded children, so what keeping it would lead to is unknown. */
  unknownFromHere: boolean;
  /** Its old score would have kept it too, had the illegal lines and repeats not competed. */
  freedByRules: boolean;
  /** Its run was lost at this depth. */
  atTheLoss: boolean;
}

export function compare(frozen: FrozenRun, contest: FrozenContest, fresh: Judgement[]): Rescored[] {
  const { run, tree, viability, finding } = frozen;
  const { rule, rivals, depth } = contest;
  const oldScores = rivals.map(({ judgement }) => judgement?.score ?? null);
  const newScores = fresh.map(({ score }) => score);
  const byOld = rule && decide(rule, oldScores);
  const byNew = rule && decide(rule, newScores);
  return rivals.map((thought, index) => {
    // A depth-first search also marks what it has searched, so only its threshold is compared.
    const wasKept = rule && 'width' in rule ? !isCut(thought) : (byOld?.[index] ?? null);
    return {
      ...{ run: run.id, label: run.label, input: run.input, node: thought.id, depth },
      seq: markOf(thought)?.seq ?? tree.seq,
      text: clip(thought.text, 240),
      truth: viability[thought.id],
      before: { score: oldScores[index], kept: wasKept },
      after: { score: newScores[index], kept: byNew?.[index] ?? null },
      unknownFromHere: thought.children.length === 0 && !thought.final,
      freedByRules: wasKept === false && byOld?.[index] === true,
      atTheLoss: finding.is === 'lost' && finding.depth === depth,
    };
  });
}

/** The lists of thoughts behind an experiment's figures. */
export const CHANGES = {
  rescued: ({ truth, before, after }) => truth === 'viable' && !before.kept && after.kept === true,
  lost: ({ truth, before, after }) => truth === 'viable' && before.kept === true && !after.kept,
  flipped: ({ before, after }) => before.kept !== after.kept,
  unscored: ({ after }) => after.score === null,
  all: () => true,
} satisfies Record<string, (thought: Rescored) => boolean>;
export type Change = keyof typeof CHANGES;

export interface Comparison {
  headline: Phrase;
  counts: Record<Change, number>;
  /** Out of the prune decisions. */
  flipped: Rate;
  /** Failed runs whose lost level now keeps a viable thought. That does not make them solved. */
  runsRescued: number;
  /** Runs with a level that kept a viable thought, and now keeps none. */
  runsEndangered: number;
  /** Rescued thoughts with no recorded children, and those that owe their place to the rules. */
  unknownFromHere: number;
  freedByRules: number;
  byDepth: { depth: number; scored: number; before: number | null; after: number | null }[];
}

export function summarise(thoughts: Rescored[]): Comparison {
  const rescued = thoughts.filter(CHANGES.rescued);
  const level = ({ run, depth }: Rescored): string => `${run} ${depth}`;
  const safe = new Set(thoughts.filter((it) => it.truth === 'viable' && it.after.kept).map(level));
  const runs = (some: Rescored[]): number => new Set(some.map(({ run }) => run)).size;
  const counts = Object.entries(CHANGES).map(([name, is]) => [name, thoughts.filter(is).length]);
  const figures = {
    counts: Object.fromEntries(counts) as Record<Change, number>,
    flipped: rateOf(
      thoughts.filter(({ after }) => after.kept !== null),
      CHANGES.flipped,
    ),
    runsRescued: runs(rescued.filter(({ atTheLoss }) => atTheLoss)),
    runsEndangered: runs(thoughts.filter((it) => CHANGES.lost(it) && !safe.has(level(it)))),
    unknownFromHere: rescued.filter((it) => it.unknownFromHere).length,
    freedByRules: rescued.filter((it) => it.freedByRules).length,
    byDepth: groupedBy(thoughts, ({ depth }) => depth).map(([depth, some]) => ({
      depth,
      scored: some.length,
      before: aucOf(some, 'before'),
      after: aucOf(some, 'after'),
    })),
  };
  return { headline: headlineOf(figures, thoughts), ...figures };
}

function aucOf(thoughts: Rescored[], when: 'before' | 'after'): number | null {
  const scores = (truth: Viability): number[] =>
    thoughts.flatMap((it) => (it.truth === truth ? (it[when].score ?? []) : []));
  return auc(scores('viable'), scores('dead'));
}

function headlineOf(figures: Omit<Comparison, 'headline'>, thoughts: Rescored[]): Phrase {
  const { counts, flipped, runsRescued, runsEndangered } = figures;
  if (flipped.total === 0) {
    return say(
      'This strategy prunes nothing by score, so only the scores are compared.',
      '这个策略不按分数剪枝，所以只比较分数。',
    );
  }
  if (flipped.count === 0) return say('No prune decision changes.', '没有任何剪枝决定发生变化。');
  if (thoughts.every(({ truth }) => truth === 'unknown')) {
    return say(
      `It flips ${counted(flipped.count, 'prune decision')}. Only labels can say whether for the better: label some thoughts, and try it again.`,
      `${flipped.count} 个剪枝决定发生翻转。是好是坏只能靠标注判断：请先标注一些想法，再试一次。`,
    );
  }
  return say(
    `It rescues ${counted(counts.rescued, 'viable thought')} and loses ${counts.lost}: ${counted(runsRescued, 'failed run')} would get past the cut that lost ${runsRescued === 1 ? 'it' : 'them'}, and ${runsEndangered} would be lost at a new one.`,
    `救回 ${counts.rescued} 个可行的想法，丢掉 ${counts.lost} 个：${runsRescued} 次失败的运行能通过原先出问题的那一层，另有 ${runsEndangered} 次会在新的地方丢失。`,
  );
}
