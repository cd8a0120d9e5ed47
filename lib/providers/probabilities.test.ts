import { describe, expect, it } from 'vitest';
import { connect, refusal } from './testing/connect';
import { streamOf } from './testing/model-server';

const place = (token, ...others) => ({
  token,
  logprob: Math.log(0.5),
  top_logprobs: others.map(([text, p]) => ({ token: text, logprob: p && Math.log(p) })),
});
const whole = (logprobs) => ({
  body: { choices: [{ message: { content: 'Yes' }, finish_reason: 'stop', logprobs }] },
});

describe('token probabilities', () => {
  it('are asked for, and read from a whole reply', async () => {
    const content = [place('Yes', ['Yes', 0.5], ['No', 0.25], ['x', null])];
    const { ask, server } = await connect({ intercept: () => whole({ content }) });
    const { samples } = await ask({ alternatives: 10 });
    expect(server.requests[0]).toMatchObject({ logprobs: true, top_logprobs: 10 });
    expect(samples[0].tokens[0].alternatives).toEqual([
      { text: 'Yes', probability: 0.5 },
      { text: 'No', probability: 0.25 },
      { text: 'x', probability: 0 },
    ]);
  });

  it('are gathered from a stream, with the written token where the list lacks it', async () => {
    const part = (text, finish_reason) => ({
      choices: [{ delta: { content: text }, logprobs: { content: [place(text)] }, finish_reason }],
    });
    const { ask } = await connect({ intercept: () => streamOf([part('No'), part('.', 'stop')]) });
    const [{ tokens }] = (await ask({ alternatives: 10 })).samples;
    expect(tokens.map(({ text }) => text)).toEqual(['No', '.']);
    expect(tokens[0].alternatives).toEqual([{ text: 'No', probability: 0.5 }]);
  });

  it.each([null, {}, { content: null }, { content: [{ token: 1 }] }])(
    'are missing where the server sends %j',
    async (logprobs) => {
      const { ask } = await connect({ intercept: () => whole(logprobs) });
      expect((await ask({ alternatives: 10 })).samples[0].tokens).toBeUndefined();
    },
  );

  it('are asked for in a smaller number where the server says so', async () => {
    const tooMany = refusal(400, 'Range of top_logprobs should be [0, 5]');
    const { ask, server } = await connect({ intercept: (it) => it.top_logprobs > 5 && tooMany });
    await ask({ alternatives: 10 });
    expect(server.requests.map((it) => it.top_logprobs)).toEqual([10, 5]);
  });

  it('are left out, with a note, where the server refuses them', async () => {
    const refused = refusal(400, 'logprobs is not supported with this model', {
      param: 'logprobs',
    });
    const { ask, notes } = await connect({ intercept: (body) => body.logprobs && refused });
    expect((await ask({ alternatives: 10 })).samples[0].tokens).toBeUndefined();
    expect(notes.join()).toContain('refuses logprobs');
  });
});

describe('a grammar', () => {
  const replyGrammar = 'root ::= "yes" | "no"';
  const llama = { headers: { Server: 'llama.cpp' } };
  const grammarsSent = async (options, config) => {
    const { ask, server } = await connect(options, config);
    await ask({ replyGrammar });
    await ask({ replyGrammar });
    return server.requests.map((body) => 'grammar' in body);
  };

  it('is not sent to an unknown server', async () => {
    expect(await grammarsSent({})).toEqual([false, false]);
  });

  it('is sent to llama.cpp once its model has replied without thinking', async () => {
    expect(await grammarsSent(llama)).toEqual([false, true]);
    const reply = () => ({ content: 'yes', reasoning_content: 'Hm.' });
    expect(await grammarsSent({ ...llama, reply })).toEqual([false, false]);
  });

  it('is sent, or withheld, as the config says', async () => {
    expect(await grammarsSent({}, { grammar: true })).toEqual([true, true]);
    expect(await grammarsSent(llama, { grammar: false })).toEqual([false, false]);
  });

  it('is dropped where the server refuses it', async () => {
    const intercept = (body) => body.grammar && refusal(400, 'Failed to parse grammar');
    expect(await grammarsSent({ intercept }, { grammar: true })).toEqual([true, false, false]);
  });

  it('goes in place of a schema, which is sent when the grammar is refused', async () => {
    const intercept = (body) => body.grammar && refusal(400, 'Failed to parse grammar');
    const { ask, server } = await connect({ intercept }, { grammar: true, jsonSchema: true });
    await ask({ replyGrammar, replySchema: { type: 'object' } });
    const strict = server.requests.map((body) => body.response_format?.json_schema.strict);
    expect(strict).toEqual([undefined, true]);
  });
});
