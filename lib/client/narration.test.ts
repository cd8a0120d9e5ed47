import { expect, test } from 'vitest';
import { apply, emptyTree } from '@/lib/core';
import { CATALOGUE, strategiesFor, Workspace } from '@/lib/engine';
import { narrate } from './narration';

function story(workspace, id) {
  const tree = emptyTree();
  return workspace.store.read(id).map((event) => {
    apply(tree, event);
    return narrate(tree, event);
  });
}

test('every event of every search is told in both languages', async () => {
  const workspace = new Workspace();
  const game24 = CATALOGUE.tasks.find(({ id }) => id === 'game24');
  for (const { id: strategy } of strategiesFor(game24, CATALOGUE).filter((it) => it.searches)) {
    const { id } = await workspace.run({ task: 'game24', input: '2 3 4', strategy });
    for (const { sentence, result = sentence } of story(workspace, id)) {
      expect(sentence.zh, sentence.en).toMatch(/\p{Script=Han}/u);
      expect(result.zh, result.en).toMatch(/\p{Script=Han}/u);
    }
  }
});

test('a person’s edits are told as theirs', async () => {
  const workspace = new Workspace();
  const { id } = workspace.create({ task: 'game24', input: '2 3 4', paused: true });
  const edits = [
    { type: 'add', node: 0, text: '2 * 3 = 6 (left: 4 6)' },
    { type: 'add', node: 0, text: '2 * 3 = 7' },
    { type: 'rescore', node: 1, score: 0.5 },
    { type: 'rescore', node: 1, score: null },
    { type: 'prune', node: 1 },
    { type: 'restore', node: 1 },
    { type: 'undo' },
  ];
  for (const edit of edits) workspace.command(id, edit);
  expect(story(workspace, id).map(({ sentence }) => sentence.en)).toEqual([
    'The problem is set, and nothing has been tried yet.',
    'You added “2 × 3 = 6”.',
    'You added “2 * 3 = 7”, which breaks the rules.',
    'You scored “2 × 3 = 6” 0.50.',
    'You cleared your score for “2 × 3 = 6”.',
    'You pruned “2 × 3 = 6”.',
    'You restored “2 × 3 = 6”.',
    'You took back an edit.',
  ]);
});
