import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { viewOf, winningPath } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { writeExport } from '..';
import { listed, open } from '../testing/files';
import { eventfulLog } from '../testing/logs';

const VERSION_1 = readFileSync(new URL('../testing/version-1.json', import.meta.url), 'utf8');

test('an edited run, with its prompts and replies, is exported and imported unchanged', async () => {
  const workspace = new Workspace();
  const { id } = await workspace.run({ task: 'game24', input: '4 5 6 10', options: { width: 2 } });
  workspace.command(id, { type: 'rescore', node: 2, score: 0.5 });
  const first = await writeExport(workspace.log(id), 'json');
  const [copy] = workspace.import('file', open(first.body).logs).runs;

  expect((await writeExport(workspace.log(copy), 'json')).body).toBe(first.body);
  expect(viewOf(workspace.tree(copy))).toEqual(viewOf(workspace.tree(id)));
  expect(workspace.get(copy)).toMatchObject({ usage: workspace.get(id).usage, simulated: true });
});

test('a file of version 1 still opens', () => {
  const { tree, logs } = open(VERSION_1);
  expect(tree.end).toMatchObject({ outcome: 'solved', answer: '4 * 6' });
  expect(logs[0].calls).toHaveLength(1);
});

test('a file that is too new is refused by name', () => {
  const newer = VERSION_1.replace(/"version": 1/, '"version": 2');
  expect(() => open(newer, 'next.json')).toThrow('"next.json" is too new: it has version 2');
  expect(() => open(VERSION_1.replace(/"v": ?1/, '"v": 3'))).toThrow('too new');
});

test('an event that is wrong, or does not follow from those before, is named', () => {
  const changed = (change) => {
    const file = JSON.parse(VERSION_1);
    change(file);
    return () => open(file);
  };
  expect(changed((file) => file.events.splice(1, 1))).toThrow('Event 3: expected seq 2');
  expect(changed((file) => (file.events[2].node = 99))).toThrow('there is no thought 99');
  expect(changed((file) => (file.events[2].by = 'ghost'))).toThrow('events.2.by');
  expect(changed((file) => delete file.calls[0].samples)).toThrow('calls.0.samples');
});

test('the winning path alone imports again, with its edits and both parents of a merge', async () => {
  const { tree } = open((await writeExport(eventfulLog(), 'json', { winningPath: true })).body);
  expect(listed(tree)).toEqual([
    '0: root',
    '1 < 0: left',
    '2 < 0: right | 0.90',
    '3 < 1,2: both | solved',
  ]);
  expect(winningPath(tree)).toHaveLength(4);
});
