import { expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';

test('a person who is asked the same prompt three times is told which time it is', async () => {
  const workspace = new Workspace();
  const evaluator = { model: 'human', samples: 3 };
  let run = await workspace.run({ task: 'game24', input: '4 5 6 10', evaluator, concurrency: 1 });
  const asked = [];
  while (asked.length < 3) {
    asked.push(run.waiting);
    workspace.command(run.id, { type: 'reply', text: 'likely' });
    run = await workspace.settled(run.id);
  }
  expect(new Set(asked.map(({ prompt }) => prompt)).size).toBe(1);
  expect(asked.map(({ sample }) => sample)).toEqual([1, 2, 3].map((number) => ({ number, of: 3 })));
});
