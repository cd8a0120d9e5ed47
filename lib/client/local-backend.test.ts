import { expect, test, vi } from 'vitest';
import { Workspace } from '@/lib/engine';
import { localBackend } from './local-backend';

vi.mock('#maths', () => import('@/lib/answers/maths/load-later'));

test('in a browser, a root that is added before any step is checked', async () => {
  const workspace = new Workspace();
  const backend = localBackend(workspace);
  const input = 'How long is it?\nAnswer: 3\\sqrt{13}';
  const { id } = await backend.create({ task: 'question', input, strategy: 'beam', paused: true });
  await backend.command(id, { type: 'add', node: 0, text: 'Answer: √117' });
  expect(workspace.tree(id).thoughts[1].final.right).toBe(true);
});
