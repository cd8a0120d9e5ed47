import {
  childrenOf,
  type Command,
  type Intervention,
  type Language,
  type Thought,
  type Tree,
} from '@/lib/core';
import { wordsInLanguage, type Exercise } from './lesson';

type IsDone = (thought: Thought, tree: Tree) => boolean;

function intervened(how: Intervention): IsDone {
  return ({ id }, { edits }) =>
    edits.some(({ intervention: it }) => it?.how === how && it.at === id);
}

const IS_DONE: Record<Exercise['do'], IsDone> = {
  prune: ({ userMark }) => userMark?.mark === 'pruned',
  restore: ({ userMark }) => userMark?.mark === 'kept',
  rescore: ({ userScore }) => userScore !== null,
  backtrack: ({ id }, { backtracks }) =>
    backtracks.some(({ to, by }) => to === id && by === 'user'),
  add: (thought, tree) => childrenOf(tree, thought).some(({ byUser }) => byUser),
  rewrite: intervened('rewrite'),
  cut: intervened('cut'),
  wait: intervened('wait'),
  answer: intervened('answer'),
};

/** The targets that the learner has yet to edit; none once the exercise is done. */
export function leftToDo(exercise: Exercise, targets: number[], tree: Tree): number[] {
  const left = targets.filter((id) => !IS_DONE[exercise.do](tree.thoughts[id], tree));
  return exercise.every || left.length === targets.length ? left : [];
}

/** The edits that "Do it for me" makes. */
export function exerciseEdits(exercise: Exercise, left: number[], language: Language): Command[] {
  const { do: type, every, score = 1, text = '' } = exercise;
  return left.slice(0, every ? undefined : 1).map((node) => {
    if (type === 'rescore') return { type, node, score };
    if (type === 'prune' || type === 'restore' || type === 'backtrack') return { type, node };
    const words = wordsInLanguage(text, language);
    if (type === 'add') return { type, node, text: words };
    return { type: 'intervene', how: type, node, text: words || undefined };
  });
}
