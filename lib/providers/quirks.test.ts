import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Providers } from './providers';
import { connect, KEY, refusal } from './testing/connect';
import { streamOf } from './testing/model-server';

const tool = (name) => ({ name, description: 'Helps.', parameters: { type: 'object' } });
const TOOLS = [tool('add')];
const deltas = (...parts) =>
  streamOf([...parts.map((delta) => ({ choices: [{ delta }] })), '[DONE]']);

describe.each(['works', 'ignored'])('where streaming %s', (streaming) => {
  const replying = (message) => connect({ streaming, reply: () => message });

  it.each([
    [{ prompt_tokens: 20, completion_tokens: 6, total_tokens: 1026 }, 20, 1006],
    [{ prompt_tokens: 20, completion_tokens: 6, total_tokens: 0 }, 20, 6],
    [{ prompt_tokens: 20, total_tokens: 26 }, 20, 6],
    [{ completion_tokens: 6, completion_tokens_details: { reasoning_tokens: 90 } }, null, 96],
    [{ completion_tokens: 96, completion_tokens_details: { reasoning_tokens: 90 } }, null, 96],
    [{ prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 }, null, null],
  ])('the usage %j is %j in and %j out', async (usage, inputTokens, outputTokens) => {
    const { ask } = await connect({ streaming, usage });
    expect(await ask()).toMatchObject({ inputTokens, outputTokens });
  });

  it.each([
    '<|channel|>analysis<|message|>Not impossible.<|end|><|start|>assistant<|channel|>final<|message|>sure<|return|>',
    '<|start|>assistant<|channel|>analysis<|message|>Not impossible.<|channel|>final <|constrain|>json<|message|>sure',
    'Not impossible.<|end|><|start|>assistant<|channel|>final<|message|>sure',
    'Not impossible.<|channel|>final<|message|>sure',
    '<|channel|>analysis<|message|>Not impossible.<|end|>sure',
    'analysisNot impossible.assistantfinalsure',
    'analysisNot impossible.assistantfinal sure',
    '<|channel|>thought\nNot impossible.<channel|>sure',
    '<|channel>thought\nNot impossible.\n<channel|>sure',
    'Not impossible.<channel|>sure',
    '[THINK]Not impossible.[/THINK]\nsure',
  ])('only the final channel of %j is the reply', async (content) => {
    const { ask } = await replying(content);
    expect((await ask()).samples).toEqual([{ text: 'sure', reasoning: 'Not impossible.' }]);
  });

  it.each(['<|channel|>analysis<|message|>It is sure', '<|channel>thought\nIt is sure'])(
    'a reply cut off in its thinking has no text, and shows no marks as it comes: %j',
    async (content) => {
      const { ask, texts } = await replying({ content, finish_reason: 'length' });
      const [{ text, reasoning, flag }] = (await ask()).samples;
      expect([text, reasoning]).toEqual(['', 'It is sure']);
      expect(flag.en).toContain('still thinking');
      expect(texts.join()).not.toContain('<|');
    },
  );

  it.each(['analysis of it: sure', 'Harmony has <|channel|> and [THINK] has [/THINK].'])(
    'a reply that only resembles channels is kept whole: %j',
    async (text) => expect((await (await replying(text)).ask()).samples).toEqual([{ text }]),
  );

  it.each([
    '<|channel|>analysis<|message|>Add.<|end|><|start|>assistant<|channel|>commentary to=functions.add <|constrain|>json<|message|>{"x":1}<|call|>',
    '<|channel|>analysis<|message|>Add.<|end|><|start|>assistant to=functions.add<|channel|>commentary json<|message|>{"x":1}',
    'analysisAdd.assistantcommentary to=functions.add json{"x":1}',
  ])('a channel addressed to a tool is a call: %j', async (content) => {
    const { ask } = await replying(content);
    const toolCalls = [{ id: 'call_k_0', name: 'add', arguments: '{"x":1}' }];
    expect((await ask()).samples).toEqual([{ text: '', reasoning: 'Add.', toolCalls }]);
  });

  it.each([
    { type: 'thinking', thinking: [{ type: 'text', text: 'Hm.' }] },
    { type: 'thinking', thinking: 'Hm.' },
    { type: 'reasoning', text: 'Hm.' },
  ])('a part %j of the content is kept as thinking', async (part) => {
    const { ask } = await replying({ content: [part, { type: 'text', text: 'sure' }] });
    expect((await ask()).samples).toEqual([{ text: 'sure', reasoning: 'Hm.' }]);
  });

  it('tools are sent under legal names that differ, and called under their own', async () => {
    const names = ['time.getCurrentDate', 'a.b', 'a/b', 'a_b', '查询', '翻译', '9', 'x'.repeat(70)];
    const tools = names.map(tool);
    const callOf = ({ function: { name } }) => ({ id: name, function: { name, arguments: '{}' } });
    const reply = (_, { body }) => ({ tool_calls: body.tools.map(callOf) });
    const { ask, server } = await connect({ streaming, reply });
    const [{ toolCalls }] = (await ask({ tools })).samples;
    expect(toolCalls.map(({ name }) => name)).toEqual(names);
    await ask({ tools, messages: [{ role: 'assistant', content: '', toolCalls }] });
    const { tools: declared, messages } = server.requests[1];
    const sent = declared.map((it) => it.function.name);
    expect(sent[0]).toBe('time_getCurrentDate');
    expect(new Set(sent.filter((name) => /^[a-z_][\w-]{0,63}$/i.test(name))).size).toBe(8);
    expect(messages[0].tool_calls.map((it) => it.function.name)).toEqual(sent);
  });
});

