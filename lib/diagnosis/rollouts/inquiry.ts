import { joinPhrases, PRACTICE_MODEL, say, type Phrase, type Store } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { rolloutsOf } from '../labels';
import { chancesAlong, countedAlong, nodesOf, waysOf } from './along/chance';
import { nextPlace } from './along/order';
import { describeChance } from './along/sentences';
import { traceFor } from './along/target';
import type { RolloutPlan } from './continuation';
import type { RolloutJob, RolloutResult, RolloutTarget } from './job';
import { nextForThought, nextInRun } from './order';
import { isCounted, realCounts, tallyOf, type RolloutSet } from './replies';
import { describeTally } from './sentences';
import { examineFor } from './setup';

/** What a job wants to know of one run. Both parts are given the sets that it has made so far. */
interface Inquiry {
  /** The thought to go on from next, if any. */
  next(sets: RolloutSet[]): number | undefined;
  result(sets: RolloutSet[]): Omit<RolloutResult['runs'][number], 'run'> & { notice?: Phrase };
}

const NOTHING_MEASURED = say(
  'Too few rollouts could be checked to tell anything.',
  '能检验的推演太少，无法得出任何结论。',
);

export function intoCause(workspace: Workspace, target: RolloutTarget, job: RolloutJob): Inquiry {
  const { node } = job;
  return {
    next(sets) {
      // When few replies to one thought could be checked, those to the next would fare no better.
      if (!sets.every(isCounted)) return undefined;
      const examination = examineFor(workspace, target, job);
      const tried = new Set(sets.map((it) => it.node));
      return (
        node === undefined
          ? nextInRun(examination, tried)
          : nextForThought(examination, node, tried)
      )?.id;
    },
    result() {
      const { finding } = examineFor(workspace, target, job);
      return { cause: finding.is === 'lost' ? finding.cause : null, why: finding.why };
    },
  };
}

export function alongTrace(
  store: Store,
  run: string,
  { plan, tree }: RolloutPlan,
  job: RolloutJob,
): Inquiry {
  const trace = traceFor(tree, job);
  const nodes = nodesOf(trace);
  const simulated = plan.spec.model === PRACTICE_MODEL;
  const counts = (): ReturnType<typeof rolloutsOf> =>
    (simulated ? rolloutsOf : realCounts)(store, run);
  return {
    next(sets) {
      if (job.node !== undefined) return job.node;
      const asked = sets.map(({ node }) => nodes.indexOf(node));
      const place = nextPlace(
        nodes.length - 1,
        countedAlong(trace, counts()),
        asked,
        waysOf(tree, trace),
      );
      return place === undefined ? undefined : nodes[place];
    },
    result(sets) {
      const chance = chancesAlong(tree, trace, counts()).find(({ model }) => model !== null);
      const unmeasured = sets
        .filter((it) => !isCounted(it))
        .map((it) => describeFailure(it, nodes));
      const notice = unmeasured.length > 0 ? joinPhrases(...unmeasured) : undefined;
      const why = chance ? describeChance(chance, trace) : NOTHING_MEASURED;
      return { cause: null, turn: chance?.turn ?? null, why, notice };
    },
  };
}

function describeFailure(set: RolloutSet, nodes: number[]): Phrase {
  const place = nodes.indexOf(set.node);
  const where =
    place === 0
      ? say('The start was not measured.', '开头没有测出结果。')
      : say(`Sentence ${place} was not measured.`, `第 ${place} 句没有测出结果。`);
  const why = set.rollouts.find(({ right }) => right === null)?.why;
  return joinPhrases(where, describeTally(tallyOf([set])), ...(why ? [why] : []));
}
