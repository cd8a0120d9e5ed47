import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fingerprint, staged } from '@/lib/core';
import { MemoryStore } from './memory-store';
import { bytesIn, open } from './testing/folders';
import { temporaryFolder } from './testing/temporary-folder';
import { applyDelta, deltaOf } from './text-delta';

/** Text that does not compress to nothing. */
const words = (seed, count) =>
  Array.from({ length: count }, (_, i) => fingerprint(`${seed} ${i}`).toString(36)).join(' ');
const call = (key, content, reply = '') => ({
  ...{ key, role: 'proposer', inputTokens: 1, outputTokens: 1, cost: null, model: 'm' },
  ...{ prompt: { messages: [{ role: 'user', content }] }, sent: content },
  ...{ samples: [{ text: reply }], ms: 1 },
});

it('rebuilds any text from its difference from any other', () => {
  const pieces = ['🐐'.repeat(20), '\ud83d', '先', 'a'.repeat(30), words(1, 9), words(2, 900)];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  const rebuilt = (base, it) => applyDelta(base, JSON.parse(JSON.stringify(deltaOf(base, it))));
  fc.assert(
    fc.property(text, text, (base, it) => rebuilt(base, it) === it),
    { seed: 1 },
  );
});

it('reads back what the memory store does, after any writes and rollbacks by two connections', () => {
  const folder = temporaryFolder();
  const [model, ...stores] = [new MemoryStore(), open(folder), open(folder)];
  const step = fc.record({
    writer: fc.nat(1),
    events: fc.constantFrom(0, 1, 3, 130),
    type: fc.constantFrom('step', 'step', 'step', 'end'),
    size: fc.constantFrom(0, 10, 2500),
    key: fc.nat(5),
    leased: fc.boolean(),
    fails: fc.constantFrom(false, false, false, true),
    after: fc.nat(300),
    limit: fc.nat(200),
  });
  let round = 0;
  const property = fc.property(fc.array(step, { minLength: 8 }), (steps) => {
    const run = `run ${round++}`;
    for (const [
      i,
      { writer, events, type, size, key, leased, fails, after, limit },
    ] of steps.entries()) {
      const last = model.read(run).length;
      const text = '\n先'.padEnd(size, 'x');
      const added = Array.from({ length: events }, (_, n) => ({ seq: last + n + 1, type, text }));
      stores[1 - writer].release(run);
      if (leased) stores[writer].claim(run);
      const write = (store) => {
        store.append(run, added);
        store.putCall(run, call(`k${key}`, words(0, 60 + 5 * i), text));
        if (fails) throw new Error('taken back');
      };
      if (fails)
        expect(() => stores[writer].transaction(() => write(stores[writer]))).toThrow('back');
      else [model, stores[writer]].forEach(write);
      const seen = (store) => [
        store.read(run, after, limit),
        store.listCalls(run).map((ref) => [ref, store.getCall(run, ref.key)]),
      ];
      for (const store of stores)
        expect(JSON.stringify(seen(store))).toBe(JSON.stringify(seen(model)));
    }
    expect(stores[0].read(run)).toEqual(model.read(run));
  });
  fc.assert(property, { seed: 2, numRuns: 5 });
});

it('stores the prompts of ten times the chain in about ten times the room', () => {
  const roomFor = (steps) => {
    const folder = temporaryFolder();
    const store = open(folder);
    let [chain, last] = ['', undefined];
    for (let i = 0; i < steps; i++) {
      const step = words(i, 12);
      last = call(`k${i}`, `Step ${i} of this.\n${chain}\nWhat comes next?`, step);
      store.putCall('a', last);
      chain += `${step}\n`;
    }
    expect(open(folder).getCall('a', last.key)).toEqual(last);
    return store.file.value('SELECT sum(length(body) + length(ref)) FROM calls');
  };
  expect(roomFor(400) / roomFor(40)).toBeLessThan(12);
});

it('gives back the disk of a deleted batch and of a failed import, and keeps what came later', async () => {
  const folder = temporaryFolder();
  const store = open(folder);
  const events = [{ seq: 1, type: 'end', text: words(0, 4000) }];
  const add = (id, batch) => {
    store.putRun({ id, batch });
    store.append(id, events);
  };
  const ids = Array.from({ length: 80 }, (_, i) => String(i));
  for (const id of ids) add(id, 'x');
  add('later', null);
  expect(bytesIn(folder)).toBeGreaterThan(1_500_000);
  store.deleteBatch('x');
  await store.sweep();
  const left = bytesIn(folder);
  expect(left).toBeLessThan(150_000);

  const failing = staged(store, async (stage) => {
    await stage.each(ids, (id) => add(id, 'y'));
    throw new Error('a bad row');
  });
  await expect(failing).rejects.toThrow('a bad row');
  expect(bytesIn(folder)).toBe(left);
  expect(store.read('later')).toEqual(events);
});

it('names the file when a packed row is damaged', () => {
  const store = open(temporaryFolder());
  store.append('a', [{ seq: 1, type: 'end', text: words(0, 100) }]);
  store.file.run('UPDATE events SET body = substr(body, 1, 50)');
  expect(() => store.read('a')).toThrow('is damaged');
});
