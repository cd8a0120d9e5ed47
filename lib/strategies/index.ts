import { say, type Phrase, type Strategy } from '@/lib/core';
import { react } from './agents/react';
import { sequential } from './agents/sequential';
import { got } from './got';
import { reflexion } from './reflexion';
import { bestOfN } from './sampling/best-of-n';
import { cot, direct } from './sampling/one-reply';
import { selfConsistency } from './sampling/self-consistency';
import { totPrompt } from './sampling/tot-prompt';
import { backtrack } from './search/backtrack';
import { mcts } from './search/mcts';
import { beam, greedy } from './search/beam';
import { bestFirst } from './search/best-first';
import { deepening } from './search/deepening';
import { dfs } from './search/dfs';
import { thinking } from './thinking';

/** In the order that the page and the command line offer them. */
export const STRATEGY_GROUPS: { title: Phrase; members: Strategy[] }[] = [
  { title: say('Common', '常用'), members: [beam, cot, thinking, selfConsistency, bestOfN, react] },
  {
    title: say('More searches', '更多搜索'),
    members: [dfs, backtrack, mcts, bestFirst, greedy, deepening, got],
  },
  { title: say('One prompt', '单个提示词'), members: [direct, totPrompt] },
  { title: say('More agents', '更多智能体'), members: [reflexion, sequential] },
];

export const STRATEGIES: Strategy[] = STRATEGY_GROUPS.flatMap(({ members }) => members);
