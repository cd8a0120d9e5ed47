import { expect, test } from 'vitest';
import { calling, reply, result, user } from '@/lib/formats/import/agents/testing/runs';
import { examineRun } from './examine';
import { gradeQuerySchema } from './grading/grade-report';
import { setLabel } from './labels';
import { openAnalysis, SCRIPTED } from './testing/open-analysis';

/** Its thoughts are the question, the instructions, a call (2), its result, and the reply (4). */
function trial(task: string, reward?: number) {
  const messages = [
    { role: 'system', content: 'Be brief.' },
    user(`Book ${task}.`),
    calling(['a', 'book', '{}']),
    result('a', reward ? 'x'.repeat(50_000) : 'Error: full'),
    reply('Booked.'),
  ];
  return { task_id: task, reward, messages };
}

test('a judge is shown who said what, is asked only of the agent’s steps, and is graded on the rewards', async () => {
  const { analysis, importLog, prompts } = openAnalysis((prompt) => {
    return JSON.stringify({ reason: '', score: prompt.includes('(failed)') ? 10 : 90 });
  });
  const { batch } = importLog([trial('a', 1), trial('b', 0)]);
  const evaluator = { kind: 'score', model: SCRIPTED, prompt: '{{state}}' };
  const { id } = await analysis.gradings.create({ batch, evaluator }, 'practice');
  await analysis.gradings.settled(id);

  const lastLines = prompts.map((it) =>
    it.split('\n').findLast((line) => /^(Agent|Result|System|User)/.test(line)),
  );
  expect(new Set(lastLines)).toEqual(new Set(['Agent calls: book({})', 'Agent: Booked.']));
  expect(prompts.join()).toContain(
    'System: Be brief.\nAgent calls: book({})\nResult of book (failed): Error: full\nAgent: Booked.',
  );
  expect(prompts.join()).toContain('[48000 characters left out]');
  expect((await analysis.grade(batch, gradeQuerySchema.parse({ judge: id }))).solutions.auc).toBe(
    1,
  );
});

test('a failed run has no cause until labels place it, and one with no reward has not failed', () => {
  const { workspace, importLog } = openAnalysis();
  const [failed, unjudged] = importLog([trial('a', 0), trial('b')]).runs;
  const findingOf = (run: string) => examineRun(workspace, run).finding;
  expect(findingOf(failed)).toMatchObject({ is: 'unknown', unsettled: [2] });
  expect(findingOf(unjudged).is).toBe('unchecked');
  setLabel(workspace, failed, { node: 2, label: 'bad' });
  setLabel(workspace, unjudged, { node: 4, label: 'good' });
  expect(findingOf(failed)).toMatchObject({ is: 'lost', cause: 'generator', node: 2 });
  expect(findingOf(unjudged).is).toBe('solved');
});

test('an experiment scores the agent’s own steps again', async () => {
  const { analysis, importLog, prompts } = openAnalysis(() => '{"reason": "", "score": 50}');
  const { batch } = importLog([trial('a', 1)]);
  const evaluator = { kind: 'score', model: SCRIPTED, prompt: '{{step}}' };
  const { id } = await analysis.experiments.create(
    { batch, scope: 'batch', evaluator },
    'practice',
  );
  await analysis.experiments.settled(id);
  expect(prompts.map((it) => it.split('\n')[0]).sort()).toEqual([
    'Agent calls: book({})',
    'Agent: Booked.',
  ]);
});
