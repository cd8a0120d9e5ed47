import { z } from 'zod';
import {
  counted,
  field,
  idsOf,
  say,
  type ActionOf,
  type Performer,
  type Step,
  type Strategy,
  type Tree,
} from '@/lib/core';
import { checkClaim } from '../lines/answers';
import { readAddedStep } from '../lines/chain';
import { guideFor, markStep } from '../lines/guide';
import { ownPrompt } from '../lines/prompting';
import { TREE_OF_THOUGHTS } from '../search/papers';
import { END_LINE } from './one-reply';
import { IN_ROUNDS, STEP_LETTERS } from './outline';
import { followStep, sampler } from './sampler';

const options = z.strictObject({
  breadth: z
    .int()
    .min(2)
    .max(STEP_LETTERS.length)
    .default(3)
    .meta(field(say('Steps offered in a round', '每轮的候选步骤数'))),
});

const OWN_RATING = say(
  'The model rated its own step, in the same reply.',
  '这是模型在同一次回复中给自己的步骤打的分。',
);

const copyRatings: Performer = async ({ tree }, action) => ({
  type: 'score',
  scores: (action as ActionOf<'score'>).nodes.map((node) => {
    const { meta, origin } = tree.thoughts[node];
    const score = Number(meta?.rating);
    const readings = [{ value: score, origin }];
    return { node, judgement: { evaluator: 'self-rating', score, readings, why: OWN_RATING } };
  }),
});

export const totPrompt: Strategy<z.infer<typeof options>> = {
  id: 'tot-prompt',
  title: say('Tree in one prompt', '单提示词思维树'),
  summary: say(
    'One prompt asks the model to branch, judge and choose. The reply is drawn as a tree, but no search runs.',
    '用一个提示词让模型自己展开、评判和选择。回复画成一棵树，但并没有进行搜索。',
  ),
  paper: TREE_OF_THOUGHTS,
  differs: say(
    'It only imitates the paper. No program searches, no separate call judges a step, and nothing goes back.',
    '它只是模仿论文：没有程序在搜索，没有单独的调用评判步骤，也不会回溯。',
  ),
  options,
  pseudocode: [
    {
      id: 'ask',
      indent: 0,
      text: say(
        'reply ← model(problem, "branch, judge, choose")',
        '回复 ← 模型(问题, “展开、评判、选择”)',
      ),
    },
    {
      id: 'rate',
      indent: 1,
      text: say('read the ratings that it gave itself', '读出它给自己打的分'),
    },
    {
      id: 'choose',
      indent: 1,
      text: say('set aside the steps that were not chosen', '搁置没被选中的步骤'),
    },
    END_LINE,
  ],
  searches: false,
  roles: ['proposer'],
  backtracking: 'abandon',
  prompts: () => ({ proposer: ownPrompt(IN_ROUNDS, 'breadth') }),
  performers: { ask: sampler(IN_ROUNDS), claim: checkClaim, rate: copyRatings },
  readAdded: readAddedStep,

  next(tree, { breadth }) {
    const guide = guideFor(tree);
    const first = say(
      `Ask for ${breadth} steps a round, rated and chosen, all in 1 reply. No search runs.`,
      `在 1 次回复中要求每轮给出 ${breadth} 个步骤，并自行评分、选择。这里不进行搜索。`,
    );
    return (
      rateStep(tree) ??
      markStep(tree.thoughts, guide.wantedMark, 'choose') ??
      followStep(guide, first)
    );
  },
};

function rateStep(tree: Tree): Step | undefined {
  const unread = tree.thoughts.filter(
    ({ meta, judgement, dormant, userMark }) =>
      typeof meta?.rating === 'number' && !judgement && !dormant && userMark?.mark !== 'pruned',
  );
  if (unread.length === 0) return undefined;
  const why = say(
    `Read ${counted(unread.length, 'rating')} from the same reply. No evaluator is asked, and no search runs.`,
    `从同一次回复中读出 ${unread.length} 个评分。没有调用评估器，也没有进行搜索。`,
  );
  const nodes = idsOf(unread);
  return { line: 'rate', why, actions: [{ do: 'score', nodes, round: 0, via: 'rate' }] };
}
