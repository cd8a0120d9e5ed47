import {
  LogBuilder,
  renumbered,
  type Birth,
  type EventBody,
  type MarkGroup,
  type RunEvent,
  type RunLog,
  type Tree,
} from '@/lib/core';
import type { Figure } from './figure';

type Renumbering = Map<number, number>;

/** The log of a figure's thoughts alone, numbered afresh, with the calls that they rest on. */
export function pathLog({ log, tree, thoughts }: Figure): RunLog {
  const ids: Renumbering = new Map(thoughts.map(({ id }, index) => [id, index]));
  const path = new LogBuilder();
  for (const event of log.events) {
    const body =
      event.type === 'end' && event !== tree.end ? undefined : narrowed(event, ids, tree);
    if (!body) continue;
    const { v, time, by, calls } = event;
    path.addSealed({ ...body, v, time, by, calls, seq: path.tree.seq + 1, ...OUT_OF_STEP });
  }
  const calls = log.calls.filter(({ key }) => path.tree.calls.has(key));
  const annotations = renumbered(log.annotations, (id) => ids.get(id));
  return { name: log.name, events: path.events, calls, ...(annotations && { annotations }) };
}

/** The steps and the edits that these fields point to are left out. */
const OUT_OF_STEP = { slot: undefined, undoes: undefined, intervention: undefined };

function narrowed(event: RunEvent, ids: Renumbering, tree: Tree): EventBody | undefined {
  switch (event.type) {
    case 'config':
      return event;
    case 'expand': {
      const thoughts = event.thoughts.flatMap((birth) => birthIn(birth, ids, tree));
      if (thoughts.length === 0) return undefined;
      const marks = marksIn(event.marks ?? [], ids);
      return { ...event, node: ids.get(event.node) ?? 0, thoughts, marks };
    }
    case 'step': {
      const amends = (event.amends ?? []).flatMap((it) =>
        kept([it.node], ids).map((node) => ({ ...it, node })),
      );
      const { line, why } = event;
      return amends.length > 0 ? { type: 'step', line, why, amends, actions: [] } : undefined;
    }
    case 'score': {
      const scores = event.scores.flatMap((entry) =>
        kept([entry.node], ids).map((node) => ({ ...entry, node })),
      );
      return scores.length > 0 ? { type: 'score', scores } : undefined;
    }
    case 'prune':
    case 'backtrack': {
      const marks = marksIn(event.marks, ids);
      return marks.length > 0 ? { type: 'prune', marks } : undefined;
    }
    case 'end':
      return { ...event, node: ids.get(event.node ?? 0) };
    default:
      return undefined;
  }
}

function kept(nodes: number[], ids: Renumbering): number[] {
  return nodes.flatMap((node) => ids.get(node) ?? []);
}

function birthIn(birth: Birth, ids: Renumbering, tree: Tree): Birth[] {
  // A change of state means nothing without the thought that it starts from.
  const isAdrift = birth.stateChange && !ids.has(birth.parents[0]);
  return kept([birth.id], ids).map((id) => ({
    ...birth,
    ...(isAdrift && { state: tree.thoughts[birth.id].state, stateChange: undefined }),
    id,
    parents: kept(birth.parents, ids),
    refs: birth.refs && kept(birth.refs, ids),
    // What is left of a trace reads down its one line.
    sentence: birth.sentence && { ...birth.sentence, follows: ids.get(birth.parents[0]) ?? 0 },
    branch: birth.branch && { ...birth.branch, at: ids.get(birth.branch.at ?? -1) },
  }));
}

function marksIn(groups: MarkGroup[], ids: Renumbering): MarkGroup[] {
  return groups
    .map((group) => ({ ...group, nodes: kept(group.nodes, ids) }))
    .filter(({ nodes }) => nodes.length > 0);
}
