import { annotationsOf, fold, type Run, type Thought, type Tree } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import type { FreeState } from '@/lib/tasks/free-steps';
import { contestsOf, type Contest } from '../contests';
import { examine, type Examination } from '../examine';
import { hasStates, isCheckedAnswer } from '../truth';

/** A contest, with the entrants that an evaluator can be asked about. */
export interface FrozenContest extends Contest {
  rivals: Thought[];
}

/** A private copy of a run at one moment. */
export interface FrozenRun extends Examination {
  run: Run;
  contests: FrozenContest[];
}

export function freeze(workspace: Workspace, id: string, at?: number): FrozenRun {
  const run = workspace.get(id);
  const tree = fold(workspace.store.read(id, 0, at));
  const examination = examine(
    tree,
    workspace.environment.catalogue,
    annotationsOf(workspace.store, id),
  );
  if (!examination.task || (tree.source && !hasStates(tree))) readAsQuestion(tree);
  const contests = contestsOf(tree)
    .map((contest) => ({ ...contest, rivals: contest.entrants.filter(canBeJudged) }))
    .filter(({ rivals }) => rivals.length > 0);
  return { ...examination, run, contests };
}

/** Junk and illegal steps have no state to show, and a repeat would be paid for twice. */
function canBeJudged(thought: Thought): boolean {
  const { state, ruling, children } = thought;
  const repeat = ruling === 'duplicate' && children.length === 0;
  return state !== undefined && !isCheckedAnswer(thought) && ruling !== 'illegal' && !repeat;
}

/** Anyone's own tree has texts and no task. Its root is then a question, and a path the state. */
function readAsQuestion(tree: Tree): void {
  tree.spec = { ...tree.spec, task: 'question', input: tree.thoughts[0].text || '?' };
  for (const thought of tree.thoughts) {
    const before = tree.thoughts[thought.parents[0]]?.state as FreeState | undefined;
    thought.state = { steps: before ? [...before.steps, thought.text] : [] };
  }
}
