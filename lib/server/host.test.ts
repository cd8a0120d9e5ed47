import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { playGame24, startModelServer, streamOf } from '@/lib/providers/testing/model-server';
import { openTestHost } from './testing/open-test-host';

const KEY = 'sk-test-0123456789abcdef';
const SPEC = { task: 'game24', input: '2 3 4', model: 'openai/m' };

async function hostWith(serverOptions, config = {}) {
  const server = await startModelServer(serverOptions);
  onTestFinished(() => server.close());
  const env = { OPENAI_BASE_URL: server.url, OPENAI_API_KEY: KEY };
  return { server, ...openTestHost({ env, files: { 'config.json': JSON.stringify(config) } }) };
}

describe('the config file', () => {
  const withConfig = (text, env) => openTestHost({ files: { 'config.json': text }, env });

  it('may have comments and a byte order mark, and yields to the environment', () => {
    const text = '\uFEFF{ // mine\n "defaultModel": "ollama/a", }';
    expect(withConfig(text).defaultModel).toBe('ollama/a');
    expect(withConfig(text, { THOUGHTSCOPE_MODEL: 'vllm/b' }).defaultModel).toBe('vllm/b');
  });

  it('does not change the model of a spec that names none', () => {
    const { workspace } = withConfig('{"defaultModel": "ollama/a"}');
    expect(workspace.create({ task: 'game24', input: '4 6', paused: true }).model).toBe('practice');
  });

  it.each([
    [
      `{\n"providers": {"a": {"apiKey": "${KEY}" "x": 1}}}`,
      /config.json: it is not JSON at line 2/,
    ],
    [`{"providers": {"a": {"headers": "${KEY}"}}}`, /providers\.a\.headers: expected/],
    ['{"price": {}}', /price: there is no such field/],
  ])('is refused with the place, and without quoting a key: %s', (text, cause) => {
    expect(() => withConfig(text)).toThrow(cause);
    expect(() => withConfig(text)).not.toThrow(KEY);
  });

  it('must exist when it is named', () => {
    const env = { THOUGHTSCOPE_CONFIG: 'gone.json' };
    expect(() => openTestHost({ env })).toThrow('gone.json: there is no such config file');
  });
});

it('reads a .env file, as PowerShell saves one too, under the real environment', () => {
  const text = Buffer.from('\uFEFFTHOUGHTSCOPE_MODEL=a/file\r\nOTHER=1', 'utf16le');
  const env = { OTHER: '2' };
  expect(openTestHost({ files: { '.env': text }, env }).defaultModel).toBe('a/file');
  expect(env.OTHER).toBe('2');
});

describe('a run on a model server', () => {
  const refusingN = (body) => body.n && { status: 400, body: { error: { message: 'Invalid n' } } };

  it.each([
    ['honours n', {}],
    ['ignores n', { ignoresN: true }],
    ['refuses n', { intercept: refusingN }],
  ])('has four samples, and the usage counted, when it %s', async (_, options) => {
    const { workspace, server } = await hostWith(options);
    const run = await workspace.run({ ...SPEC, evaluator: { samples: 4 } });
    expect(run).toMatchObject({ outcome: 'solved', usage: server.usage, simulated: false });
    expect(workspace.tree(run.id).thoughts[1].judgement.readings).toHaveLength(4);
  });

  it('shows a wait, pauses without credit, and resumes to the tree of a smooth run', async () => {
    const { workspace, server } = await hostWith({
      intercept(_, count) {
        if (count === 1) return { status: 429, headers: { 'Retry-After': '0' } };
        return count === 3 && { status: 402 };
      },
    });
    const { id } = workspace.create(SPEC);
    const notices = [];
    workspace.subscribe(id, ({ run }) => notices.push(run?.notice));
    expect((await workspace.settled(id)).notice).toContain('out of credit');
    expect(notices.join()).toContain('rate limit');
    workspace.command(id, { type: 'resume' });
    expect((await workspace.settled(id)).usage).toEqual(server.usage);
    const scores = (run) =>
      workspace.tree(run).thoughts.map((it) => [it.text, it.judgement?.score]);
    expect(scores(id)).toEqual(scores((await workspace.run(SPEC)).id));
  });

  it.each([false, true])('pauses before its spending cap (no usage: %s)', async (uncounted) => {
    const prices = { 'openai/m': { input: 100, output: 100 } };
    const { workspace, server } = await hostWith({ uncounted }, { prices });
    const short = { maxTokens: 60 };
    const spec = { ...SPEC, input: '4 5 6 10', proposer: short, evaluator: short };
    const { status, notice } = await workspace.run({ ...spec, budget: { cost: 0.2 } });
    expect([status, notice]).toEqual(['paused', expect.stringContaining('spending cap')]);
    expect(server.usage.calls).toBeGreaterThan(0);
    expect((server.usage.inputTokens + server.usage.outputTokens) / 1e4).toBeLessThan(0.2);
  });

  it('counts thinking that is only in the total against its cap', async () => {
    const usage = { prompt_tokens: 20, completion_tokens: 6, total_tokens: 1026 };
    const prices = { 'openai/m': { input: 0, output: 10 } };
    const { workspace, server } = await hostWith({ usage }, { prices });
    const run = await workspace.run({ ...SPEC, input: '4 5 6 10', budget: { cost: 0.03 } });
    expect([run.status, run.usage.outputTokens]).toEqual(['paused', 1006 * server.usage.calls]);
    expect([1, 2]).toContain(server.usage.calls);
  });

  it('pauses at the stall of a server that only keeps the line open, and asks no more', async () => {
    const keepingOpen = { ...streamOf([]), filler: ': PROCESSING\n\n' };
    const config = { providers: { openai: { stallSeconds: 0.3 } } };
    const { workspace, server } = await hostWith({}, config);
    const { id } = workspace.create(SPEC);
    server.options.intercept = () => (workspace.command(id, { type: 'pause' }), keepingOpen);
    expect((await workspace.settled(id)).status).toBe('paused');
    expect(server.requests).toHaveLength(1);
  });

  it('leaves no key in the database when the server echoes it', async () => {
    const { workspace, dataDir } = await hostWith({
      reply: (prompt) => `${playGame24(prompt)}\n${KEY}`,
      intercept: (_, count) => count > 2 && { status: 401, body: { error: `Bad key ${KEY}` } },
    });
    expect((await workspace.run(SPEC)).notice).toContain('Bad key [key hidden]');
    const stored = ['db', 'db-wal'].map((it) => readFileSync(join(dataDir, `thoughtscope.${it}`)));
    expect(Buffer.concat(stored).includes('[key hidden]')).toBe(true);
    expect(Buffer.concat(stored).includes(KEY)).toBe(false);
  });

  it('cannot be given an address by its spec', async () => {
    const { workspace, server } = await hostWith();
    expect(() => workspace.create({ ...SPEC, model: `${server.url}/m` })).toThrow('is unknown');
    expect(() => workspace.create({ ...SPEC, proposer: { baseUrl: server.url } })).toThrow(
      'baseUrl',
    );
    const evaluator = { kind: 'http', url: server.url };
    expect(() => workspace.create({ ...SPEC, evaluator })).toThrow('evaluator.url');
  });
});
