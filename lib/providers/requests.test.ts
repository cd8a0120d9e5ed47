import { describe, expect, it } from 'vitest';
import { resolveProviders } from './provider';
import { Providers } from './providers';
import { requestBody } from './request-body';
import { connect, KEY, refusal } from './testing/connect';

const FULL = {
  samples: 6,
  temperature: 2,
  maxTokens: 50,
  stop: ['\n', 'a', 'b', 'c', 'd'],
  replySchema: { type: 'object' },
};

describe('a request to a preset', () => {
  function bodyFor(id, env = {}) {
    const provider = resolveProviders({}, env).find((it) => it.id === id);
    const sending = { model: 'm', quirks: new Set(), watched: false };
    return requestBody(provider, { ...FULL, messages: [] }, sending);
  }

  it.each([
    ['openai', { n: 6, max_completion_tokens: 50, stop: ['\n', 'a', 'b', 'c'] }, ['max_tokens']],
    ['deepseek', { max_tokens: 50 }, ['n', 'response_format']],
    ['zhipu', { temperature: 1, stop: ['\n'] }, ['n', 'response_format']],
    ['qwen', { n: 4, temperature: 1.99, stream: true }, []],
    ['openrouter', { stream_options: { include_usage: true } }, ['n']],
    ['anthropic', { temperature: 1, stop: ['a', 'b', 'c', 'd'] }, ['n', 'response_format']],
    ['gemini', { n: 6 }, ['seed', 'logprobs']],
    ['ollama', { max_tokens: 50 }, ['n', 'max_completion_tokens']],
    ['vllm', { n: 6, response_format: { type: 'json_schema' } }, []],
    ['llamacpp', { max_tokens: 50 }, ['n']],
  ])('keeps within what %s takes', (id, has, lacks) => {
    expect(bodyFor(id)).toMatchObject(has);
    expect(Object.keys(bodyFor(id)).filter((name) => lacks.includes(name))).toEqual([]);
  });

  it('assumes nothing of a server behind OPENAI_BASE_URL', () => {
    const body = bodyFor('openai', { OPENAI_BASE_URL: 'http://lab.test/v1' });
    expect(Object.keys(body).join(' ')).toBe('model messages n temperature stop max_tokens');
  });

  it('warns that Ollama may drop the start of a long prompt', async () => {
    const { ask, notes } = await connect({}, { id: 'ollama' });
    await ask({ messages: [{ role: 'user', content: 'word '.repeat(5000) }] });
    expect(notes.join()).toContain('silently drops');
  });
});

describe('a server that refuses a field', () => {
  it.each([
    ['stop', "Unsupported parameter: 'stop' is not supported with this model."],
    ['temperature', "Unsupported value: 'temperature' does not support 2 with this model."],
    ['max_tokens', "'max_tokens' is not supported. Use 'max_completion_tokens' instead."],
    ['n', 'n must be 1 when using greedy sampling (temperature 0).'],
    ['n', 'Multiple candidates is not enabled for this model'],
    ['n', 'Bad request'],
    ['response_format', 'This response_format type is unavailable now'],
    ['stream', 'Streaming is not supported'],
    ['stream', 'Bad request'],
  ])('is asked without %s from then on, after "%s"', async (field, message) => {
    const intercept = (body) => (field in body ? refusal(400, message) : undefined);
    const { ask, server, notes } = await connect({ intercept }, { jsonSchema: true });
    await ask(FULL);
    const sent = server.requests.length;
    expect((await ask(FULL)).samples[0].text).toBe('sure');
    expect(server.requests).toHaveLength(sent + 1);
    expect(notes.join()).toMatch(new RegExp(`\\b${field}\\b`));
    const kept = ['temperature', 'stop', 'n', 'stream'].filter((name) => name !== field);
    expect(Object.keys(server.requests.at(-1))).toEqual(expect.arrayContaining(kept));
  });

  it('gets no token cap when it refuses both names, and the run is warned', async () => {
    const intercept = (body) => {
      const param = Object.keys(body).find((name) => name.startsWith('max_'));
      return param && refusal(400, 'Unknown field.', { param });
    };
    const { ask, server, notes } = await connect({ intercept });
    await ask(FULL);
    expect(server.requests).toHaveLength(3);
    expect(notes).toEqual([expect.stringContaining('may pass a spending cap')]);
  });

  it('is told not to reason when it cannot with tools', async () => {
    const message = 'Function tools with reasoning_effort are not supported.';
    const intercept = (body) => (body.reasoning_effort ? undefined : refusal(400, message));
    const { ask, server } = await connect({ intercept });
    await ask({ tools: [{ name: 'add', description: '', parameters: {} }] });
    expect(server.requests[1].reasoning_effort).toBe('none');
  });

  it('is asked to stream when it does nothing else', async () => {
    const message = 'parameter.enable_thinking must be set to false for non-streaming calls';
    const intercept = (body) => (body.stream ? undefined : refusal(400, message));
    const { ask } = await connect({ intercept });
    expect((await ask({ watched: false })).samples).toHaveLength(1);
  });

  it('still answers when it crashes on a stream', async () => {
    const intercept = (body) => (body.stream ? { status: 500, body: 'KeyError' } : undefined);
    expect((await (await connect({ intercept })).ask()).samples).toHaveLength(1);
  });
});

