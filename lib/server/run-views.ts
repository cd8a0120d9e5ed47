import { InputError, say, viewOf, type Tree, type TreeView } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import {
  correctedTree,
  correctionsOf,
  summaryOf,
  traceOf,
  type Trace,
  type TraceSummary,
} from '@/lib/thinking';

export interface ThinkingView extends Trace {
  summary: TraceSummary;
}

const NO_THINKING = say(
  'This run has no thinking. Import a trace, or start a run with the strategy "thinking".',
  '这次运行没有思考记录。请导入一份思考记录，或用“thinking”策略开始一次运行。',
);

function correctedAt(workspace: Workspace, run: string, at?: number): Tree {
  return correctedTree(workspace.tree(run, at), correctionsOf(workspace.store, run));
}

export function treeViewOf(
  workspace: Workspace,
  run: string,
  { at, details }: { at?: number; details: boolean },
): TreeView {
  return viewOf(correctedAt(workspace, run, at), details);
}

export function thinkingOf(
  workspace: Workspace,
  run: string,
  { at, node }: { at?: number; node: number },
): ThinkingView {
  const tree = correctedAt(workspace, run, at);
  if (tree.thoughts[node] === undefined) {
    throw new InputError(
      say(`node: there is no thought ${node}.`, `node：没有编号为 ${node} 的想法。`),
    );
  }
  // A trace that has not begun, or whose provider hides it, has an empty text.
  const isTrace = tree.spec.strategy === 'thinking' || tree.thoughts.some((it) => it.sentence);
  if (!isTrace) throw new InputError(NO_THINKING, 'not_found');
  // Of several samples, the one that the run chose.
  const through = node || (tree.end?.node ?? 0);
  const trace = traceOf(tree, through);
  return { ...trace, summary: summaryOf(tree, through, trace) };
}
