import { z } from 'zod';
import { field, jsonSchema, LIMITS, say, type Strategy } from '@/lib/core';
import { withCuts } from '../steps';
import { follow } from './follow';
import { checkOrder, readPlan } from './plan';
import { generatePrompt, graphOf, GOT_PERFORMERS, readAddedDraft } from './performers';

const options = z.strictObject({
  plan: jsonSchema
    .optional()
    .meta(
      field(
        say('Plan', '操作计划'),
        say(
          'A JSON list of split, generate, score, keep-best, aggregate, refine and repeat. Leave it empty for the task’s own.',
          '由 split、generate、score、keep-best、aggregate、refine 和 repeat 组成的 JSON 列表。留空则使用任务自带的计划。',
        ),
      ),
    ),
});

export const got: Strategy<z.infer<typeof options>> = {
  id: 'got',
  title: say('Graph of Thoughts', '思维图'),
  summary: say(
    'Splits the problem, works the parts out side by side, then merges and refines the best results.',
    '把题目拆开，同时处理各个部分，再合并并改进其中最好的结果。',
  ),
  paper: {
    title: 'Graph of Thoughts: Solving Elaborate Problems with Large Language Models',
    arxiv: '2308.09687',
  },
  differs: say(
    'The task splits the problem by rule, where the paper asks the model. The plan is a list that every part goes through, not any graph of operations, and its loops are drawn unrolled.',
    '题目由任务按规则拆分，而论文交给模型拆分。计划是每个部分依次经过的操作列表，而不是任意的操作图；循环展开后绘制。',
  ),
  pseudocode: [
    { id: 'plan', indent: 0, text: say('for each operation of the plan:', '对计划中的每个操作：') },
    {
      id: 'split',
      indent: 1,
      text: say('split: cut the problem into parts', '拆分：把题目分成几个部分'),
    },
    {
      id: 'generate',
      indent: 1,
      text: say('generate: draft each part several times', '生成：每个部分写几份草稿'),
    },
    { id: 'score', indent: 1, text: say('score: judge the new thoughts', '评分：评判新的想法') },
    {
      id: 'keep-best',
      indent: 1,
      text: say('keep-best: prune all but each part’s best', '择优：每个部分只留最好的'),
    },
    {
      id: 'aggregate',
      indent: 1,
      text: say('aggregate: merge several thoughts into one', '合并：把几个想法合成一个'),
    },
    {
      id: 'refine',
      indent: 1,
      text: say('refine: ask for a better version', '改进：要求给出更好的版本'),
    },
    {
      id: 'end',
      indent: 0,
      text: say('answer with the best thought left', '用剩下的最佳想法作答'),
    },
  ],
  options,
  searches: false,
  drafts: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'keep',
  // The plan decides how deep the graph goes, unless a person sets a limit.
  defaults: (problem) => ({ plan: graphOf(problem).plan, maxDepth: LIMITS.depth }),
  verify({ task }, { plan }) {
    checkOrder(readPlan(plan), (parts) => graphOf(task.problem).split(parts).length);
  },
  prompts: (_, problem) => ({ proposer: generatePrompt(problem) }),
  next: (tree, given) => withCuts(tree, (made) => follow(tree, readPlan(given.plan), given, made)),
  performers: GOT_PERFORMERS,
  readAdded: readAddedDraft,
};
