import { expect, test } from 'vitest';
import { openAnalysis } from '../testing/open-analysis';
import stored from '../testing/version-1-experiments.json';

/** A run with two experiments, as version 1 stored them: one ended, and one paused after a call. */
function open() {
  const opened = openAnalysis((prompt) => (/6 4|4 6/.test(prompt) ? 'sure' : 'likely'));
  const { store } = opened.workspace;
  store.putRun(stored.run);
  store.append(stored.run.id, stored.events);
  for (const [kind, documents] of Object.entries(stored.documents)) {
    for (const { id, value } of documents) store.putDocument(kind, id, value);
  }
  const [ended, paused] = stored.documents.experiment.map(({ value }) => value);
  return { ...opened, experiments: opened.analysis.experiments, ended, paused };
}

test('an experiment of version 1 keeps its figures and its thoughts', () => {
  const { experiments, ended } = open();
  const { counts, flipped, byDepth } = ended.result;
  expect(experiments.list({})).toHaveLength(2);
  expect(experiments.get(ended.id)).toMatchObject({
    ...{ status: 'ended', usage: ended.usage },
    result: { counts, flipped, byDepth },
  });
  expect(experiments.thoughts(ended.id, 'all')).toMatchObject(
    stored.documents['experiment-thoughts'][0].value,
  );
});

test('one that was paused goes on, to the same result, without paying for its reply again', async () => {
  const { experiments, ended, paused, prompts } = open();
  experiments.command(paused.id, { type: 'resume', budget: { calls: 4 } });
  expect(await experiments.settled(paused.id)).toMatchObject({
    ...{ status: 'ended', usage: { calls: 3 } },
    // Version 1 also scored the goal, which the search never did.
    result: { counts: { ...ended.result.counts, all: 3 } },
  });
  expect(prompts).toHaveLength(2);
});
