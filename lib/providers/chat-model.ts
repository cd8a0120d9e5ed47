import { setTimeout as sleep } from 'node:timers/promises';
import {
  askingAgain,
  clip,
  Fault,
  joinPhrases,
  say,
  type CallHooks,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Phrase,
  type Sample,
} from '@/lib/core';
import { clientFor } from './client';
import { ThinkingRoutes } from './continuation';
import { exchange, type Exchange, type Route } from './exchange';
import { explain } from './explain';
import { classify, mayBeBilled, type ProviderFailure, type FailureKind } from './failure';
import { guessedQuirk, namedQuirk, quirkNotes, type ProviderQuirk } from './quirks';
import type { Provider } from './provider';
import { requestBody } from './request-body';
import type { Secrets } from './secrets';

/** The seconds to wait before each retry. Other failures would only happen again. */
const BACKOFF: Partial<Record<FailureKind, number[]>> = {
  'rate-limit': [1, 2, 4, 8, 16],
  loading: [2, 4, 8, 16, 30],
  broken: [0.5, 1, 2],
  unreachable: [0.5, 1],
  garbled: [0.5],
  stalled: [0.5],
};
/** A gateway that passes on only Chat Completions answers any other route in one of these ways. */
const LACKS_ROUTE: FailureKind[] = ['not-found', 'key', 'garbled'];
/** A run pauses rather than wait longer than this. */
const LONGEST_WAIT_MS = 120_000;

export interface ChatOptions {
  provider: Provider;
  /** The model's name at the provider. */
  name: string;
  secrets: Secrets;
  wait?(ms: number, signal: AbortSignal): Promise<unknown>;
}

/** A model behind a Chat Completions server. It adapts to what the server turns out to take. */
export function chatModel(options: ChatOptions): Model {
  const { provider, name, secrets } = options;
  const { wait = (ms, signal) => sleep(ms, null, { signal }) } = options;
  const client = clientFor(provider);
  const fullName = `${provider.id}/${name}`;
  const learned = new Set<ProviderQuirk>();
  const thinkingRoutes = new ThinkingRoutes(client, provider);

  async function ask(route: Route, request: ModelRequest, hooks: CallHooks): Promise<ModelReply> {
    const { body, framing } = route;
    const sent = framing?.sent && secrets.hideWithin(framing.sent);
    const show = (soFar: Sample): void => {
      const [text, reasoning] = [soFar.text, soFar.reasoning ?? ''].map((it) =>
        secrets.hideSoFar(it),
      );
      hooks.onText(text || reasoning, framing && { ...soFar, text, reasoning, sent });
    };
    const result = await exchange(client, route, {
      signal: hooks.signal,
      stallMs: provider.stallSeconds * 1000,
      onGrowth: show,
      onQuiet: (quiet) => hooks.onWait(quiet ? stillWaiting(fullName) : null),
    });
    const reply = secrets.hideWithin(result.completion.reply(hooks.key, request.tools));
    for (const quirk of quirksShown(result, body, reply)) learned.add(quirk);
    thinkingRoutes.hear(result.software);
    if (reply.samples.some(({ shown }) => shown)) hooks.onNote(keepsThinking(fullName));
    const { silentContext = Infinity } = provider.traits;
    const quoted = framing?.marks ? [] : askingAgain(request);
    const characters = quoted.reduce((sum, { content }) => sum + content.length, 0);
    if (characters / 4 > silentContext) hooks.onNote(mayForget(fullName, silentContext));
    return undercounts(result) && result.completion.size > 1
      ? { ...reply, outputTokens: null }
      : reply;
  }

  async function complete(request: ModelRequest, hooks: CallHooks): Promise<ModelReply> {
    // A guess is remembered only once it has led to an answer.
    const guesses: ProviderQuirk[] = [];
    const retries: FailureKind[] = [];
    let cannotContinue = false;
    for (;;) {
      const quirks = new Set([...learned, ...guesses]);
      // Whoever stops long thinking, or comes to watch it, needs what has been written by then.
      const sending = { model: name, quirks, watched: hooks.watched() || !!request.resumable };
      let route: Route | undefined;
      try {
        route = request.thinking
          ? await thinkingRoutes.routeFor(request, sending, hooks.signal, !cannotContinue)
          : { body: requestBody(provider, request, sending) };
        const reply = await ask(route, request, hooks);
        for (const quirk of guesses.slice(-1)) learned.add(quirk);
        for (const note of quirkNotes(fullName, learned)) hooks.onNote(note);
        return reply;
      } catch (error) {
        hooks.signal.throwIfAborted();
        const failure = classify(error, provider, secrets);
        if (route && mayBeBilled(failure)) hooks.onLost?.();
        const delay = delayAfter(failure, retries);
        // A small server may crash on a field that it lacks, and not refuse it.
        const refused = failure.kind === 'refused' || (failure.status === 500 && delay === null);
        const shorter = shorterLimit(failure, request);
        if (shorter) {
          request = { ...request, maxTokens: shorter };
          continue;
        }
        const isChat = route !== undefined && route.url === undefined;
        if (!isChat && !cannotContinue && (refused || LACKS_ROUTE.includes(failure.kind))) {
          cannotContinue = true;
          hooks.onText('');
          hooks.onNote(askedAgain(fullName, failure));
          continue;
        }
        const { body = {} } = route ?? {};
        const named = refused ? namedQuirk(failure, body, quirks) : undefined;
        const guess = refused && !named ? guessedQuirk(body) : undefined;
        if (named) learned.add(named);
        if (guess) guesses.push(guess);
        if (named || guess) continue;
        const { what, advice } = explain(failure, provider);
        if (delay === null) throw new Fault(joinPhrases(what, advice));
        if (delay > LONGEST_WAIT_MS) throw new Fault(joinPhrases(what, askedToWait(delay)));
        hooks.confirm?.();
        retries.push(failure.kind);
        hooks.onText('');
        hooks.onWait(joinPhrases(what, tryingAgain(delay)));
        await wait(delay, hooks.signal);
        hooks.onWait(null);
        hooks.confirm?.();
      }
    }
  }

  return { complete };
}

