import { expect } from 'vitest';
import {
  apply,
  fold,
  isInputError,
  isLive,
  lineageOf,
  pick,
  statusOf,
  type Fate,
  type Random,
  type Thought,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';

/** Really plays the run up to its next call or its end, and checks that against a promise. */
async function expectFate(
  workspace: Workspace,
  id: string,
  node: number,
  fate: Fate,
  says?: string,
) {
  const tree = fold(workspace.store.read(id));
  let call;
  while (!tree.end && !call) {
    workspace.command(id, { type: 'step' });
    await workspace.settled(id);
    for (const event of workspace.store.read(id, tree.seq)) {
      const asks = (it) => it.via || it.do === 'expand' || it.do === 'score';
      if (event.type === 'step' && event.actions.some(asks)) call ??= event;
      if (!call) apply(tree, event);
    }
  }
  if (fate === 'limit') return expect(workspace.get(id).outcome).toBe('budget');
  if (says && fate !== 'out') expect(says).toContain((call ?? tree.end).why.en);

  const thought = tree.thoughts[node];
  const leadsTo = (ids: number[]) => lineageOf(tree, ids).includes(thought);
  const used = (call?.actions ?? []).flatMap(({ node, nodes, args = {} }) =>
    [node, nodes, args.inputs, args.trail, args.memory].flat().filter(Number.isInteger),
  );
  if (fate === 'next') expect(isLive(thought) && leadsTo(used)).toBe(true);
  if (fate === 'answer')
    expect(tree.end?.answer !== undefined && leadsTo([tree.end.node])).toBe(true);
  if (fate === 'waits') expect(isLive(thought) && call).toBeTruthy();
  if (fate === 'left') expect(isLive(thought) && tree.end).toBeTruthy();
  if (fate === 'out') {
    expect(!isLive(thought) || thought.depth >= Number(tree.spec.options.maxDepth)).toBe(true);
    expect(call?.actions.filter((it) => it.do === 'expand' && it.node === node) ?? []).toEqual([]);
  }
}

function kindOf(thought: Thought) {
  return [statusOf(thought), thought.userMark?.mark, thought.mark?.cause, !thought.final].join();
}

/** An edit to a thought of any kind, so that rare kinds come up as often as common ones. */
function anyEdit(thoughts: Thought[], random: Random) {
  const kind = pick([...new Set(thoughts.map(kindOf))], random);
  const { id: node, children } = pick(
    thoughts.filter((it) => kindOf(it) === kind),
    random,
  );
  const text = thoughts[pick(children, random)]?.text ?? 'A thought of my own.';
  const scores = [1, 1, 0.6, 0].map((score) => ({ type: 'rescore', score }));
  const others = ['prune', 'restore', 'backtrack'].map((type) => ({ type }));
  return { ...pick([...scores, ...others, { type: 'add', text }], random), node };
}

/** Edits a fork of the run. What the reply promises must happen, and what it offers must work. */
export async function checkAnEdit(workspace: Workspace, run: string, random: Random) {
  const id = workspace.add(workspace.log(run), { mode: 'driven' }).id;
  const command = anyEdit(workspace.tree(id).thoughts, random);
  let effect;
  try {
    ({ effect } = workspace.command(id, command));
  } catch (error) {
    if (isInputError(error)) return;
    throw error;
  }
  const { offer } = effect;
  const other = offer && workspace.fork(id, offer.fork ?? {}).id;
  try {
    expect(effect.says.zh).toMatch(/\p{Script=Han}/u);
    await expectFate(workspace, id, effect.node, effect.fate, effect.says.en);
    if (!offer) return effect;
    for (const it of offer.commands) workspace.command(other, it);
    workspace.command(other, { type: 'pause' });
    await workspace.settled(other);
    await expectFate(workspace, other, offer.node, offer.fate);
    return effect;
  } catch (error) {
    throw new Error(`After ${JSON.stringify({ command, effect })}`, { cause: error });
  }
}

/** Any edit to an ended run, taken back, leaves it ended as it was. */
export function checkUndo(workspace: Workspace, id: string, random: Random) {
  const { status, outcome, answer } = workspace.get(id);
  try {
    workspace.command(id, anyEdit(workspace.tree(id).thoughts, random));
  } catch (error) {
    if (isInputError(error)) return;
    throw error;
  }
  expect(workspace.command(id, { type: 'undo' })).toMatchObject({ status, outcome, answer });
}
