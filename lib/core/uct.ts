import { scoreOf } from './status';
import type { Thought } from './thought';
import { parentOf, type Tree } from './tree';

export interface Uct {
  visits: number;
  mean: number;
  exploration: number;
  total: number;
}

/**
 * What Monte Carlo tree search selects by. Until a thought is visited its score stands in for its
 * mean, so a poor child need not be tried once before a good one is tried twice. A person's score
 * replaces the mean and keeps the visits.
 */
export function uctOf(tree: Tree, thought: Thought): Uct {
  const { visits, reward, userScore } = thought;
  const mean = userScore ?? (visits > 0 ? reward / visits : (scoreOf(thought) ?? 0.5));
  const weight = Number(tree.spec.options.exploration ?? 0);
  const parentVisits = parentOf(tree, thought)?.visits ?? 0;
  const exploration = weight * Math.sqrt(Math.log(parentVisits + 1) / (visits + 1));
  return { visits, mean, exploration, total: mean + exploration };
}