type Body = Record<string, unknown>;

/** Milliseconds until the next try, or null when there is to be none. */
function delayAfter(
  { kind, retryAfterMs }: ProviderFailure,
  retries: FailureKind[],
): number | null {
  const seconds = BACKOFF[kind]?.[retries.filter((earlier) => earlier === kind).length];
  // The jitter keeps parallel calls from coming back together.
  return seconds === undefined ? null : (retryAfterMs ?? seconds * (1000 + 250 * Math.random()));
}

/** The limit that a cap puts on thinking may be more than a small model takes. */
function shorterLimit(
  { kind, detail }: ProviderFailure,
  { thinking, maxTokens = 0 }: ModelRequest,
): number {
  const tooLarge =
    (kind === 'refused' || kind === 'overflow') &&
    /max_(?:completion_)?tokens|in the completion/.test(detail) &&
    /too large|at most|exceed|range|maximum|less than/i.test(detail);
  return thinking && tooLarge && maxTokens > 1024 ? Math.floor(maxTokens / 2) : 0;
}

/** What an answered request shows about the server. */
function quirksShown(result: Exchange, body: Body, reply: ModelReply): ProviderQuirk[] {
  const quirks: ProviderQuirk[] = [];
  const counted = reply.inputTokens !== null && reply.outputTokens !== null;
  if (result.streamed) quirks.push(counted ? 'streams-well' : 'uncounted-streams');
  else if (!counted) quirks.push('uncounted-replies');
  if ((body.n && reply.samples.length === 1) || undercounts(result)) quirks.push('one-sample');
  if (body.stop && result.completion.stoppedWhileThinking) quirks.push('no-stop');
  if (reply.samples.length < result.completion.size) quirks.push('one-sample');
  if (result.software === 'llama.cpp') quirks.push('takes-constraints');
  if (result.completion.opensUnseen) quirks.push('opens-unseen');
  if (reply.samples.some((it) => it.reasoning || it.text.includes('</think>')))
    quirks.push('thinks');
  return quirks;
}

/** With several choices, llama.cpp counts the tokens of one. */
function undercounts({ software }: Exchange): boolean {
  return software === 'llama.cpp';
}

function tryingAgain(ms: number): Phrase {
  const seconds = Math.max(1, Math.round(ms / 1000));
  return say(`Waiting ${seconds} s to try again.`, `${seconds} 秒后重试。`);
}

function askedToWait(ms: number): Phrase {
  const minutes = Math.ceil(ms / 60_000);
  return say(`It asks for a wait of ${minutes} minutes.`, `它要求等待 ${minutes} 分钟。`);
}

function askedAgain(model: string, { detail, status }: ProviderFailure): Phrase {
  const cause = clip(detail, 120) || `HTTP ${status}`;
  return say(
    `${model} could not be made to continue a text (${cause}), so it was asked again with the text so far.`,
    `无法让 ${model} 续写（${cause}），因此带上已有的文字重新提问。`,
  );
}

function keepsThinking(model: string): Phrase {
  return say(
    `${model} hides its thinking or gives only a summary, so what is drawn is not all that it thought.`,
    `${model} 会隐藏思考或只给出摘要，因此画出的并不是它思考的全部。`,
  );
}

function stillWaiting(model: string): Phrase {
  return say(`Still waiting for ${model}.`, `仍在等待 ${model} 的回复。`);
}

function mayForget(model: string, tokens: number): Phrase {
  return say(
    `A prompt seems longer than ${tokens} tokens. Unless its context was raised, ${model} silently drops the start.`,
    `有提示词似乎超过了 ${tokens} 个词元。除非已调大上下文，否则 ${model} 会悄悄丢弃开头部分。`,
  );
}
