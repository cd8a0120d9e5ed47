import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { isSmallModel } from '@/lib/core';
import { nameFor } from './set-up';
import { ggufFile, openLocal, startHub } from './testing/set-up';

const QWEN = 'Qwen/Qwen3-0.6B-GGUF/Qwen3-0.6B-Q8_0.gguf';
const WEIGHTS = `GGUFhello${' '.repeat(991)}`;

async function withHub(options = {}, files = { [QWEN]: WEIGHTS }) {
  const hub = await startHub(files);
  return { hub, ...openLocal({ env: { HF_ENDPOINT: `${hub.url}/` }, ...options }) };
}

describe('a model from the hub', () => {
  it('has its size and licence told first, is set up once, and goes without a trace', async () => {
    const { hub, local, left } = await withHub();
    expect(await local.plan()).toMatchObject({
      name: 'qwen3-0.6b',
      licence: 'Apache-2.0',
      downloadBytes: 1000,
    });
    expect(hub.ranges).toEqual([]);

    const stages = new Set();
    const [model] = await Promise.all([
      local.start('qwen3-0.6b', ({ stage }) => stages.add(stage)),
      local.start('qwen3-0.6b'),
    ]);
    expect([...stages]).toEqual(['download', 'runtime', 'trial']);
    expect(model.model).toBe('local/qwen3-0.6b');
    expect(readFileSync(model.file, 'utf8')).toBe(WEIGHTS);
    expect(await local.start('Qwen/Qwen3-0.6B')).toEqual(model);
    expect(hub.ranges).toEqual(['all']);

    await local.remove(model.model);
    expect(left()).toEqual([]);
    expect(() => local.model(model.model, 1)).toThrow('thoughtscope models get qwen3-0.6b');
  });

  it('is the next best where the hub refuses the default, and says so', async () => {
    const names = ['config.json', 'tokenizer_config.json', 'tokenizer.json', 'model.safetensors'];
    const files = names.map((name) => [`HuggingFaceTB/SmolLM2-135M-Instruct/${name}`, name]);
    const { local } = await withHub({}, Object.fromEntries(files));
    const { name, notes } = await local.plan();
    expect(name).toBe('smollm2-135m');
    expect(notes[0].en).toMatch(/Qwen3 0.6B is not to be had.*HTTP 403/);
    await expect(local.plan('qwen3-0.6b')).rejects.toThrow(/HTTP 403.*HF_ENDPOINT/);
  });

  it('goes on from where a download broke off, even after a restart', async () => {
    const { hub, local, dataDir } = await withHub();
    hub.cutAt = 400;
    await expect(local.start('qwen3-0.6b')).rejects.toThrow(/broke off.*goes on from where/);
    expect(local.describe()).toMatchObject({ ready: [], unfinished: [{ bytes: 400 }] });

    hub.cutAt = Infinity;
    const again = openLocal({ dataDir, env: { HF_ENDPOINT: hub.url } }).local;
    expect((await again.plan()).downloadBytes).toBe(600);
    expect(readFileSync((await again.start('qwen3-0.6b')).file, 'utf8')).toBe(WEIGHTS);
    expect(hub.ranges.at(-1)).toBe('bytes=400-');
  });

  it('can be stopped, and starts over at a mirror that ignores ranges', async () => {
    const { hub, local } = await withHub();
    Object.assign(hub, { cutAt: 400, hang: true });
    void local.start('qwen3-0.6b');
    await vi.waitFor(() => expect(local.describe().setup?.share).toBe(0.4), 20_000);
    expect(() => local.start('smollm2-135m')).toThrow('Qwen3 0.6B is being set up');
    await local.stop();
    expect(local.describe()).toMatchObject({ setup: null, ready: [] });

    Object.assign(hub, { cutAt: Infinity, whole: true });
    expect(readFileSync((await local.start('qwen3-0.6b')).file, 'utf8')).toBe(WEIGHTS);
  });

  const plenty = { memory: () => 1e12, freeDisk: () => 1e12 };
  const noSpace = () => Promise.reject(Object.assign(new Error('write'), { code: 'ENOSPC' }));
  it.each([
    ['a damaged download', {}, /arrived damaged/],
    [
      'a disk that is too full',
      { machine: { ...plenty, freeDisk: () => 2e6 } },
      /needs 86 MB.*2 MB is free/,
    ],
    ['a disk that fills up', { installRuntime: noSpace }, /disk is full/],
    [
      'too little memory',
      { machine: { ...plenty, memory: () => 5e8 } },
      /too little memory.*has 500 MB/,
    ],
  ])('leaves nothing behind after %s', async (what, options, message) => {
    const { hub, local, left } = await withHub(options);
    hub.garble = what === 'a damaged download';
    await expect(local.start('qwen3-0.6b')).rejects.toThrow(message);
    expect(local.describe().setup?.error?.en).toMatch(message);
    expect(left()).toEqual([]);
  });

  it('waits for another process that is setting one up, but not for one that died', async () => {
    const { local, dataDir } = await withHub();
    mkdirSync(join(dataDir, 'models'));
    writeFileSync(join(dataDir, 'models', '.lock'), String(process.ppid));
    await expect(local.start('qwen3-0.6b')).rejects.toThrow('being set up in this data folder');
    writeFileSync(join(dataDir, 'models', '.lock'), String(2 ** 30));
    expect((await local.start('qwen3-0.6b')).model).toBe('local/qwen3-0.6b');
  });
});

describe('a GGUF file on disk', () => {
  it('is used where it is, under a name of its own, and outlives its removal', async () => {
    const { local } = openLocal();
    const [first, second] = [ggufFile('a'), ggufFile('b')];
    expect(await local.start(first)).toMatchObject({ model: 'local/mine-135m', file: first });
    expect((await local.start(second)).model).toBe('local/mine-135m-2');
    await local.remove('mine-135m');
    expect(existsSync(first)).toBe(true);
    await expect(local.remove('..')).rejects.toThrow('no local model ".."');
  });

  it.each([
    ['cut short', /file of Mine is damaged.*within the file bounds/],
    ['too large', /too little memory for Mine/],
    ['crashing', /too little memory for Mine.*bad_alloc/],
    ['killed', /too little memory for Mine.*SIGKILL/],
  ])('is refused, and nothing is installed, when it is %s', async (text, message) => {
    const { local, left } = openLocal();
    await expect(local.start(ggufFile(text))).rejects.toThrow(message);
    expect(left()).toEqual([]);
  });

  it('must exist, and be one', async () => {
    const { local } = openLocal();
    await expect(local.plan('qwen9')).rejects.toThrow(/neither a file nor.*qwen3-0.6b/);
    await expect(local.plan('package.json')).rejects.toThrow('not a GGUF file');
  });
});

it.each([
  [nameFor('Llama-3.2-1B-Instruct-Q4_K_M', 1.2e9), 'llama-3.2-1b-instruct-q4-k-m', true],
  [nameFor('我的模型', 7.24e9), 'model-7.2b', false],
  [nameFor('../Qwen3-30B-A3B', 30e9), 'qwen3-30b-a3b', false],
])('names a file %s, and tells from that whether it is small', (name, expected, small) => {
  expect(name).toBe(expected);
  expect(isSmallModel(`local/${name}`)).toBe(small);
});

it('calls another server’s model small only when its name says so', () => {
  const names = [
    'ollama/qwen3:0.6b',
    'openai/gpt-4o',
    'qwen/qwen-turbo-1m',
    'vllm/mixtral-8x7b',
    'practice',
  ];
  expect(names.filter(isSmallModel)).toEqual(['ollama/qwen3:0.6b']);
});
