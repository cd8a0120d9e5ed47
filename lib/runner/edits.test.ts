import { describe, expect, test } from 'vitest';
import { isEdited, statusOf } from '@/lib/core';
import { Workspace } from '@/lib/engine';

async function runOf(spec = {}) {
  const workspace = new Workspace();
  const { id } = await workspace.run({ task: 'game24', input: '2 4 6 8', ...spec });
  const thoughts = () => workspace.tree(id).thoughts;
  const edit = (command) => workspace.command(id, command);
  const play = () => workspace.settled(edit({ type: 'resume' }).id);
  const find = (status) => thoughts().find((it) => statusOf(it) === status);
  return { workspace, id, thoughts, edit, play, find };
}

function agentRun() {
  const workspace = new Workspace();
  const { id } = workspace.outside.create({ input: 'Plan' });
  for (const [node, text] of [...'abcdefgh'].entries()) {
    workspace.outside.report(id, { type: 'expand', node, thoughts: [text] });
  }
  return { workspace, id };
}

describe('an edit that cannot take effect says why, and offers what would', () => {
  test('a score for a thought that the person pruned', async () => {
    const { edit, play, thoughts } = await runOf();
    edit({ type: 'prune', node: 38 });
    const { effect } = edit({ type: 'rescore', node: 38, score: 1 });
    expect(effect).toMatchObject({ acts: false, offer: { commands: [{ type: 'restore' }] } });
    expect(effect.says.en).toMatch(/^It stays out: you pruned it/);
    expect(edit(effect.offer.commands[0]).effect).toMatchObject({ acts: true, fate: 'next' });
    expect((await play()).effect).toBeUndefined();
    expect(thoughts()[38].expansions).toHaveLength(1);
  });

  test('a score for a dormant thought', async () => {
    const { edit, thoughts } = await runOf();
    const { id: node, parents } = thoughts().find((it) => it.depth === 2 && !it.ruling);
    edit({ type: 'prune', node: parents[0] });
    const { effect } = edit({ type: 'rescore', node, score: 1 });
    expect(effect.says.en).toMatch(/^It stays out: it lies under “.*”, which is pruned/);
    expect(effect.offer.fate).toBe('next');
  });

  test.each([
    [{ options: { maxDepth: 1 } }, 'depth limit of 1', { fork: { options: { maxDepth: 2 } } }],
    [{ budget: { calls: 1 } }, 'budget', { commands: [{ type: 'resume', budget: { calls: 2 } }] }],
    [{ strategy: 'cot' }, 'does not rank', { commands: [{ type: 'backtrack', node: 1 }] }],
  ])('a score under %j', async (spec, why, offer) => {
    const { effect } = (await runOf(spec)).edit({ type: 'rescore', node: 1, score: 1 });
    expect(effect).toMatchObject({
      acts: false,
      offer,
      says: { en: expect.stringContaining(why) },
    });
  });

  test('a budget of tokens that is not used up, but too small for the next call', async () => {
    const { workspace, id, edit } = await runOf({ budget: { tokens: 3000 } });
    expect(workspace.get(id).outcome).toBe('budget');
    const { effect } = edit({ type: 'backtrack', node: 0 });
    expect(effect.acts).not.toBe(true);
    expect(effect.says.en).toContain('budget');
    expect(effect.offer.commands.at(-1).budget.tokens).toBeGreaterThanOrEqual(6000);
  });

  test('in an outside agent’s run nothing is promised', () => {
    const { workspace, id } = agentRun();
    const { effect } = workspace.command(id, { type: 'prune', node: 3 });
    expect(effect).toMatchObject({
      acts: null,
      says: { en: expect.stringMatching(/up to the agent/) },
    });
  });
});

describe('undo gives a solved run its answer back', () => {
  test.each(['beam', 'dfs', 'best-first', 'mcts'])(
    'in %s, though it searched on',
    async (strategy) => {
      const { workspace, id, edit, play, find } = await runOf({ strategy });
      const { answer } = workspace.get(id);
      edit({ type: 'prune', node: find('solved').id });
      await play();
      const run = edit({ type: 'undo' });
      expect(run).toMatchObject({ status: 'ended', outcome: 'solved' });
      expect(run.answer, strategy).toBe(answer);
    },
  );

  test('only once every edit since the end is taken back', async () => {
    const { workspace, id, edit } = await runOf();
    edit({ type: 'rescore', node: 38 });
    await workspace.settled(id);
    edit({ type: 'prune', node: 1 });
    expect(edit({ type: 'undo' }).status).toBe('paused');
    expect(edit({ type: 'undo' }).outcome).toBe('solved');
  });

  test('and an outside agent’s too', () => {
    const { workspace, id } = agentRun();
    workspace.outside.report(id, { type: 'end', answer: 'Go' });
    const { offer } = workspace.command(id, { type: 'prune', node: 3 }).effect;
    expect(workspace.command(id, offer.commands[0])).toMatchObject({
      status: 'ended',
      answer: 'Go',
    });
  });
});

describe('an added thought keeps every line', () => {
  const added = async (spec, text) => {
    const { edit, thoughts } = await runOf({ ...spec, model: 'human', paused: true });
    edit({ type: 'add', node: 0, text });
    return thoughts().slice(1);
  };

  test.each(['beam', 'cot'])('in %s, two steps of a puzzle are a chain', async (strategy) => {
    expect(await added({ strategy }, 'First:\n2 + 4 = 6\n\n6 * 6 = 36\r\nToo much?')).toMatchObject(
      [
        { parents: [0], text: 'First:\n2 + 4 = 6 (left: 6 6 8)', ruling: undefined },
        { parents: [1], text: '6 * 6 = 36 (left: 8 36)\nToo much?' },
      ],
    );
  });

  test.each([
    [{ task: 'question', input: 'Why?', strategy: 'beam' }, 'One.\nTwo.', ['One.\nTwo.']],
    [{ task: 'sorting', input: '3 1 2' }, '[1, 2, 3]\nBy eye.', ['[1, 2, 3]\nBy eye.']],
    [
      { task: 'question', input: 'Why?', strategy: 'react' },
      'Thought: Add.\nAction: calculate\nAction Input: {"expression": "1+1"}',
      ['Add.', 'calculate({"expression": "1+1"})'],
    ],
  ])('in %j', async (spec, text, texts) => {
    expect((await added(spec, text)).map((it) => it.text)).toEqual(texts);
  });
});

test('only what a person touched counts as their edit, not the way to it', () => {
  const { workspace, id } = agentRun();
  const edited = () => workspace.tree(id).thoughts.flatMap((it) => (isEdited(it) ? it.id : []));
  workspace.command(id, { type: 'add', node: 8, text: 'A note' });
  expect(edited()).toEqual([9]);
  workspace.command(id, { type: 'restore', node: 2 });
  workspace.command(id, { type: 'backtrack', node: 9 });
  expect(edited()).toEqual([2, 9]);
  workspace.command(id, { type: 'undo' });
  expect(edited()).toEqual([2, 9]);
});
