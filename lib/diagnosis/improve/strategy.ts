import { z } from 'zod';
import {
  counted,
  field,
  InputError,
  isLive,
  modelFor,
  say,
  scoreOf,
  type Json,
  type Phrase,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { endStep } from '@/lib/strategies/steps';
import { allowanceFor, canAffordRewrite, heldOutSteps, leastCalls } from './allowance';
import {
  decidingTest,
  describeTest,
  describeTooFew,
  NOTHING_TO_TEST,
  rankedJudges,
  testIn,
  testOf,
  IMPROVE_VERDICT_NAMES,
  type ImproveVerdict,
} from './conclusion';
import { inRunLanguage, typedDraft } from './drafts';
import { setupOf } from './setup';

export const USUAL_REWRITES = 4;
/** An illegal or repeated rewrite costs one call, and does not count, up to this many tries each. */
const TRIES = 3;

export const rewritesSchema = z.int().min(0).max(100);
const options = z.strictObject({
  rewrites: rewritesSchema.default(USUAL_REWRITES).meta(field(say('Rewrites', '改写次数'))),
});

function next(tree: Tree, { rewrites = 0 }: { rewrites?: number }): Step {
  const [original] = tree.thoughts;
  const { training } = tree.notes;
  if (typeof training !== 'number') return split(tree, rewrites);

  const ungraded = tree.thoughts.find((it) => isLive(it) && it.kind !== 'answer' && !it.judgement);
  if (ungraded) return grade(ungraded);
  if (!original.expansions.some(({ via }) => via === 'tune')) return expand('tune', original, TUNE);

  const tested = tree.thoughts.map(testIn).find(Boolean)?.steps;
  const parent = toRewrite(tree, rewrites);
  if (parent && canAffordRewrite(tree, training, tested)) {
    const why = say(
      `A model reads what #${parent.id} got wrong in training, and rewrites its prompt.`,
      `模型阅读 #${parent.id} 在训练题目上的错误，并改写它的提示词。`,
    );
    return expand('rewrite', parent, why, { attempt: attemptsIn(tree).length });
  }

  const [best] = rankedJudges(tree);
  if (best && best !== original && !testOf(tree, best)) {
    const why = say(
      `#${best.id} did best in training. It now meets the original on the held-out problems.`,
      `#${best.id} 在训练题目上表现最好，现在与原来的评估器在留出的题目上比较。`,
    );
    return expand('test', best, why, { steps: tested ?? heldOutSteps(tree, training, rewrites) });
  }
  const deciding = decidingTest(tree);
  const test = deciding && testIn(deciding);
  if (!test) return end(tree, 'no-better', NOTHING_TO_TEST);
  return end(tree, test.verdict, describeTest(test), deciding.id);
}

/** The training examples are fixed once, so that every judge's score is on the same ones. */
function split(tree: Tree, rewrites: number): Step {
  const setup = setupOf(tree.spec);
  const allowance = allowanceFor(setup, tree.spec.budget, rewrites);
  if (!allowance) {
    const least = leastCalls(setup, rewrites);
    const why = describeTooFew(setup, least);
    return least === null ? end(tree, 'too-few', why) : endStep({ outcome: 'budget', why });
  }
  const [training, heldOut] = [setup.training.problems, setup.heldOut.problems];
  const why = say(
    `The search may see ${counted(training, 'problem')}. The other ${heldOut} are held out for the test.`,
    `搜索可以使用 ${training} 道题，其余 ${heldOut} 道留作检验。`,
  );
  return { line: 'split', why, notes: { training: allowance.training }, actions: [] };
}

const TUNE = say(
  'The threshold and any weights are tuned on the scores at hand, with no new call.',
  '用已有的分数调整阈值和权重，不需要新的调用。',
);

function grade({ id }: Thought): Step {
  const why = say(`#${id} is graded on the training problems.`, `在训练题目上给 #${id} 评分。`);
  return { line: 'grade', why, focus: id, actions: [{ do: 'score', nodes: [id], round: 0 }] };
}

function expand(via: string, thought: Thought, why: Phrase, args?: Record<string, Json>): Step {
  const { id: node, expansions } = thought;
  const action = { do: 'expand' as const, node, round: expansions.length, via };
  return { line: via, why, focus: node, actions: [args ? { ...action, args } : action] };
}

function end(tree: Tree, verdict: ImproveVerdict, why: Phrase, test?: number): Step {
  const answer = inRunLanguage(tree, IMPROVE_VERDICT_NAMES[verdict]);
  const step = endStep({
    outcome: 'answered',
    answer,
    why,
    ...(verdict === 'better' && { node: test }),
  });
  return test === undefined ? step : { ...step, focus: test };
}

/** What the rewriter has written, in order. */
export function attemptsIn(tree: Tree): Thought[] {
  return tree.thoughts.filter(({ kind, byUser }) => kind === 'revision' && !byUser);
}

/** Where a person sent the search, or else the best prompt, while there is anything to mend. */
function toRewrite(tree: Tree, rewrites: number): Thought | undefined {
  if (rewrites === 0) return undefined;
  const chosen = tree.thoughts.findLast((it) => it.retry && isLive(it));
  if (chosen) return chosen;
  const attempts = attemptsIn(tree);
  const legal = attempts.filter(({ ruling }) => !ruling);
  const ranked = rankedJudges(tree);
  const done = legal.length >= rewrites || attempts.length >= TRIES * rewrites;
  if (done || scoreOf(ranked[0]) === 1) return undefined;
  // A rewrite hangs under the prompt that it changes, and not under that prompt's settings.
  let [best] = ranked;
  while (best.kind === 'refine') best = tree.thoughts[best.parents[0]];
  return best;
}

const LINES = [
  ['split', 0, say('hold out half of the problems', '留出一半的题目')],
  ['grade', 0, say('grade each new judge on the other half', '在另一半题目上给每个新评判器评分')],
  ['tune', 0, say('tune the threshold, weights and combining', '调整阈值、权重和合并方式')],
  [
    'rewrite',
    0,
    say('while the budget allows, rewrite the best prompt', '预算允许时，改写最好的提示词'),
  ],
  [
    'test',
    0,
    say('test the best judge once on the held-out half', '在留出的一半上检验最好的评判器一次'),
  ],
  ['end', 0, say('call it better only if the gain is beyond noise', '提升超出噪声才算更好')],
] as const;
const pseudocode = LINES.map(([id, indent, text]) => ({ id, indent, text }));

/** The host gives it its performers, which need the stored problems. */
export const improve: Strategy<{ rewrites?: number }> = {
  id: 'improve',
  title: say('Tune and rewrite', '调参并改写'),
  summary: say(
    'Tunes a judge, has a model rewrite its prompt, and tests the best on held-out problems.',
    '先给评判器调参，再让模型改写提示词，最后在留出的题目上检验最好的一个。',
  ),
  options,
  pseudocode,
  searches: false,
  roles: ['proposer', 'evaluator'],
  backtracking: 'keep',
  next,
  readAdded: (tree, _, parent, text) => typedDraft(tree, parent, text),
  verify({ spec }) {
    const { model } = setupOf(spec).original;
    if (modelFor(spec, 'evaluator') === model) return;
    throw new InputError(
      say(
        `evaluator.model: this run improves a judge on ${model}, and keeps it. To change the rewriter, set proposer.model.`,
        `evaluator.model：这次运行改进的是 ${model} 上的评判器，不能更换。要更换改写模型，请设置 proposer.model。`,
      ),
    );
  },
};

/** For a judge with no prompt that a model reads. */
export const tune: Strategy<{ rewrites?: number }> = {
  ...improve,
  id: 'tune',
  title: say('Tune', '调参'),
  summary: say(
    'Tunes how a judge’s scores are read, and tests that on held-out problems.',
    '调整评判器分数的用法，并在留出的题目上检验。',
  ),
  options: z.strictObject({}),
  pseudocode: pseudocode.filter(({ id }) => id !== 'rewrite'),
  roles: [],
  verify: undefined,
};
