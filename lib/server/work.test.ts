import { expect, test } from 'vitest';
import { say, WORK_HEADER } from '@/lib/core';
import { WorkBoard } from './work';

const named = (name, signal) =>
  new Request('http://localhost', { headers: { [WORK_HEADER]: name }, signal });

test('named work can be followed while it lasts, and hears that its client has gone', async () => {
  const board = new WorkBoard();
  const client = new AbortController();
  const progress = { stage: say('Reading', '正在读取'), done: 1, total: 2 };
  const work = await board.during(named('mine', client.signal), async (work) => {
    work.onProgress(progress);
    expect([board.progressOf('mine'), board.progressOf('other')]).toEqual([progress, null]);
    client.abort();
    return work;
  });
  work.onProgress(progress);
  expect([work.signal.aborted, board.progressOf('mine')]).toEqual([true, null]);
  await expect(board.during(named('a b'), async () => 0)).rejects.toThrow(WORK_HEADER);
});
