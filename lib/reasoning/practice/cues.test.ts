import { expect, test } from 'vitest';
import { openAnalysis, SCRIPTED } from '@/lib/diagnosis/testing/open-analysis';
import { Workspace } from '@/lib/engine';

test('a seed gives the search that it gave in version 0.1', async () => {
  const workspace = new Workspace();
  const run = await workspace.run({ task: 'game24', input: '2 4 6 8' });
  const { thoughts } = workspace.tree(run.id);
  expect([run.answer, thoughts.length, thoughts[38].text]).toEqual([
    '2 * 8 / (4 / 6)',
    59,
    '6 + 10 = 16 (left: 4 16)',
  ]);
});

test('a journal in the words of version 0.1 is replayed', async () => {
  const { analysis, workspace, runBatch } = openAnalysis(() => 'Answer: 42');
  const input = 'What is 6 times 7?';
  const { batch, runs } = await runBatch({
    task: 'question',
    input,
    strategy: 'direct',
    model: SCRIPTED,
  });
  const log = workspace.log(runs[0].id);
  const content = `${input}\n\nShow no working. Reply with "Answer: " and then the answer, in this form: the answer alone, such as a number or a name, with no explanation`;
  expect(log.calls[0].prompt.messages[0].content).not.toBe(content);
  const prompt = { messages: [{ role: 'user', content }] };
  workspace.store.putCall(runs[0].id, { ...log.calls[0], prompt });
  const replayed = await analysis.replay(batch, {});
  expect(replayed.unrecorded).toBe(0);
  expect(workspace.list(replayed.batch)[0].answer).toBe('42');
});
