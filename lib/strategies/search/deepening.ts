import { z } from 'zod';
import {
  counted,
  parentOf,
  say,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { withCuts } from '../steps';
import { isSpent } from './descent';
import { depthFirst, GO_BACK, thresholdOption, visitLines } from './dfs';
import { line } from './lines';
import { exhaustedStep, isPrunedFor } from './rules';

/** Raises the limit, and reopens the way to each thought that the old one stopped. */
function deepen(tree: Tree, limit: number): Step | undefined {
  const stopped = tree.thoughts.filter(
    (it) => isPrunedFor(it, 'depth') || (it.userMark?.mark === 'kept' && it.depth >= limit),
  );
  if (stopped.length === 0) return undefined;
  const way = new Set<Thought>();
  for (const thought of stopped) {
    for (let at: Thought | undefined = thought; at && !way.has(at); at = parentOf(tree, at)) {
      way.add(at);
    }
  }
  const nodes = [...way].filter((it) => isSpent(it) || isPrunedFor(it, 'depth')).map((it) => it.id);
  return {
    line: 'deepen',
    why: say(
      `No solution within depth ${limit}. Raise the limit to ${limit + 1}, and take up the ${counted(stopped.length, 'thought')} that it stopped.`,
      `深度 ${limit} 以内没有解。把上限提高到 ${limit + 1}，重新考虑被它挡住的 ${stopped.length} 个想法。`,
    ),
    focus: 0,
    notes: { limit: limit + 1 },
    actions: [{ do: 'prune', marks: [{ nodes, mark: 'open', cause: 'depth' }] }],
  };
}

const options = z.strictObject({ threshold: thresholdOption(0.01) });

export const deepening: Strategy<z.infer<typeof options>> = {
  id: 'deepening',
  title: say('Iterative deepening', '迭代加深'),
  summary: say(
    'Depth first under a rising depth limit, so it finds a shortest solution.',
    '在逐步提高的深度上限内深度优先搜索，因此找到的是最短的解。',
  ),
  paper: {
    title: 'Depth-First Iterative-Deepening: An Optimal Admissible Tree Search (Korf, 1985)',
  },
  differs: say(
    'It keeps the tree between passes, so a known thought costs no new call.',
    '每一轮都保留已有的树，已知的想法不再产生新的调用。',
  ),
  options,
  searches: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'abandon',
  pseudocode: [
    line(0, 'deepen', say('for limit = 1, 2, 3, …:', '令上限依次为 1、2、3……：')),
    line(1, 'loop', say('while the path is not empty:', '当路径不为空：')),
    ...visitLines(2, GO_BACK),
    line(0, 'fail'),
  ],
  next(tree, given) {
    const limit = Math.min(Number(tree.notes.limit ?? 1), given.maxDepth);
    return withCuts(
      tree,
      (made) =>
        depthFirst(tree, { ...given, maxDepth: limit, merges: true, made }) ??
        (limit < given.maxDepth ? deepen(tree, limit) : undefined) ??
        exhaustedStep(tree),
    );
  },
};
