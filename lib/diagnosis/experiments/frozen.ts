import { annotationsOf, fold, type Run, type Thought } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { contestsOf, type Contest } from '../contests';
import { examine, type Examination } from '../examine';
import { withStates } from '../grading/cases';
import { isCheckedAnswer } from '../truth';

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
  const folded = fold(workspace.store.read(id, 0, at));
  const examination = examine(
    folded,
    workspace.environment.catalogue,
    annotationsOf(workspace.store, id),
  );
  const tree = withStates(folded, examination.task);
  const contests = contestsOf(tree)
    .map((contest) => ({ ...contest, rivals: contest.entrants.filter(canBeJudged) }))
    .filter(({ rivals }) => rivals.length > 0);
  return { ...examination, tree, run, contests };
}

/** Junk and illegal steps have no state to show, and a repeat would be paid for twice. */
function canBeJudged(thought: Thought): boolean {
  const { ruling, children } = thought;
  const repeat = ruling === 'duplicate' && children.length === 0;
  return (
    thought.state !== undefined && !isCheckedAnswer(thought) && ruling !== 'illegal' && !repeat
  );
}
