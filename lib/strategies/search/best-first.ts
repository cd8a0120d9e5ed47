import { z } from 'zod';
import {
  idsOf,
  isLive,
  merged,
  type CommonOptions,
  type MarkGroup,
  type Step,
  type Strategy,
  type Thought,
  type Tree,
} from '@/lib/core';
import { derived } from '../derived';
import {
  answerStep,
  groupMarks,
  markDiffers,
  needsScore,
  scoreStep,
  type WantedMark,
} from '../steps';
import { DESCRIPTION, whyExpand } from './best-first-words';
import { pruneStep } from './descent';
import { Frontier, isUrgent } from './frontier';
import {
  exhaustedStep,
  expandStep,
  hasSearchedTwin,
  isAtLimit,
  OPEN,
  tooDeep,
  TWIN,
} from './rules';

const frontierOf = derived((tree) => new Frontier(tree));

function next(tree: Tree, options: CommonOptions): Step {
  const frontier = frontierOf(tree);
  const fresh = frontier.newcomers();
  const owed = frontier.solution ? undefined : stepOwedTo(fresh, tree, options);
  if (owed) return owed;
  frontier.add(fresh, options);

  const { best, twins } = frontier.best(options);
  // A solution ends the search, unless a person has since asked for something else first.
  const askedFor = best && !best.final && (isUrgent(best) || best.userScore !== null);
  if (frontier.solution && !askedFor) return answerStep(frontier.solution);
  if (twins.length > 0) return markStep([{ ...TWIN, nodes: idsOf(twins) }], options);
  if (!best) return exhaustedStep(tree);
  if (best.final) return answerStep(best);
  return expandStep(tree, best, whyExpand(best, isUrgent(best)));
}

/** New thoughts get their marks, and then their scores, before they join the frontier. */
function stepOwedTo(fresh: Thought[], tree: Tree, options: CommonOptions): Step | undefined {
  const limit = tooDeep(options.maxDepth);
  const wanted = (it: Thought): WantedMark => {
    if (isAtLimit(it, options.maxDepth)) return limit;
    return it.mark?.cause === 'twin' && hasSearchedTwin(tree, it, options) ? TWIN : OPEN;
  };
  const changes = fresh.map((it): [Thought, WantedMark] => [it, wanted(it)]).filter(markDiffers);
  if (changes.length > 0) return markStep(groupMarks(changes), options);
  const unscored = fresh.filter((it) => it.id > 0 && isLive(it) && needsScore(tree, it));
  return unscored.length > 0 ? scoreStep(unscored) : undefined;
}

function markStep(marks: MarkGroup[], options: CommonOptions): Step {
  return pruneStep(marks, merged(options, { threshold: 0, merges: true }));
}

export const bestFirst: Strategy<object> = {
  id: 'best-first',
  ...DESCRIPTION,
  options: z.strictObject({}),
  searches: true,
  roles: ['proposer', 'evaluator'],
  backtracking: 'keep',
  next,
};
