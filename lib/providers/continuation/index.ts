import type { OpenAI } from 'openai';
import { askingAgain, type ModelRequest } from '@/lib/core';
import type { Route } from '../exchange';
import type { Traits } from '../presets';
import type { Provider } from '../provider';
import { requestBody, type Sending } from '../request-body';
import { jsonOf } from '../transport';
import type { Framing } from './framing';
import { CONTINUERS } from './servers';
import { isClosedModel } from './withheld';

type Kind = NonNullable<Traits['continuation']>;

const LISTING_MS = 10_000;
const OWNERS: Record<string, Kind> = { llamacpp: 'llama.cpp', vllm: 'vllm', library: 'ollama' };

/** Finds the way to ask one model for its thinking: by true continuation, if the server has it. */
export class ThinkingRoutes {
  private kind?: Kind;

  constructor(
    private readonly client: OpenAI,
    private readonly provider: Provider,
  ) {
    this.kind = provider.traits.continuation;
  }

  /** A reply's `Server` header may say what no setting did. */
  hear(software: string): void {
    if (software === 'llama.cpp') this.kind ??= software;
  }

  async routeFor(
    request: ModelRequest,
    sending: Sending,
    signal: AbortSignal,
    mayContinue: boolean,
  ): Promise<Route> {
    const { provider, client } = this;
    const { model, quirks } = sending;
    const wanted = request.thinking!;
    const messages = askingAgain(request);
    const goesOn = messages !== request.messages;
    const chat = requestBody(provider, { ...request, messages }, sending);
    const tries = mayContinue && (goesOn || wanted.open);
    const kind = tries && (this.kind ??= await this.listedKind(signal));
    if (!kind || kind === 'none') {
      const framing: Framing = {
        wanted,
        ...(goesOn && { continuation: 'asked-again', sent: messages }),
        opensUnseen: quirks.has('opens-unseen'),
        withholds: provider.traits.withholdsThinking ?? isClosedModel(model),
      };
      return { body: chat, framing };
    }

    const root = provider.baseUrl.replace(/\/v1$/, '');
    const timeout = provider.stallSeconds * 1000;
    const post = async <T>(path: string, body: object): Promise<T | null> =>
      jsonOf(await client.post(root + path, { body, signal, timeout }).asResponse());
    const route = await CONTINUERS[kind]({ provider, model, request, wanted, root, chat, post });
    const made = { wanted, continuation: 'continued' as const, prompted: wanted.open };
    return { ...route, framing: Object.assign(route.framing, made) };
  }

  /** A server that does not answer is asked again next time. */
  private async listedKind(signal: AbortSignal): Promise<Kind | undefined> {
    if (new URL(this.provider.baseUrl).hostname === 'api.deepseek.com') return 'deepseek';
    try {
      const response = await this.client
        .get('/models', { signal, timeout: LISTING_MS })
        .asResponse();
      if (response.headers.get('server') === 'llama.cpp') return 'llama.cpp';
      const listing = await jsonOf<{ data: { owned_by?: string }[] }>(response);
      const owner = listing?.data[0].owned_by ?? '';
      return Object.hasOwn(OWNERS, owner) ? OWNERS[owner] : undefined;
    } catch {
      signal.throwIfAborted();
      return undefined;
    }
  }
}
