import type { Phrase } from '@/lib/core';
import { byProblem, pairedDifference, type Difference } from '../grading/intervals';
import { aucOf } from '../grading/measures';
import { groupedBy, rateOf, type Rate } from '../statistics';
import { isHopeful } from '../truth';
import { CHANGES, type Change, type Rescored } from './rescored';
import { experimentHeadline, warningsOn } from './sentences';

export interface ExperimentFigures {
  counts: Record<Change, number>;
  /** Out of the prune decisions. */
  flipped: Rate;
  /** Failed runs whose lost level now keeps a viable thought. That does not make them solved. */
  runsRescued: number;
  /** Runs with a level that kept a viable thought, and now keeps none that may be. */
  runsEndangered: number;
  /** Rescued thoughts with no recorded children. */
  unknownFromHere: number;
  /** Viable thoughts that their source pruned against their scores. They count as no rescue. */
  freedByRules: number;
  /** Rescued thoughts that only came before an equal. */
  byOrder: number;
  /** Tied thoughts whose fate a new vote would decide. */
  undecided: number;
  /** Places that stay with illegal lines, repeats and others that no evaluator can be shown. */
  placesHeld: number;
  /** The AUC before and after, on the same steps, against one truth. Null when none is known. */
  auc: (Difference & { of: 'viable' | 'correct' }) | null;
  byDepth: { depth: number; scored: number; before: number | null; after: number | null }[];
}

export interface ExperimentResult extends ExperimentFigures {
  headline: Phrase;
  /** Reasons not to believe it. */
  warnings: Phrase[];
}

export function summariseExperiment(thoughts: Rescored[]): ExperimentResult {
  const rescued = thoughts.filter(CHANGES.rescued);
  const level = ({ run, depth }: Rescored): string => `${run} ${depth}`;
  const hopeful = thoughts.filter((it) => isHopeful(it.truth) && it.after.kept !== false);
  const safe = new Set(hopeful.filter(({ before }) => before.kept !== null).map(level));
  const runs = (some: Rescored[]): number => new Set(some.map(({ run }) => run)).size;
  const counts = Object.entries(CHANGES).map(([name, is]) => [name, thoughts.filter(is).length]);
  const decisions = thoughts.filter(({ before }) => before.kept !== null);
  // A draft may meet several cuts, and is one step. As in the report, an answer or a repeat is none.
  const once = new Map(thoughts.map((it) => [`${it.run} ${it.node}`, it]));
  const steps = [...once.values()].filter(({ isAnswer, repeat }) => !isAnswer && !repeat);
  const difference = differenceOn(steps, 'viable') ?? differenceOn(steps, 'correct');
  // The steps that are known say too little while most of what the judge changes is not.
  const flips = thoughts.filter(CHANGES.flipped);
  const unsettled =
    difference?.of === 'viable' && flips.filter(CHANGES.unknown).length * 2 > flips.length;
  const figures: ExperimentFigures = {
    counts: Object.fromEntries(counts) as Record<Change, number>,
    flipped: rateOf(decisions, CHANGES.flipped),
    runsRescued: runs(rescued.filter(({ atTheLoss }) => atTheLoss)),
    runsEndangered: runs(thoughts.filter((it) => CHANGES.lost(it) && !safe.has(level(it)))),
    unknownFromHere: rescued.filter((it) => it.unknownFromHere).length,
    freedByRules: thoughts.filter((it) => it.freedByRules && it.truth === 'viable').length,
    byOrder: rescued.filter((it) => it.byOrder).length,
    undecided: decisions.filter(({ after }) => after.kept === null).length,
    placesHeld: thoughts.reduce((sum, { placesHeld = 0 }) => sum + placesHeld, 0),
    auc: unsettled ? { ...difference, interval: null, verdict: 'too-few' } : difference,
    byDepth: groupedBy(steps, ({ depth }) => depth).map(([depth, some]) => ({
      depth,
      scored: some.length,
      before: aucAt(some, 'before', 'viable'),
      after: aucAt(some, 'after', 'viable'),
    })),
  };
  return {
    headline: experimentHeadline(figures, thoughts),
    warnings: warningsOn(figures, thoughts),
    ...figures,
  };
}

const IS_GOOD = {
  viable: ({ truth }) => (truth === 'viable' || truth === 'dead' ? truth === 'viable' : undefined),
  correct: ({ verdicts }) => verdicts?.correct?.value,
} satisfies Record<string, (step: Rescored) => boolean | undefined>;
type Question = keyof typeof IS_GOOD;

function aucAt(steps: readonly Rescored[], when: 'before' | 'after', of: Question): number | null {
  return aucOf(
    steps.flatMap((it) => {
      const good = IS_GOOD[of](it);
      return good === undefined ? [] : { good, score: it[when].score ?? null };
    }),
  );
}

function differenceOn(steps: Rescored[], of: Question): ExperimentFigures['auc'] {
  const scored = steps.filter((it) => IS_GOOD[of](it) !== undefined && it.after.score !== null);
  const paired = scored.filter(({ before }) => before.score !== null);
  const measured = paired.length > 0 ? paired : scored;
  const difference = pairedDifference(
    byProblem(measured.map((step) => ({ ...step, problem: step.input }))),
    (problems) => aucAt(problems.flat(), 'before', of),
    (problems) => aucAt(problems.flat(), 'after', of),
  );
  return difference.after === null ? null : { ...difference, of };
}