it('merges streamed reasoning_details by index, and leaves encrypted blocks whole', async () => {
  const text = { type: 'reasoning.text', format: 'f', index: 0 };
  const sealed = (data) => ({ type: 'reasoning.encrypted', index: 0, data });
  const fragments = [
    { ...text, text: 'Let me', signature: '' },
    { ...text, index: 1, text: ' Then.' },
    { ...text, text: ' see.' },
    { ...text, signature: 'signed' },
    sealed('one'),
    sealed('two'),
  ];
  const intercept = () => deltas(...fragments.map((it) => ({ reasoning_details: [it] })));
  const [{ carry, reasoning }] = (await (await connect({ intercept })).ask()).samples;
  expect(reasoning).toContain('Let me');
  expect(carry.reasoning_details).toEqual([
    { ...text, text: 'Let me see.', signature: 'signed' },
    { ...text, index: 1, text: ' Then.' },
    sealed('one'),
    sealed('two'),
  ]);
});

it('keeps only the samples of a stream that are known to have ended, and then asks singly', async () => {
  const part = (index, finish_reason) => ({
    choices: [{ index, delta: { content: 'a' }, finish_reason }],
  });
  const intercept = ({ n }) =>
    n && streamOf([part(0), part(1), part(2), part(0, 'stop'), part(1, 'stop'), '[DONE]']);
  const { ask, server } = await connect({ intercept });
  expect((await ask({ samples: 3 })).samples).toEqual([{ text: 'aa' }, { text: 'aa' }]);
  await ask({ samples: 3 });
  expect(server.requests.map(({ n }) => n)).toEqual([3, undefined]);
});

describe('a turn without thinking, as one that a person added', () => {
  const turn = (carry) => [
    {
      role: 'assistant',
      content: '',
      toolCalls: [{ id: 'a', name: 'add', arguments: '{}' }],
      carry,
    },
    { role: 'tool', content: '2', toolCallId: 'a' },
  ];
  const thought = turn({ reasoning_content: 'Hm' });
  const lacks = (it) => it.role === 'assistant' && it.reasoning_content === undefined;
  const insisting = ({ messages }) =>
    messages.some(lacks) && refusal(400, 'The `reasoning_content` must be passed back to the API.');

  it.each([
    ['deepseek', turn(), 1],
    ['lab', [...thought, ...turn()], 1],
    ['lab', turn(), 2],
  ])(
    'has an empty reasoning_content where %s needs it, case %#',
    async (id, messages, requests) => {
      const { ask, server } = await connect({ intercept: insisting }, { id });
      expect((await ask({ messages, tools: TOOLS })).samples[0].text).toBe('sure');
      expect(server.requests).toHaveLength(requests);
    },
  );

  it('has none for a server that refuses the field, nor has any other turn', async () => {
    const intercept = ({ messages }) =>
      messages.some((it) => 'reasoning_content' in it) &&
      refusal(400, "property 'reasoning_content' is unsupported");
    const { ask } = await connect({ intercept });
    const { samples } = await ask({ messages: [...thought, ...turn()], tools: TOOLS });
    expect(samples[0].text).toBe('sure');
  });
});

