import { expect, it, onTestFinished, vi } from 'vitest';
import { api } from '@/lib/client/http';
import { createBatch } from './batch-files';
import { importUpload } from './import-handlers';
import { shareHost } from './host';
import { resource } from './route';
import { createRun } from './run-handlers';
import { openTestHost } from './testing/open-test-host';

const SPEC = { task: 'game24', input: '4 6' };

function serve(handler) {
  const host = openTestHost();
  shareHost(host);
  const post = (body, key) => {
    const headers = { host: 'localhost', 'Idempotency-Key': key };
    const request = new Request('http://localhost/it', { method: 'POST', headers, body });
    return resource({ POST: handler }).POST(request, { params: Promise.resolve({}) });
  };
  return { workspace: host.workspace, post };
}

it.each([
  ['a run', createRun, SPEC],
  ['a batch', createBatch, { spec: { task: 'game24' }, inputs: ['4 6'] }],
  ['an import', importUpload, [{ id: 1, parent: null, text: 'Root' }]],
])('makes %s once for a key, and answers each request alike', async (_, handler, given) => {
  const { workspace, post } = serve(handler);
  const body = JSON.stringify(given);
  const [first, second] = await Promise.all([post(body, 'k'), post(body, 'k')]);
  expect([first.status, second.status]).toEqual([201, 201]);
  expect(await second.json()).toEqual(await first.json());
  expect((await post(`${body} `, 'k')).status).toBe(409);
  expect(workspace.list()).toHaveLength(1);
});

it('acts once when the page tries again after a lost answer, and again when asked anew', async () => {
  const { workspace, post } = serve(createRun);
  let lost = true;
  vi.stubGlobal('fetch', async (_, { body, headers }) => {
    const response = await post(body, headers.get('Idempotency-Key'));
    if (lost) throw new TypeError('Failed to fetch');
    return response;
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  await expect(api.post('/it', SPEC)).rejects.toThrow('does not answer');
  lost = false;
  await api.post('/it', SPEC);
  expect(workspace.list()).toHaveLength(1);
  await api.post('/it', SPEC);
  expect(workspace.list()).toHaveLength(2);
});
