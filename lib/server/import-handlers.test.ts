import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished, vi } from 'vitest';
import { longLog } from '@/lib/formats/testing/long-log';
import { temporaryFolder } from '@/lib/store/testing/temporary-folder';
import { importUpload } from './import-handlers';
import { openTestHost } from './testing/open-test-host';

const LOG = JSON.stringify(longLog(15));

function setUp() {
  const [host, temporary] = [openTestHost(), temporaryFolder()];
  vi.stubEnv('TMPDIR', temporary);
  onTestFinished(() => void vi.unstubAllEnvs());
  const post = (body, work = {}) => {
    const request = new Request('http://localhost/api/imports', { method: 'POST', body });
    return importUpload({ host, request, query: new URLSearchParams(), work });
  };
  const left = () => [
    ...host.workspace.list(),
    ...host.workspace.store.listBatches(),
    ...readdirSync(temporary),
  ];
  return { workspace: host.workspace, post, left };
}

it.each([
  ['as it is', LOG],
  ['as gzip', gzipSync(LOG)],
])('imports a long log %s, unseen until all of it is there', async (_, body) => {
  const { workspace, post, left } = setUp();
  const shares: number[] = [];
  const onProgress = ({ stage, done, total }) => {
    expect(left()).toEqual([]);
    if (stage.en === 'Importing') shares.push(done / total);
  };
  const { batch, runs } = await (await post(body, { onProgress })).json();
  expect(workspace.list(batch).map(({ id, label }) => [id, label])).toEqual(
    runs.map((id, idx) => [id, String(idx)]),
  );
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});

it('leaves nothing of an import that is cancelled half-way', async () => {
  const { post, left } = setUp();
  const stopping = new AbortController();
  const onProgress = ({ stage, done, total }) => {
    if (stage.en === 'Importing' && done > total / 2) stopping.abort();
  };
  await expect(post(LOG, { onProgress, signal: stopping.signal })).rejects.toThrow('cancelled');
  expect(left()).toEqual([]);
});

it('says that a gzip file is cut off, and leaves nothing', async () => {
  const { post, left } = setUp();
  await expect(post(gzipSync(LOG).subarray(0, -100))).rejects.toThrow('damaged or cut off');
  expect(left()).toEqual([]);
});
