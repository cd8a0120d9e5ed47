import { expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { open } from '@/lib/formats/testing/files';
import { stateName } from './run-names';
import { rowMatches } from './run-rows';

const workspace = new Workspace();

test('a run is found by whatever its row shows, in either language', async () => {
  const run = await workspace.run({ task: 'game24', input: '4 5 6 10' });
  const shown = ['tree of thoughts', 'Practice  model', '思维树', '已解出', 'Simulator', '４ ５'];
  const others = [run.id, 'beam', `${run.thoughts} thoughts`];
  expect([...shown, ...others].filter((typed) => !rowMatches(run, typed))).toEqual([]);
  expect(['Greedy', 'Oracle', '未解出'].filter((typed) => rowMatches(run, typed))).toEqual([]);
});

test('nobody stopped an imported list', () => {
  const run = workspace.add(open('id,parent,text\n1,,a\n2,1,b').logs[0], { mode: 'imported' });
  expect([run.outcome, stateName(run).en]).toEqual(['stopped', 'No answer recorded']);
});