describe('what an answer shows about a server', () => {
  it('ends requests for several samples when it ignores n', async () => {
    const { ask, server } = await connect({ ignoresN: true });
    await ask({ samples: 4 });
    await ask({ samples: 4 });
    expect(server.requests.map(({ n }) => n)).toEqual([4, undefined]);
  });

  it('starts streaming once it is watched, and goes on if usage came too', async () => {
    const { ask, server } = await connect();
    for (const watched of [false, true, false]) await ask({ watched });
    expect(server.requests.map(({ stream }) => stream)).toEqual([undefined, true, true]);
  });

  it('ends streaming when only whole replies have usage', async () => {
    const { ask } = await connect({ streaming: 'uncounted' });
    expect([(await ask()).inputTokens, (await ask()).inputTokens]).toEqual([null, 2]);
  });

  it('ends stop sequences when one fired inside the thinking', async () => {
    const { ask, server } = await connect({ reply: () => ({ content: null, reasoning: 'Hm' }) });
    await ask(FULL);
    await ask(FULL);
    expect(server.requests[1]).not.toHaveProperty('stop');
  });

  it("does not believe llama.cpp's count for several choices", async () => {
    const { ask } = await connect({ headers: { Server: 'llama.cpp' } });
    expect((await ask({ samples: 3 })).outputTokens).toBeNull();
    expect(await ask({ samples: 3 })).toMatchObject({ samples: [{}], outputTokens: 1 });
  });
});

describe('setting a provider up', () => {
  const view = (id, env, providers) =>
    new Providers({ env, providers }).describe().find((it) => it.id === id);

  it('says which variable is missing, and refuses the model before any call', () => {
    expect(view('qwen', {})).toMatchObject({ ready: false });
    expect(() => new Providers({ env: {} }).model('qwen/max')).toThrow('Set DASHSCOPE_API_KEY');
    expect(view('qwen', { DASHSCOPE_API_KEY: KEY })).toMatchObject({ ready: true, advice: null });
  });

  it('takes a base URL alone, and then sends no key', async () => {
    const { ask, server } = await connect({}, { id: 'openai', apiKey: undefined });
    await ask();
    expect(server.headers[0]).not.toHaveProperty('authorization');
  });

  it('takes the address of the endpoint for that of the server', () => {
    const env = { OPENAI_BASE_URL: ' http://lab.test/v1/chat/completions/ ' };
    expect(view('openai', env).address).toBe('http://lab.test/v1');
  });

  it.each(['localhost:8080', 'http://me:secret@lab.test/v1'])('refuses the address %s', (url) => {
    const lab = view('lab', {}, { lab: { baseUrl: url } });
    expect(lab.advice.en).toContain('providers.lab.baseUrl');
    expect(JSON.stringify(lab)).not.toContain('secret');
  });

  it("adds the config file's headers and fields, and lists the server's models", async () => {
    const config = { headers: { 'X-Team': 'a' }, extraBody: { thinking: { type: 'disabled' } } };
    const { ask, server, providers } = await connect({ models: ['b', 'a/c:3b'] }, config);
    await ask();
    expect(server.headers[0]).toMatchObject({ 'x-team': 'a', authorization: `Bearer ${KEY}` });
    expect(server.requests[0].thinking).toEqual({ type: 'disabled' });
    expect(await providers.listModels('lab')).toEqual(['a/c:3b', 'b']);
  });
});
