import type { Json, Store } from '@/lib/core';
import { journalKey } from '@/lib/runner';
import { documentsOf } from '../documents';
import { byProblem, pairedDifference, type Difference } from '../grading/intervals';
import { aucOf } from '../grading/measures';
import { accuracyOf, countsOf, scored, type Counts, type GradedExample } from './accuracy';
import type { HeldOutTest } from './conclusion';
import { leastSteps, stepsIn, type Examples } from './examples';
import type { JudgeFile, ImproveSetup, Tuning } from './setup';

/** A judge's scores on the held-out examples, and how they are to be read. */
export interface Contender {
  graded: GradedExample[];
  tuning: Tuning;
}

const FALSE_CLAIMS = 0.05;

/**
 * Look k may wrongly say "better" with a chance of 0.05 / (k (k + 1)). These sum to 0.05, however
 * long a person goes on, and the first is the usual 95% interval. The interval has two tails.
 */
function alphaAt(look: number): number {
  return (2 * FALSE_CLAIMS) / (look * (look + 1));
}

/**
 * Which look this is. The count is kept by the problems and the original, apart from any run, so
 * that a fork, a deletion or a second import does not start it again. The same test is no new look.
 */
export function lookNumber(
  store: Store,
  setup: ImproveSetup,
  { heldOut }: Examples,
  test: Json,
): number {
  const problems = [...new Set(heldOut.map(({ problem }) => problem))].sort();
  const key = journalKey(problems, setup.original, heldOut[0]?.scores ?? null);
  const looks = documentsOf<string[]>(store, 'held-out-looks');
  return store.transaction(() => {
    const all = [...new Set([...(looks.get(key) ?? []), journalKey(test)])];
    looks.put(key, all);
    return all.indexOf(journalKey(test)) + 1;
  });
}

const RIGHT: Counts = { good: 0.5, passed: 0.5, bad: 0.5, caught: 0.5 };
const WRONG: Counts = { ...RIGHT, passed: 0, caught: 0 };
/**
 * Half an example of each kind won, and as much lost, are added before the interval is worked out.
 * On few problems it is otherwise too narrow, and has no width at all when they agree.
 */
const DOUBT = [
  { before: RIGHT, after: WRONG },
  { before: WRONG, after: RIGHT },
];

interface Contenders {
  original: Contender;
  winner: Contender;
  /** The original's prompt with the tuning that suits it, when the winner has another prompt. */
  tunedOnly?: Contender;
}

export function heldOutTest(
  setup: ImproveSetup,
  { original, winner, tunedOnly }: Contenders,
  { look, judge }: { look: number; judge: JudgeFile },
): HeldOutTest {
  const alpha = alphaAt(look);
  const read = ({ graded, tuning }: Contender) => scored(graded, tuning, setup.original.evaluator);
  const countsByProblem = (contender: Contender): Counts[] => {
    const examples = read(contender).map((it, i) => ({
      ...it,
      problem: contender.graded[i].problem,
    }));
    return byProblem(examples).map((it) => countsOf(it, contender.tuning.threshold));
  };
  const after = countsByProblem(winner);
  const gainOver = (rival: Contender): Difference =>
    pairedDifference(
      [
        ...countsByProblem(rival).map((before, index) => ({ before, after: after[index] })),
        ...DOUBT,
      ],
      (problems) => accuracyOf(...problems.map((it) => it.before)),
      (problems) => accuracyOf(...problems.map((it) => it.after)),
      alpha,
    );
  const gain = gainOver(original);
  const interval = leastSteps(winner.graded, 'heldOut') === null ? null : gain.interval;
  const better = interval !== null && gain.verdict === 'better';
  return {
    verdict: better ? 'better' : interval ? 'no-better' : 'too-few',
    ...{ problems: after.length, steps: stepsIn(winner.graded) },
    before: { accuracy: accuracyOf(...countsByProblem(original)), auc: aucOf(read(original)) },
    after: { accuracy: accuracyOf(...after), auc: aucOf(read(winner)) },
    ...{ interval, confidence: 1 - alpha, look, judge },
    // Asked only after a gain was shown, so it adds no chance of a false claim.
    promptHelps: better && tunedOnly ? gainOver(tunedOnly).verdict === 'better' : null,
  };
}