describe('an error', () => {
  const wrapped = (status, raw) =>
    refusal(status, 'Provider returned error', {
      code: status,
      metadata: { provider_name: 'Acme', raw: typeof raw === 'string' ? raw : JSON.stringify(raw) },
    });

  it.each([
    [
      wrapped(400, { error: { message: 'prompt is too long' } }),
      /Acme: prompt is too long.*larger context/,
    ],
    [wrapped(429, { error: { message: 'No.', type: 'insufficient_quota' } }), /Add credit/],
    [wrapped(502, 'The engine is on fire'), /Acme: The engine is on fire/],
    [streamOf([wrapped(400, { message: 'Over the context length' }).body]), /larger context/],
    [
      refusal(400, JSON.stringify([{ error: { message: 'API key not valid.' } }])),
      /400: API key not valid.*Check/,
    ],
    [refusal(400, 'No connected db.', { type: 'no_db_connection' }), /refused the key/],
    [refusal(400, 'tiny does not support tools'), /no function calling.*calling set to text/],
    [refusal(503, 'Loading model'), /still loading/],
    [refusal(429, 'Limit 6000, Used 5200, Requested 1113.'), /at its rate limit/],
  ])('is named by its real cause, with the remedy: %j', async (response, notice) => {
    await expect((await connect({ intercept: () => response })).ask()).rejects.toThrow(notice);
  });

  it('that a gateway wraps still says which field to leave out', async () => {
    const raw = { error: { message: 'Only the default is supported.', param: 'temperature' } };
    const { ask, server } = await connect({
      intercept: (it) => it.temperature && wrapped(400, raw),
    });
    await ask({ temperature: 0.7 });
    expect(server.requests.map((it) => it.temperature)).toEqual([0.7, undefined]);
  });

  const google = [{ error: { code: 429, message: 'Quota.', details: [{ retryDelay: '38s' }] } }];
  it.each([
    [{ status: 429, body: google }, 38_000],
    [wrapped(429, google), 38_000],
    [refusal(429, 'Please try again in 1m2.5s.'), 62_500],
    [refusal(429, 'Please try again in 20ms.'), 20],
    [refusal(429, 'Please retry after 6 seconds.'), 6000],
  ])('is waited out for as long as its body asks: %j', async (response, ms) => {
    const { ask, delays } = await connect({ intercept: (_, count) => count === 1 && response });
    await ask();
    expect(delays).toEqual([ms]);
  });
});

it.each([
  ['comments', streamOf([]), ': PROCESSING\n\n'],
  ['empty parts', streamOf([]), streamOf([{ choices: [{ delta: { content: '' } }] }]).body],
  ['blank lines', {}, '\n'],
])('a server that sends only %s has stalled', async (_, start, filler) => {
  const intercept = () => ({ ...start, filler });
  const { ask } = await connect({ intercept }, { stallSeconds: 0.05 });
  await expect(ask()).rejects.toThrow('stalled');
});

describe('the list of models', () => {
  it('is read to its last page', async () => {
    const models = Array.from({ length: 45 }, (_, i) => `m${i + 10}`);
    const { providers } = await connect({ models, pageSize: 20 }, { id: 'anthropic' });
    expect(await providers.listModels('anthropic')).toEqual(models);
  });

  it('names no status when the server hangs', async () => {
    const { providers } = await connect({ intercept: () => 'hang' }, { stallSeconds: 0.05 });
    await expect(providers.listModels('lab')).rejects.toThrow('sent no reply for 0.05 s. ');
  });

  it('vouches for the key only where it is refused without one', async () => {
    const { providers, server } = await connect();
    expect(await providers.listingNeedsKey('lab')).toBe(false);
    server.options.intercept = () => !server.headers.at(-1).authorization && refusal(401, 'Who?');
    expect(await providers.listingNeedsKey('lab')).toBe(true);
  });
});

it('sends OPENAI_CUSTOM_HEADERS to the provider openai alone, and hides their values', async () => {
  const OPENAI_CUSTOM_HEADERS = `X-Gateway-Key: ${KEY}\nX-Team: a:b`;
  vi.stubEnv('OPENAI_CUSTOM_HEADERS', OPENAI_CUSTOM_HEADERS);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { server } = await connect({ models: [KEY] });
  const env = { OPENAI_CUSTOM_HEADERS, OPENAI_BASE_URL: server.url, OLLAMA_BASE_URL: server.url };
  const providers = new Providers({ env });
  expect(await providers.listModels('openai')).toEqual(['[key hidden]']);
  await providers.listModels('ollama');
  expect(server.headers[0]).toMatchObject({ 'x-gateway-key': KEY, 'x-team': 'a:b' });
  expect(JSON.stringify(server.headers[1])).not.toContain(KEY);
});
