import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ggufFile, openLocal } from './testing/set-up';

/** A model that recites `reply`, and the text of all that it has read since it was set up. */
async function reciting(reply, options = {}) {
  const { local, dataDir } = openLocal(options);
  const { model: name, file } = await local.start(ggufFile(reply));
  const log = join(dataDir, 'read.log');
  rmSync(log);
  const model = local.model(name, 1);
  const ask = (content, request = {}, hooks = {}) =>
    model.complete(
      {
        role: 'proposer',
        samples: 1,
        round: 0,
        offset: 0,
        messages: [{ role: 'user', content }],
        ...request,
      },
      { key: 'k', signal: new AbortController().signal, onText() {}, onWait() {}, ...hooks },
    );
  return { ask, file, read: () => readFileSync(log, 'utf8') };
}

it('streams whole characters, counts tokens, and ends at a stop or the limit', async () => {
  const { ask } = await reciting('答 4\nmore');
  const seen = new Set();
  const reply = await ask('Hi', { stop: ['\n'] }, { onText: (text) => seen.add(text) });
  expect(reply).toMatchObject({
    samples: [{ text: '答 4', flag: undefined }],
    inputTokens: 3,
    outputTokens: 6,
  });
  expect([...seen]).toEqual(['', '答', '答 ', '答 4']);
  expect((await ask('Hi', { maxTokens: 4 })).samples[0].flag.en).toMatch('token limit');
});

it.each([
  [true, 1],
  [false, 6],
])('with prefix reuse %s, reads what six siblings share %i time(s)', async (reusePrefix, times) => {
  const { ask, read } = await reciting('yes', { reusePrefix });
  const shared = 'Judge this step of a long problem. '.repeat(8);
  await Promise.all([...'abcdef'].map((step) => ask(shared + step, { maxTokens: 2 })));
  expect(read().split(shared).length - 1).toBe(times);
});

it('gives the model’s own probabilities at any temperature', async () => {
  const { ask } = await reciting('y');
  for (const temperature of [0, 0.5]) {
    const { samples } = await ask('Sure?', { alternatives: 2, temperature });
    expect(samples[0].tokens[0].alternatives).toEqual([
      { text: 'y', probability: expect.closeTo(0.75) },
      { text: '?', probability: expect.closeTo(0.25) },
    ]);
  }
});

it('keeps a control token in a person’s text as text', async () => {
  const { ask, read } = await reciting('ok');
  await ask('a<end>b');
  expect(read()).toBe('a<end>b\0');
});

it('stops in the middle of a reply, and goes on to answer the next', async () => {
  const { ask } = await reciting(`slow${' and long'.repeat(400)}`);
  for (let lane = 0; lane < 5; lane++) {
    const stop = new AbortController();
    const hooks = { signal: stop.signal, onText: () => stop.abort() };
    await expect(ask('Go', { maxTokens: 4000 }, hooks)).rejects.toThrow(/abort/i);
  }
  expect((await ask('Go', { maxTokens: 4 })).samples[0].text).toBe('slow');
});

it('says what it cannot do, and never drops a part of the prompt', async () => {
  const { ask, file } = await reciting('x'.repeat(99), {
    env: { THOUGHTSCOPE_LOCAL_CONTEXT: '50' },
  });
  await expect(ask('y'.repeat(60))).rejects.toThrow(/61 tokens overflows.*holds 50/);
  expect((await ask('Hi')).samples[0].flag.en).toMatch('context is full');
  const tools = [{ name: 'add', description: '', parameters: {} }];
  await expect(ask('Hi', { tools })).rejects.toThrow('not trained to call functions');
  writeFileSync(file, 'GGUF');
  await expect(ask('Hi')).rejects.toThrow('missing or damaged');
});
