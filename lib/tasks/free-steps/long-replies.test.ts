import { describe, expect, it } from 'vitest';
import { fold, viewOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { asking, calling, played } from '@/lib/strategies/testing/session';
import WHOLE_STATES from './fixtures/whole-states.json';

const lines = (count) => Array.from({ length: count }, (_, i) => `We go on to figure ${i}.`);
const size = (value) => JSON.stringify(value).length;

describe('a log of free steps', () => {
  const thought = (text, i) => [
    'sequentialthinking',
    { thought: text, thoughtNumber: i + 1, totalThoughts: 999, nextThoughtNeeded: true },
  ];
  const chain = (count) => [`${lines(count).join('\n')}\nAnswer: 6`];
  const calls = (count) => [calling('', ...lines(count).map(thought)), 'Answer: 6'];

  it.each([
    ['question', 'cot', chain],
    ['question', 'tot-prompt', chain],
    ['question', 'sequential', calls],
    ['planning', 'cot', chain],
  ])('grows in step with the reply: %s by %s', async (task, strategy, repliesOf) => {
    const sizes = [];
    for (const count of [20, 200]) {
      const { tree, workspace, id } = await played(
        { task, input: 'Why?', strategy },
        repliesOf(count),
      );
      expect(tree().thoughts.length).toBeGreaterThan(count);
      sizes.push(size(workspace.log(id).events));
    }
    expect(sizes[1]).toBeLessThan(11 * sizes[0]);
  });

  it('still gives each thought all of its steps, when it is read back', async () => {
    const { workspace, id } = await played({ ...asking(''), strategy: 'cot' }, chain(5));
    const { thoughts } = fold(JSON.parse(JSON.stringify(workspace.log(id).events)));
    expect(thoughts[4].state).toEqual({ steps: lines(4) });
  });
});

describe('a run that was stored with whole states', () => {
  const stored = (workspace, count) =>
    workspace.add(
      { ...WHOLE_STATES, events: WHOLE_STATES.events.slice(0, count) },
      { mode: 'driven' },
    ).id;
  const finished = async (workspace, id) => {
    workspace.command(id, { type: 'resume' });
    await workspace.settled(id);
    const tree = workspace.tree(id);
    return [viewOf(tree).thoughts, tree.thoughts.map(({ state }) => state)];
  };

  it('resumes, and forks, to the tree that a new run has', async () => {
    const workspace = new Workspace();
    const id = stored(workspace, 10);
    const fork = workspace.fork(id, { at: 6 }).id;
    const fresh = workspace.create({ ...WHOLE_STATES.events[0].spec, paused: true }).id;
    const expected = await finished(workspace, fresh);
    expect(workspace.get(fresh).outcome).toBe('solved');
    expect(await finished(workspace, id)).toEqual(expected);
    expect(await finished(workspace, fork)).toEqual(expected);
  });

  it('knows a step that repeats one with an older key', async () => {
    const text = WHOLE_STATES.events[2].thoughts[0].text.toUpperCase();
    const complete = async () => ({ samples: [{ text }], inputTokens: 1, outputTokens: 1 });
    const workspace = new Workspace({ models: () => ({ complete }) });
    const id = stored(workspace, 10);
    workspace.command(id, { type: 'backtrack', node: 0 });
    await finished(workspace, id);
    const repeat = workspace.tree(id).thoughts.find((it) => it.text === text && it.depth === 1);
    expect(repeat.ruling).toBe('duplicate');
  });
});
