import { describe, expect, it, vi } from 'vitest';
import { openTestHost } from '@/lib/server/testing/open-test-host';
import { babbleModel } from './babble-model';
import { KEY, SLOTS, startLlama, useServer } from './servers/start';

const SHORT = { maxTokens: 100 };
const SPEC = { task: 'game24', input: '4 5 6 10', proposer: SHORT, evaluator: SHORT };
/** Hardly any of the babble is a legal step, so the search must be told to believe it. */
const BELIEVING = { ...SPEC, options: { checks: false, width: 2, maxDepth: 2, maxChildren: 3 } };

describe('a real llama.cpp server, with a model that needs no download', () => {
  const server = useServer((bench) => startLlama(bench, bench.file('babble.gguf', babbleModel())));

  function open() {
    const entry = { baseUrl: `${server.url}/v1`, apiKey: KEY };
    const config = { providers: { llamacpp: entry, openai: entry } };
    return openTestHost({ files: { 'config.json': JSON.stringify(config) } });
  }

  function ask(providers, request, hooks) {
    const quiet = { watched: () => false, onText() {}, onWait() {}, onNote() {} };
    return providers
      .model('openai/babble')
      .complete(
        { messages: [{ role: 'user', content: 'Go on.' }], samples: 1, ...SHORT, ...request },
        { key: 'k', signal: new AbortController().signal, ...quiet, ...hooks },
      );
  }

  it.each(['llamacpp', 'openai'])(
    'takes a search through %s, with more samples than slots',
    async (provider) => {
      const { workspace } = open();
      const before = await server.tokensWritten();
      const evaluator = { ...SHORT, samples: SLOTS + 3 };
      const run = await workspace.run({ ...BELIEVING, evaluator, model: `${provider}/babble` });
      expect(run.status).toBe('ended');
      const judged = workspace.tree(run.id).thoughts.filter(({ judgement }) => judgement?.readings);
      expect(new Set(judged.map(({ judgement }) => judgement.readings.length))).toEqual(
        new Set([SLOTS + 3]),
      );
      expect(run.usage.outputTokens).toBe((await server.tokensWritten()) - before);
    },
  );

  it('is asked for one sample after refusing more than it has slots', async () => {
    const onNote = vi.fn();
    const { samples } = await ask(open().providers, { samples: SLOTS + 1 }, { onNote });
    expect(samples).toHaveLength(1);
    expect(onNote.mock.calls[0][0].en).toContain('several samples');
  });

  it('pauses a run whose prompt overflows the context, and says so', async () => {
    const proposer = { prompt: `${'Think hard. '.repeat(1000)}{{state}}` };
    const run = await open().workspace.run({ ...SPEC, proposer, model: 'llamacpp/babble' });
    expect([run.status, run.notice]).toEqual(['paused', expect.stringContaining('overflows')]);
  });
});
