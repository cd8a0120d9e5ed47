import {
  counted,
  draftStep,
  formatScore,
  inLanguage,
  say,
  type Context,
  type Json,
  type Performer,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { promptFor, readSteps, rehearseChain, stateOf } from '@/lib/reasoning';

const PROMPT = say(
  `{{problem}}

Steps so far:
{{path}}

Where things stand: {{state}}

Carry on from here to the end in a single attempt, without going back. Write one step a line and nothing else. {{stepFormat}}`,
  `{{problem}}

已有的步骤：
{{path}}

当前状态：{{state}}

请从这里一次走到底，不要回头。每行写一步，不写别的内容。{{stepFormat}}`,
);

/**
 * Plays a thought out to the end in one reply. The reward is 1 if that solves the problem, and
 * otherwise the thought's score less the rollout's weight. So only a solved rollout earns 1.
 */
export const simulate: Performer = async (context, action) => {
  if (action.do !== 'visit') throw new Error('A simulation is a visit.');
  const { score, weight, round } = action.args as {
    score: number | null;
    weight: number;
    round: number;
  };
  const { steps, solved } = await playOut(context, context.tree.thoughts[action.node], round);
  const result = (reward: number, why: Phrase): ReturnType<Performer> =>
    Promise.resolve({ type: 'visit', node: action.node, reward, rollout: steps, why });

  const length = counted(steps.length, 'step');
  if (solved) {
    return result(
      1,
      say(
        `The rollout reached the goal in ${length}: reward 1.`,
        `推演用 ${steps.length} 步到达目标：回报为 1。`,
      ),
    );
  }
  if (steps.length === 0) {
    const shown = formatScore(score ?? 0.5);
    const why = say(
      `There was no rollout to check, so the reward is ${shown}.`,
      `没有可检验的推演，回报取 ${shown}。`,
    );
    return result(score ?? 0.5, why);
  }
  const reward = (1 - weight) * (score ?? 0);
  const sum = `${formatScore(1 - weight)} × ${formatScore(score ?? 0)} = ${formatScore(reward)}`;
  return result(
    reward,
    say(
      `The rollout failed after ${length}: reward ${sum}.`,
      `推演在 ${steps.length} 步后失败：回报为 ${sum}。`,
    ),
  );
};

async function playOut(
  context: Context,
  from: Thought,
  round: number,
): Promise<{ steps: string[]; solved: boolean }> {
  const { problem, spec, options } = context;
  // A rollout that nothing may check would be a call spent on nothing.
  if (!options.checks || problem.checksByKey || (await problem.check('')).right === null)
    return { steps: [], solved: false };
  const room = options.maxDepth - from.depth;
  let state = stateOf(context, from);
  const usual = inLanguage(PROMPT, spec.language);
  const [reply] = await context.ask({
    role: 'proposer',
    ...promptFor(context, from, { name: 'rollout', usual }).asked,
    temperature: 0.7,
    round,
    rehearse: (stage) => rehearseChain(stage, problem, state, room).steps.join('\n'),
  });

  const steps: string[] = [];
  for (const { text } of readSteps(reply.text, (line) => problem.isStep(line)).steps.slice(
    0,
    room,
  )) {
    const draft = draftStep(problem, state, text, true);
    steps.push(draft.text);
    if (draft.ruling || draft.state === undefined)
      return { steps, solved: draft.ruling === 'solved' };
    state = draft.state;
  }
  return { steps, solved: false };
}

/** Adds a rollout that solved the problem to the tree, as a chain. */
export const graft: Performer = async (context, action) => {
  if (action.do !== 'expand') throw new Error('A graft is an expansion.');
  const remark = say('A rollout found this step.', '这一步来自一次推演。');
  let state: Json = stateOf(context, context.tree.thoughts[action.node]);
  const drafts = (action.args?.steps as string[]).map((text, i) => {
    const draft = draftStep(context.problem, state, text, true);
    state = draft.state ?? state;
    // On a step with no ruling, a remark would be shown as a flaw.
    return { ...draft, remark: draft.ruling && remark, after: i > 0 ? [i - 1] : undefined };
  });
  return {
    type: 'expand',
    drafts,
    why: say('A rollout found these steps.', '这些步骤来自一次推演。'),
  };
};
