import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { openTestHost } from '@/lib/server/testing/open-test-host';
import { KEY, SLOTS, startLiteLlm, startLlama, startOllama, useServer } from './servers/start';

const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const COUNTING = 'Count from 1 to 500, with commas.';
const QUESTION = { task: 'question', input: 'What is 6 times 7?\nAnswer: 42' };
/** Short prompts, since the model has one thread. */
const BARE = { prompt: '{{problem}}', temperature: 0, maxTokens: 40 };

const callsOf = ({ store }, { id }) => store.listCalls(id).map(({ key }) => store.getCall(id, key));

describe.each([
  { title: 'llama.cpp', start: startLlama, id: 'llamacpp', hasKeys: true },
  { title: 'Ollama', start: startOllama, id: 'ollama', hasKeys: false },
  { title: 'LiteLLM before llama.cpp', start: startLiteLlm, id: 'openai', hasKeys: true },
])('a real model behind $title', ({ start, id, hasKeys }) => {
  const server = useServer(start);
  const model = `${id}/smol`;
  // Under a template with thinking, Ollama holds only what follows a thought to a schema.
  const bindable = id === 'ollama' ? 'ollama/plain' : model;
  const variables = (key) =>
    `${id.toUpperCase()}_BASE_URL=${server.url}/v1\n${id.toUpperCase()}_API_KEY=${key}`;
  const open = (key = KEY, stream = undefined, extraBody = undefined) => {
    const config = JSON.stringify({ providers: { [id]: { stream, extraBody } } });
    return openTestHost({ files: { '.env': variables(key), 'config.json': config } });
  };

  async function ask(request, { stream, host = open(KEY, stream), name = model } = {}) {
    const texts = new Set();
    const hooks = { key: 'k', signal: new AbortController().signal, watched: () => false };
    const reply = await host.providers
      .model(name)
      .complete(
        { samples: 1, temperature: 0, maxTokens: 12, ...request },
        { ...hooks, onText: (text) => texts.add(text), onWait() {}, onNote() {} },
      );
    return { ...reply, ...reply.samples[0], texts: [...texts] };
  }

  it('is listed', async () => {
    expect(await open().providers.listModels(id)).toContainEqual(expect.stringMatching(/^smol/));
  });

  it('streams piece by piece, and counts the same tokens as for a whole reply', async () => {
    const messages = [user(COUNTING)];
    const whole = await ask({ messages }, { stream: false });
    const streamed = await ask({ messages }, { stream: true });
    expect(streamed.texts.length).toBeGreaterThan(5);
    expect(streamed.texts.at(-1)).toBe(streamed.text);
    expect(streamed.flag.en).toContain('cut off');
    expect(whole.inputTokens).toBeGreaterThan(10);
    expect([streamed.inputTokens, streamed.outputTokens]).toEqual([whole.inputTokens, 12]);
    expect(whole.outputTokens).toBe(12);
  });

  it.each([SLOTS, SLOTS + 1])('gives %d samples, and never too low a count', async (samples) => {
    const { workspace } = open(KEY, true);
    const before = await server.tokensWritten?.();
    const run = await workspace.run({
      ...{ task: 'question', input: COUNTING, model },
      ...{ strategy: 'self-consistency', options: { samples } },
      proposer: { ...BARE, temperature: 0.2, maxTokens: 6 },
    });
    expect(run.status).toBe('ended');
    const replies = callsOf(workspace, run).flatMap((call) => call.samples);
    expect(replies.map(({ flag }) => flag?.en)).toEqual(
      Array(samples).fill(expect.stringContaining('cut off')),
    );
    const written = before === undefined ? 6 * samples : (await server.tokensWritten()) - before;
    // Through a gateway, llama.cpp is known only by its first reply, which counts one sample.
    const isUnknown = id === 'openai' && samples === SLOTS;
    expect(run.usage.outputTokens).toBe(isUnknown ? null : written);
  });

  it.each([false, true])('keeps thinking apart from the text (stream: %s)', async (stream) => {
    const shown = (sum, result) => [user(sum), assistant(`<think>I add.</think>${result}`)];
    const messages = [...shown('2+3?', 5), ...shown('4+4?', 8), user('1+6?')];
    const { text, reasoning } = await ask({ messages, maxTokens: 24 }, { stream });
    expect([reasoning, text]).toEqual(['I add.', '7']);
  });

  it.each([false, true])('calls a tool, and takes its result back (stream: %s)', async (stream) => {
    const { workspace } = open(KEY, stream);
    const options = { calling: 'functions', maxSteps: 2, encyclopedia: 'none' };
    const spec = { ...QUESTION, model, strategy: 'react', options, proposer: BARE };
    const run = await workspace.run(spec);
    expect(run).toMatchObject({ status: 'ended', usage: { calls: 2 } });
    const calls = callsOf(workspace, run).filter(({ role }) => role === 'proposer');
    const [first, second] = calls.sort(
      (a, b) => a.prompt.messages.length - b.prompt.messages.length,
    );
    const [call] = first.samples[0].toolCalls;
    expect([call.name, JSON.parse(call.arguments)]).toEqual(['calculate', { expression: '6*7' }]);
    expect(second.prompt.messages.at(-1)).toEqual({
      role: 'tool',
      toolCallId: call.id,
      content: '42',
    });
  });

  it.each([false, true])('gives the probabilities of tokens (stream: %s)', async (stream) => {
    const messages = [user('Is Paris in France? Reply Yes or No.')];
    const { text, tokens } = await ask({ messages, alternatives: 5, maxTokens: 2 }, { stream });
    expect(tokens.map((token) => token.text).join('')).toBe(text);
    const [likeliest, ...others] = tokens[0].alternatives;
    expect([likeliest.text, others.length]).toEqual(['Yes', 4]);
    const rest = others.reduce((sum, { probability }) => sum + probability, 0);
    expect(rest).toBeGreaterThan(0);
    expect(likeliest.probability).toBeGreaterThan(0.3);
    expect(likeliest.probability + rest).toBeLessThan(1.001);
  });

  it('gives the confidence evaluator a score finer than a word', async () => {
    const { workspace } = open();
    const evaluator = { kind: 'confidence', prompt: '{{step}} Is that true? Reply Yes or No.' };
    const { id: run } = workspace.create({
      ...QUESTION,
      model,
      strategy: 'beam',
      evaluator,
      paused: true,
    });
    workspace.command(run, { type: 'add', node: 0, text: 'Paris is in France.' });
    workspace.command(run, { type: 'rescore', node: 1 });
    await workspace.settled(run);
    const { score } = workspace.tree(run).thoughts[1].judgement;
    expect(score).toBeGreaterThan(0.5);
    expect(score).toBeLessThan(1);
  });

  it('keeps to a schema that the prompt never mentions', async () => {
    const host = open();
    const messages = [user('Name a colour.')];
    // A server behind a gateway shows what it is by its first reply.
    await ask({ messages, maxTokens: 1 }, { host });
    const properties = { pick: { type: 'string', enum: ['teal'] } };
    const replySchema = {
      type: 'object',
      properties,
      required: ['pick'],
      additionalProperties: false,
    };
    const { text } = await ask({ messages, replySchema, maxTokens: 30 }, { host, name: bindable });
    expect(JSON.parse(text)).toEqual({ pick: 'teal' });
  });

  const direct = { ...QUESTION, model, strategy: 'direct', proposer: { ...BARE, maxTokens: 4 } };
  if (hasKeys) {
    it('pauses on a wrong key, and goes on once .env is corrected', async () => {
      const { workspace, dataDir } = open('sk-wrong-0123456789');
      const run = await workspace.run(direct);
      expect([run.status, run.notice]).toEqual([
        'paused',
        expect.stringContaining('refused the key'),
      ]);
      writeFileSync(join(dataDir, '.env'), variables(KEY));
      workspace.command(run.id, { type: 'resume' });
      expect(await workspace.settled(run.id)).toMatchObject({
        status: 'ended',
        usage: { calls: 1 },
      });
    });
  } else {
    it('takes any key, and is not said to have checked it', async () => {
      const { workspace, providers } = open('sk-wrong-0123456789');
      expect((await workspace.run(direct)).status).toBe('ended');
      expect(await providers.listingNeedsKey(id)).toBe(false);
    });

    it('says what to do when the model’s own template has no tools', async () => {
      const options = { calling: 'functions', encyclopedia: 'none' };
      const spec = { ...QUESTION, model: 'ollama/plain', strategy: 'react', options };
      expect((await open().workspace.run(spec)).notice).toContain('calling');
    });
  }

  it('stops writing at Stop', async () => {
    // The schema keeps the model from ending by itself.
    const schema = { type: 'array', items: { type: 'integer' }, minItems: 900 };
    const response_format = { type: 'json_schema', json_schema: { name: 'many', schema } };
    const { workspace } = open(KEY, true, { response_format });
    const before = server.cancelled();
    const proposer = { ...BARE, maxTokens: 1500 };
    const run = workspace.create({ ...direct, model: bindable, input: COUNTING, proposer });
    await new Promise((begun) => workspace.subscribe(run.id, ({ text }) => text && begun()));
    workspace.command(run.id, { type: 'stop' });
    expect((await workspace.settled(run.id)).outcome).toBe('stopped');
    await vi.waitFor(() => expect(server.cancelled()).toBeGreaterThan(before), { timeout: 30_000 });
  });
});
