import { expect, test } from 'vitest';
import { Workspace } from '@/lib/engine';
import { writeExport } from './export-run';

test.each([
  ['9 pm', 'Wrong answer: 9 pm. Expected: 9 am.'],
  ['9', 'Cannot tell whether it is right: 9. Expected: 9 am.'],
])('the caption of a run that answers %s gives both answers', async (text, caption) => {
  const workspace = new Workspace();
  const input = 'When?\nAnswer: 9 am';
  const { id } = await workspace.run({
    task: 'question',
    input,
    strategy: 'direct',
    model: 'human',
  });
  workspace.command(id, { type: 'reply', text });
  await workspace.settled(id);
  const log = { name: 'When?', events: workspace.store.read(id, 0), calls: [] };
  expect((await writeExport(log, 'csv', {})).body).toContain(caption);
});
