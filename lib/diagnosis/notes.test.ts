import { expect, test } from 'vitest';
import { batchNotesOf, notesOf, setBatchNote, setRunNote } from './notes';
import { openAnalysis } from './testing/open-analysis';

function setUp() {
  const { workspace, analysis, importLog } = openAnalysis();
  const { batch, runs } = importLog();
  const { store } = workspace;
  const run = workspace.get(runs[0]);
  return { workspace, analysis, store, batch, run, write: (it) => setRunNote(store, run, it) };
}

test('a note is written, changed and removed, and moves no diagnosis', async () => {
  const { analysis, store, batch, run, write } = setUp();
  const before = await analysis.diagnose(batch);
  write({ node: 0, text: 'First.' });
  write({ node: 0, text: ' <i>Second</i>\n' });
  write({ node: 1, text: 'Gone soon.' });
  write({ report: 'diagnosis', text: 'Why.' });
  expect(write({ node: 1, text: ' ' })).toEqual({
    thoughts: { 0: ' <i>Second</i>\n' },
    reports: { diagnosis: 'Why.' },
  });
  expect(setBatchNote(store, batch, { report: 'grade', text: 'Odd.' })).toMatchObject({
    reports: { grade: 'Odd.' },
    inRuns: [null, 0].map((node) => ({ run: run.id, node })),
  });
  expect(await analysis.diagnose(batch)).toEqual(before);
});

test('a note needs one subject that exists, and goes when its run does', async () => {
  const { workspace, store, batch, run, write } = setUp();
  expect(() => write({ text: 'x' })).toThrow(/either a node or a report/);
  expect(() => write({ node: run.thoughts, text: 'x' })).toThrow(
    /^node: expected a thought from 0/,
  );
  expect(() => write({ node: 1, text: 'x'.repeat(20_001) })).toThrow(/^text: /);
  write({ node: 1, text: 'x' });
  await workspace.delete(run.id);
  expect([notesOf(store, run.id).thoughts, batchNotesOf(store, batch).inRuns]).toEqual([{}, []]);
});
