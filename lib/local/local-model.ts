import { say, seededRandom, type Model } from '@/lib/core';
import { Completion } from '@/lib/providers/completion';
import { splitContinuation, type Framing } from '@/lib/providers/continuation/framing';
import type { ModelProcess } from './model-process';
import { LANES } from './worker/protocol';

/** A small model may repeat itself for ever, so a reply always has a limit. */
const USUAL_TOKENS = 512;
const USUAL_TEMPERATURE = 0.7;
const LOADING = say('Loading the local model.', '正在加载本地模型。');

/** It gives one sample for each request, so that Pause never waits for more than are being written. */
export function localModel(worker: () => Pick<ModelProcess, 'write'>, seed: number): Model {
  return {
    price: { input: 0, output: 0 },
    concurrency: LANES,
    async complete(request, hooks) {
      const { messages, tools, alternatives, round, offset, thinking } = request;
      const framing: Framing | undefined = thinking && {
        wanted: thinking,
        continuation: 'continued',
      };
      const show = (text: string): void => {
        if (!framing) return hooks.onText(text);
        const parts = splitContinuation({ text, reasoning: '' }, framing, 'coming');
        const { continuation, prompted, sent } = framing;
        hooks.onText(parts.text || parts.reasoning, { ...parts, continuation, prompted, sent });
      };
      const free = Boolean(tools?.length);
      const random = seededRandom(seed, JSON.stringify(messages), round, offset);
      const { text, finish, logprobs, inputTokens, outputTokens } = await worker().write(
        {
          messages,
          tools,
          alternatives,
          thinking,
          temperature: request.temperature ?? USUAL_TEMPERATURE,
          seed: Math.floor(random() * 2 ** 31),
          maxTokens: request.maxTokens ?? (thinking && !thinking.closed ? undefined : USUAL_TOKENS),
          stop: request.stop?.filter(Boolean) ?? [],
          grammar: free ? undefined : request.replyGrammar,
          replySchema: free ? undefined : request.replySchema,
        },
        {
          signal: hooks.signal,
          onOpened: (opened) => framing && Object.assign(framing, opened),
          onText: show,
          onLoading: (loading) => hooks.onWait(loading ? LOADING : null),
        },
      );
      // Read as a server's reply is, for its thinking, its tool calls and its flags.
      const completion = new Completion(framing);
      completion.add({
        choices: [
          {
            message: { content: text },
            finish_reason: finish,
            logprobs: logprobs && { content: logprobs },
          },
        ],
        usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens },
      });
      return completion.reply(hooks.key);
    },
  };
}
