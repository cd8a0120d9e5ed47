import {
  combine,
  pathTo,
  scoreOf,
  type Action,
  type Combination,
  type Step,
  type Thought,
  type Tree,
} from '@/lib/core';
import { scoresAreRelative, scoreStep } from '../steps';

export interface SampleScoring {
  scoring: 'steps' | 'whole';
  combine: Combination;
}

/** A sample from its first step to its answer. */
export function sampleTo(tree: Tree, answer: Thought): Thought[] {
  return pathTo(tree, answer.id).slice(1);
}

/**
 * A person's score for a step replaces the evaluator's, and one for the answer is for the whole
 * sample. Where only the last score counts, theirs counts wherever it is, or it would do nothing.
 */
export function scoreOfSample(
  sample: Thought[],
  { scoring, combine: by }: SampleScoring,
): number | null {
  const byHand = sample.map(({ userScore }) => userScore);
  const scores = sample.map(scoreOf);
  if (scoring === 'whole' || by === 'last') {
    return combine(byHand, 'last') ?? combine(scores, 'last');
  }
  const forAll = byHand.includes(null) ? byHand[byHand.length - 1] : null;
  return forAll ?? combine(scores, by);
}

/** Steps of one depth are rivals, and so are all the answers. */
function rivalGroupOf({ final, depth }: Thought): number {
  return final ? 0 : depth;
}

/** Has the evaluator judge what it has not. A step that breaks a rule is judged like any other. */
export function judgeStep(
  tree: Tree,
  samples: Thought[][],
  { scoring }: SampleScoring,
): Step | undefined {
  if (tree.spec.evaluator.kind === 'none') return undefined;
  const judged = new Set(samples.flatMap((it) => (scoring === 'whole' ? it.slice(-1) : it)));
  const fresh = new Set([...judged].filter((it) => !it.judgement && it.userScore === null));
  if (fresh.size === 0) return undefined;
  // A share of the votes means nothing beside the shares of an earlier vote.
  const reopened = new Set(scoresAreRelative(tree) ? [...fresh].map(rivalGroupOf) : []);
  const thoughts = [...judged].filter((it) => fresh.has(it) || reopened.has(rivalGroupOf(it)));
  const actions = thoughts.map((it): Action => ({
    do: 'score',
    nodes: [it.id],
    round: 0,
    args: { contest: rivalGroupOf(it) },
  }));
  return { ...scoreStep(thoughts), actions };
}

/** What a thought is compared with when a person has it judged again. */
export function rivalsAmongSamples(tree: Tree, thought: Thought): Thought[] {
  return tree.thoughts.filter(
    (it) => it === thought || (it.judgement && rivalGroupOf(it) === rivalGroupOf(thought)),
  );
}
