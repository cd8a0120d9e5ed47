import {
  askable,
  HUMAN_MODEL,
  inField,
  InputError,
  modelFor,
  say,
  type Context,
  type Phrase,
  type Question,
  type Thought,
  type ThoughtKind,
  type Tree,
} from '@/lib/core';
import { planFor, strategiesFor, type Environment } from '@/lib/engine';
import type { Plan } from '@/lib/runner';
import { STEP_BY_STEP } from '@/lib/strategies/sampling/prompt-styles';
import { solutionQuestion } from '@/lib/strategies/sampling/sampler';
import { hasThinking } from '@/lib/thinking';
import type { Examination } from '../examine';
import { withStates } from '../grading/cases';
import { taskOf } from '../truth';
import { questionAlong } from './along/target';
import type { RolloutSettings } from './job';

/** How a run's thoughts are continued: as thinking, or a chain, whose start is already written. */
export interface RolloutPlan {
  plan: Plan;
  tree: Tree;
  isTrace: boolean;
}

const PLAIN_KINDS: ThoughtKind[] = ['problem', 'step', 'thought', 'answer', 'tally'];

const NO_KEY = say(
  'There is no expected answer to check a rollout against. Give the problem one, or label its thoughts yourself.',
  '没有预期答案，无法检验推演的结果。请给题目加上答案，或亲自标注它的想法。',
);
const NOT_A_PATH = say(
  'A rollout finishes a path of plain steps in one reply. It cannot stand in for tools, merges or further attempts.',
  '推演是用一次回复写完一条由普通步骤组成的路径，无法代替工具、合并或重新尝试。',
);
const NO_THINKING = say(
  'This run has no thinking for a model to go on from.',
  '这次运行没有可供模型续写的思考。',
);
const NO_PROBLEM = say(
  'This trace came without its problem, so a model cannot go on from its start. Import it again with the problem.',
  '这份思考记录没有附带题目，模型无法从头续写。请连同题目重新导入。',
);
const NO_PROPOSER = say(
  'model: choose one to continue the thoughts, since the run’s own cannot be asked here.',
  'model：这里无法调用这次运行原来的模型，请选择一个模型来推演。',
);
const BY_HAND = say(
  'model: rollouts cannot wait for a person. Choose a model, or label the thoughts yourself.',
  'model：推演无法等待人工回答。请选择一个模型，或亲自标注这些想法。',
);

/** Why no model could be asked to finish the run's thoughts, if that is so. */
export async function obstacleIn(
  { tree, task }: Examination,
  { catalogue }: Environment,
): Promise<Phrase | undefined> {
  const isTrace = hasThinking(tree);
  if (!isTrace && tree.spec.strategy === 'thinking') return NO_THINKING;
  const { spec } = isTrace ? tree : withStates(tree, task);
  const { problem } = taskOf(spec, catalogue) ?? {};
  await problem?.prepare?.();
  const verdict = await problem?.check('');
  if (!verdict || (verdict.right === null && verdict.expected === undefined)) return NO_KEY;
  if (isTrace && tree.thoughts[0].meta?.unstated) return NO_PROBLEM;
  const chains = catalogue.tasks
    .filter(({ id }) => id === spec.task)
    .some((it) => strategiesFor(it, catalogue).some(({ id }) => id === STEP_BY_STEP.id));
  const plain = isTrace || tree.thoughts.every(({ kind }) => PLAIN_KINDS.includes(kind));
  return chains && plain ? undefined : NOT_A_PATH;
}

export function modelOf({ source, spec }: Tree, { model }: RolloutSettings): string {
  if (model === undefined && source) throw new InputError(NO_PROPOSER);
  const name = model ?? modelFor(spec, 'proposer');
  if (name === HUMAN_MODEL) throw new InputError(BY_HAND);
  return name;
}

/** Refuses, before any call, a model that is not set up or a cap that cannot be kept. */
export async function continuationOf(
  examination: Examination,
  settings: RolloutSettings,
  environment: Environment,
): Promise<RolloutPlan> {
  const isTrace = hasThinking(examination.tree);
  const tree = isTrace ? examination.tree : withStates(examination.tree, examination.task);
  const { maxTokens, budget } = settings;
  const model = modelOf(tree, settings);
  const chain = { strategy: STEP_BY_STEP.id, options: {}, evaluator: { kind: 'none' } };
  // The run's own prompt may ask for one step, and its temperature may make every reply the same.
  // A trace keeps both where it can, since the chance that is wanted is that of the same model.
  const { prompt, temperature } = askable(tree.spec.proposer);
  const proposer = {
    kind: 'propose',
    maxTokens,
    ...(isTrace && { prompt, temperature: temperature || undefined }),
  };
  const plan = planFor({ ...tree.spec, ...chain, proposer, model, budget }, environment);
  inField('model', () => plan.model(model));
  plan.checkPrices();
  await plan.task.problem.prepare?.();
  return { plan, tree, isTrace };
}

/** It holds the problem and the path: no answer key, no score, and no other branch. */
export function questionFor({ plan, tree, isTrace }: RolloutPlan, thought: Thought): Question {
  const setting = { tree, spec: plan.spec, problem: plan.task.problem };
  if (isTrace) return questionAlong(setting as Context, thought.id);
  return solutionQuestion(STEP_BY_STEP, setting as Context, thought);
}
