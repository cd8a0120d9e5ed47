import type { Lesson } from '../lesson';
import { backtracking } from './backtracking';
import { beTheEvaluator } from './be-the-evaluator';
import { bestOfNLesson } from './best-of-n';
import { chainOfThought } from './chain-of-thought';
import { graphOfThoughtsLesson } from './graph-of-thoughts';
import { mctsLesson } from './mcts';
import { overthinking } from './overthinking';
import { reactLesson } from './react';
import { reflexionLesson } from './reflexion';
import { selfConsistencyLesson } from './self-consistency';
import { sequentialThinking } from './sequential-thinking';
import { treeOfThoughts } from './tree-of-thoughts';
import { whichOne } from './which-one';

/** The built-in lessons, in order. They are data of the same form as a teacher's file. */
export const LESSONS: Lesson[] = [
  chainOfThought,
  selfConsistencyLesson,
  treeOfThoughts,
  beTheEvaluator,
  backtracking,
  mctsLesson,
  graphOfThoughtsLesson,
  reactLesson,
  reflexionLesson,
  sequentialThinking,
  bestOfNLesson,
  overthinking,
  whichOne,
];
