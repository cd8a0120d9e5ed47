import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { refusal } from '@/lib/providers/testing/connect';
import { startModelServer } from '@/lib/providers/testing/model-server';
import { openTestHost } from './testing/open-test-host';

const SPEC = { task: 'game24', input: '2 3 4', model: 'openai/m' };
const IN_FILE = {
  '.env': (key) => `OPENAI_API_KEY=${key}`,
  'config.json': (apiKey) => JSON.stringify({ providers: { openai: { apiKey } } }),
};

/** A host whose server takes only the key "right". */
async function open(files, env = {}) {
  const isRight = () => server.headers.at(-1).authorization === 'Bearer right';
  const server = await startModelServer({ intercept: () => !isRight() && refusal(401, 'Who?') });
  onTestFinished(() => server.close());
  const host = openTestHost({ files, env: Object.assign(env, { OPENAI_BASE_URL: server.url }) });
  const resume = ({ id }) => {
    host.workspace.command(id, { type: 'resume' });
    return host.workspace.settled(id);
  };
  return { host, resume, write: (name, text) => writeFileSync(join(host.dataDir, name), text) };
}

it.each(Object.entries(IN_FILE))(
  'a run that paused on a wrong key goes on once %s is corrected',
  async (name, withKey) => {
    const { host, write, resume } = await open({ [name]: withKey('wrong') });
    const run = await host.workspace.run(SPEC);
    expect(run.notice).toMatch(/refused the key.*needs no restart/);
    write(name, withKey('right'));
    expect((await resume(run)).outcome).toBe('solved');
  },
);

it('says so when the wrong key is the environment’s, which no file overrides', async () => {
  const { host } = await open({ '.env': 'OPENAI_API_KEY=right' }, { OPENAI_API_KEY: 'wrong' });
  expect((await host.workspace.run(SPEC)).notice).toContain('wins over .env');
});

it('follows what is added to the files, and what is taken out', async () => {
  const { host, write } = await open({});
  const isReady = () => host.providers.describe().find(({ id }) => id === 'deepseek').ready;
  write('.env', 'DEEPSEEK_API_KEY=k');
  write('config.json', '{"defaultModel": "a/b", "httpEvaluators": {"my": {"url": "http://a"}}}');
  expect([isReady(), host.defaultModel]).toEqual([true, 'a/b']);
  expect(host.workspace.environment.services.httpEvaluators).toEqual(['my']);
  rmSync(join(host.dataDir, '.env'));
  expect(isReady()).toBe(false);
});

it('keeps the last settings that could be read, and says why a correction had no effect', async () => {
  const withKey = IN_FILE['config.json'];
  const { host, write, resume } = await open({ 'config.json': withKey('wrong') });
  const run = await host.workspace.run(SPEC);
  write('config.json', withKey('right').slice(0, -1));
  expect((await resume(run)).notice).toMatch(/refused the key.*config.json: it is not JSON/);
  write('config.json', withKey('right'));
  expect((await resume(run)).outcome).toBe('solved');
  expect(host.config.problem).toBeUndefined();
});

it('takes a changed price, but keeps one that is removed, since a cap counts on it', async () => {
  const priced = (input) => JSON.stringify({ prices: { 'openai/m': { input, output: 1 } } });
  const { host, write } = await open({ 'config.json': priced(1) });
  const model = host.providers.model('openai/m');
  write('config.json', priced(2));
  expect(model.price.input).toBe(2);
  write('config.json', '{}');
  expect([model.price.input, host.providers.model('openai/m').price]).toEqual([2, undefined]);
});

it('takes a key that was blank at the start, even if Next has read the file too', async () => {
  const env = {};
  const { host, write } = await open({ '.env': 'OPENAI_API_KEY=' }, env);
  env.OPENAI_API_KEY ??= '';
  write('.env', 'OPENAI_API_KEY=right');
  expect((await host.workspace.run(SPEC)).outcome).toBe('solved');
});
