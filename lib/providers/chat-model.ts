import { setTimeout as sleep } from 'node:timers/promises';
import {
  Fault,
  joinPhrases,
  say,
  type CallHooks,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Phrase,
} from '@/lib/core';
import { clientFor } from './client';
import { exchange, type Exchange } from './exchange';
import { explain } from './explain';
import { classify, mayBeBilled, type Failure, type FailureKind } from './failure';
import { guessedHabit, namedHabit, notesOn, type Habit } from './habits';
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
  const learned = new Set<Habit>();

  async function ask(body: Body, request: ModelRequest, hooks: CallHooks): Promise<ModelReply> {
    const result = await exchange(client, body, {
      signal: hooks.signal,
      stallMs: provider.stallSeconds * 1000,
      onText: (text) => hooks.onText(secrets.hideSoFar(text)),
      onQuiet: (quiet) => hooks.onWait(quiet ? stillWaiting(fullName) : null),
    });
    const reply = secrets.hideWithin(result.completion.reply(hooks.key, request.tools));
    for (const habit of habitsShown(result, body, reply)) learned.add(habit);
    const { silentContext = Infinity } = provider.traits;
    const characters = request.messages.reduce((sum, { content }) => sum + content.length, 0);
    if (characters / 4 > silentContext) hooks.onNote(mayForget(fullName, silentContext));
    return undercounts(result) && result.completion.size > 1
      ? { ...reply, outputTokens: null }
      : reply;
  }

  async function complete(request: ModelRequest, hooks: CallHooks): Promise<ModelReply> {
    // A guess is remembered only once it has led to an answer.
    const guesses: Habit[] = [];
    const retries: FailureKind[] = [];
    for (;;) {
      const habits = new Set([...learned, ...guesses]);
      const body = requestBody(provider, request, {
        model: name,
        habits,
        watched: hooks.watched(),
      });
      try {
        const reply = await ask(body, request, hooks);
        for (const habit of guesses.slice(-1)) learned.add(habit);
        for (const note of notesOn(fullName, learned)) hooks.onNote(note);
        return reply;
      } catch (error) {
        hooks.signal.throwIfAborted();
        const failure = classify(error, provider, secrets);
        if (mayBeBilled(failure)) hooks.onLost?.();
        const delay = delayAfter(failure, retries);
        // A small server may crash on a field that it lacks, and not refuse it.
        const refused = failure.kind === 'refused' || (failure.status === 500 && delay === null);
        const named = refused ? namedHabit(failure, body, habits) : undefined;
        const guess = refused && !named ? guessedHabit(body) : undefined;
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
function delayAfter({ kind, retryAfterMs }: Failure, retries: FailureKind[]): number | null {
  const seconds = BACKOFF[kind]?.[retries.filter((earlier) => earlier === kind).length];
  // The jitter keeps parallel calls from coming back together.
  return seconds === undefined ? null : (retryAfterMs ?? seconds * (1000 + 250 * Math.random()));
}

/** What an answered request shows about the server. */
function habitsShown(result: Exchange, body: Body, reply: ModelReply): Habit[] {
  const habits: Habit[] = [];
  const counted = reply.inputTokens !== null && reply.outputTokens !== null;
  if (result.streamed) habits.push(counted ? 'streams-well' : 'uncounted-streams');
  else if (!counted) habits.push('uncounted-replies');
  if ((body.n && reply.samples.length === 1) || undercounts(result)) habits.push('one-sample');
  if (body.stop && result.completion.stoppedWhileThinking) habits.push('no-stop');
  if (reply.samples.length < result.completion.size) habits.push('one-sample');
  if (result.software === 'llama.cpp') habits.push('takes-constraints');
  if (reply.samples.some((it) => it.reasoning || it.text.includes('</think>')))
    habits.push('thinks');
  return habits;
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

function stillWaiting(model: string): Phrase {
  return say(`Still waiting for ${model}.`, `仍在等待 ${model} 的回复。`);
}

function mayForget(model: string, tokens: number): Phrase {
  return say(
    `A prompt seems longer than ${tokens} tokens. Unless its context was raised, ${model} silently drops the start.`,
    `有提示词似乎超过了 ${tokens} 个词元。除非已调大上下文，否则 ${model} 会悄悄丢弃开头部分。`,
  );
}
