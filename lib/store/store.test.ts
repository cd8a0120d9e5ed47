import { describe, expect, it, onTestFinished } from 'vitest';
import { seal, staged } from '@/lib/core';
import { MemoryStore } from './memory-store';
import { SqliteStore } from './sqlite-store';
import { temporaryFolder } from './testing/temporary-folder';

const AWKWARD = 'nul \0, lone \ud83d, 先带山羊过河🐐, \'quote" \\';
const event = (seq) =>
  seal({ type: 'end', by: 'user', outcome: 'stopped', why: { en: AWKWARD } }, seq, 0);
const ref = (key) => ({ key, role: 'proposer', inputTokens: 3, outputTokens: null, cost: null });
const call = (key) => ({
  ...ref(key),
  model: 'm',
  prompt: { messages: [] },
  samples: [{ text: AWKWARD }],
  ms: 1,
});
const ids = (items) => items.map(({ id }) => id);

describe.each([
  ['the memory store', () => new MemoryStore()],
  ['the SQLite store', () => new SqliteStore(temporaryFolder())],
])('%s', (_, create) => {
  function open() {
    const store = create();
    onTestFinished(() => store.close());
    return store;
  }

  it('lists runs newest first and a batch oldest first, even after one is replaced', () => {
    const store = open();
    for (const id of ['a', 'b', 'c']) store.putRun({ id, batch: id === 'b' ? null : 'x' });
    store.putRun({ id: 'a', batch: 'x', name: AWKWARD });
    expect(ids(store.listRuns())).toEqual(['c', 'b', 'a']);
    expect(ids(store.listRuns('x'))).toEqual(['a', 'c']);
    expect(store.getRun('a').name).toBe(AWKWARD);
    expect(store.getRun('a\0b')).toBeUndefined();
  });

  it('finds a stretch of the runs of a batch, of no batch, of a task, or that are forks', () => {
    const store = open();
    store.putRun({ id: 'a', batch: null, task: 't' });
    store.putRun({ id: 'b', batch: null, forkOf: { run: 'a', at: 1 } });
    for (const id of ['c', 'd', 'e'])
      store.putRun({ id, batch: 'x', task: id === 'c' ? 't' : 'u' });
    const filters = [{ batch: null }, { task: 't' }, { forks: true }, { limit: 1 }];
    const found = [...filters, { batch: 'x', offset: 1, limit: 1 }].map((it) => store.findRuns(it));
    expect(found.map((runs) => ids(runs).join(''))).toEqual(['ba', 'ca', 'b', 'e', 'd']);
  });

  it('reads any stretch of a log back unchanged', () => {
    const store = open();
    store.append('a', [1, 2, 3].map(event));
    store.append('a', [event(4)]);
    expect(store.read('a')).toEqual([1, 2, 3, 4].map(event));
    expect(store.read('a', 1, 2)).toEqual([2, 3].map(event));
    expect(store.read('a', 0, 0)).toEqual([]);
    expect(store.read('other')).toEqual([]);
  });

  it('refuses a gap or a repeat, and stores no part of it', () => {
    const store = open();
    store.append('a', [event(1)]);
    expect(() => store.append('a', [event(2), event(4)])).toThrow('do not follow');
    expect(() => store.append('a', [event(1)])).toThrow('do not follow');
    expect(store.read('a')).toHaveLength(1);
  });

  it('takes back a failed transaction, and only the inner one when they nest', () => {
    const store = open();
    const failing = (id) => () =>
      store.transaction(() => {
        store.putRun({ id, batch: null });
        store.append(id, [event(1)]);
        throw new Error('halfway');
      });
    expect(failing('a')).toThrow('halfway');
    store.transaction(() => {
      store.putRun({ id: 'b', batch: null });
      expect(failing('c')).toThrow('halfway');
    });
    expect(ids(store.listRuns())).toEqual(['b']);
    expect([...store.read('a'), ...store.read('c')]).toEqual([]);
  });

  it('keeps a journal for each run, and lists it without the replies', () => {
    const store = open();
    for (const key of ['z', 'y', 'z']) store.putCall('a', call(key));
    expect(store.getCall('a', 'y')).toEqual(call('y'));
    expect(store.getCall('b', 'y')).toBeUndefined();
    expect(store.listCalls('a')).toEqual([ref('z'), ref('y')]);
  });

  it('deletes a batch with its runs, their events and their journals', () => {
    const store = open();
    for (const id of ['x', 'y']) {
      store.putBatch({ id });
      store.putRun({ id: `${id}1`, batch: id });
      store.append(`${id}1`, [event(1)]);
      store.putCall(`${id}1`, call('k'));
    }
    expect(ids(store.listBatches())).toEqual(['y', 'x']);
    store.deleteBatch('x');
    expect(store.getBatch('x')).toBeUndefined();
    expect(ids(store.listRuns())).toEqual(['y1']);
    expect([...store.read('x1'), ...store.listCalls('x1')]).toEqual([]);
    expect(store.read('y1')).toHaveLength(1);
  });

  const stageBatch = (store, stage, id) => {
    stage.write(() => store.putBatch({ id }));
    return stage.each(['1', '2'], (n) => {
      store.putRun({ id: id + n, batch: store.getBatch(id).id });
      store.append(id + n, [event(1)]);
      store.putCall(id + n, call('k'));
      store.putDocument('label', id + n, 1);
    });
  };
  const seen = (store) =>
    [store.listBatches(), store.listRuns(), store.listDocuments('label')].map(ids);

  it('shows nothing of a staged write until all of it is done', async () => {
    const store = open();
    await staged(store, async (stage) => {
      await stageBatch(store, stage, 'x');
      store.putRun({ id: 'other', batch: null });
      await store.sweep();
      expect(seen(store)).toEqual([[], ['other'], []]);
      expect(
        store.getRun('x1') ?? store.getBatch('x') ?? store.getDocument('label', 'x1'),
      ).toBeUndefined();
    });
    expect(seen(store)).toEqual([['x'], ['other', 'x2', 'x1'], ['x1', 'x2']]);
  });

  it('keeps nothing of a staged write that was cancelled, and all that others wrote', async () => {
    const store = open();
    const cancel = new AbortController();
    const work = async (stage) => {
      await stageBatch(store, stage, 'x');
      store.putDocument('label', 'other', 2);
      cancel.abort(new Error('cancelled'));
    };
    await expect(staged(store, work, cancel.signal)).rejects.toThrow('cancelled');
    expect(seen(store)).toEqual([[], [], ['other']]);
    expect([...store.read('x1'), ...store.listCalls('x2')]).toEqual([]);
  });

  it('gives a batch a new revision at each change to it, and at no other', () => {
    const store = open();
    const revisions = [
      () => store.putBatch({ id: 'x' }),
      () => store.putRun({ id: 'a', batch: 'x' }),
      () => store.putDocument('label', 'a', 1),
      () => store.putDocument('note', 'x', 1),
      () => store.deleteDocument('label', 'a'),
      () => store.deleteRun('a'),
    ].map((change) => (change(), store.revisionOf('x')));
    expect(new Set(revisions).size).toBe(revisions.length);
    store.putRun({ id: 'b', batch: 'y' });
    store.putDocument('report', 'batch:x', 1);
    expect(store.revisionOf('x')).toBe(revisions.at(-1));
  });

  it('holds a lease until it is released, and lets its owner take it again', () => {
    const store = open();
    expect([store.claim('a'), store.claim('a'), store.isClaimed('a')]).toEqual([true, true, true]);
    store.release('a');
    expect(store.isClaimed('a')).toBe(false);
  });

  it('keeps documents by kind, oldest first', () => {
    const store = open();
    store.putDocument('label', 'b"', 1);
    store.putDocument('label', 'a', null);
    store.putDocument('label', 'b"', { text: AWKWARD });
    store.putDocument('other', 'a', 2);
    store.deleteDocument('other', 'a');
    expect(store.listDocuments('label')).toEqual([
      { id: 'b"', value: { text: AWKWARD } },
      { id: 'a', value: null },
    ]);
    expect(store.getDocument('label', 'a')).toBeNull();
    expect(store.getDocument('other', 'a')).toBeUndefined();
  });
});
