import { setMaxListeners } from 'node:events';
import { text as readText } from 'node:stream/consumers';
import { APIError, type OpenAI } from 'openai';
import { Stream } from 'openai/streaming';
import { Completion, type WirePart } from './completion';
import { errorIn } from './error-body';
import { ReplyFailure } from './failure';
import { bytesOf } from './transport';

const LARGEST_REPLY = 128 * 2 ** 20;
/** A silence of this length is shown, long before it counts as a stall. */
const QUIET_MS = 20_000;
/** A line that is neither blank nor a comment. */
const NOT_FILLER = /^[ \t]*[^\s:]/m;

export interface Listening {
  signal: AbortSignal;
  stallMs: number;
  onText(text: string): void;
  onQuiet(quiet: boolean): void;
}

export interface Exchange {
  completion: Completion;
  streamed: boolean;
  /** The `Server` header, or the one that LiteLLM passes on from the server behind it. */
  software: string;
}

/** Sends one request, and reads the reply by what it is, which may not be what was asked for. */
export async function exchange(client: OpenAI, body: object, ear: Listening): Promise<Exchange> {
  const watchdog = new Watchdog(ear);
  const completion = new Completion();
  try {
    const { signal } = watchdog.abort;
    const response = await client.chat.completions
      .create(body as OpenAI.ChatCompletionCreateParams, { signal })
      .asResponse();
    const { headers } = response;
    const streamed = /event-stream/i.test(headers.get('content-type') ?? '');
    const bytes = watchdog.tap(bytesOf(response), streamed);
    if (streamed) {
      // The SDK reads nothing of a response but these, and takes any async iterable as its body.
      const watched = { body: bytes, headers } as unknown as Response;
      const parts = Stream.fromSSEResponse<WirePart>(watched, watchdog.abort, client);
      for await (const part of parts) {
        if (completion.add(part)) watchdog.feed();
        ear.onText(completion.preview);
      }
      if (!completion.isFinished && !watchdog.ending.includes('[DONE]')) {
        throw new ReplyFailure('broken', 'the stream ended in the middle of the reply');
      }
    } else {
      completion.add(wholeReply(await readText(bytes), headers));
    }
    const software = headers.get('llm_provider-server') ?? headers.get('server') ?? '';
    return { completion, streamed, software };
  } catch (error) {
    throw watchdog.stalled ? new ReplyFailure('stalled', '') : error;
  } finally {
    watchdog.stop();
  }
}

function wholeReply(text: string, headers: Headers): WirePart {
  let body: WirePart | null = null;
  try {
    body = JSON.parse(text) as WirePart | null;
  } catch {
    // It is reported below, with the text.
  }
  const error = errorIn(body) ?? errorIn(body?.choices);
  if (error) throw new APIError(undefined, error, undefined, headers);
  if (!body?.choices?.length) throw new ReplyFailure('garbled', text || 'an empty body');
  return body;
}

/**
 * Gives a request up when the reply has not grown for too long. Comments, blank lines and empty parts
 * only keep a connection open. The SDK's timeout ends at the headers.
 */
class Watchdog {
  readonly abort = new AbortController();
  /** The last few characters received. */
  ending = '';
  stalled = false;
  private quiet = false;
  private readonly giveUp = (): void => this.abort.abort();
  private readonly timers: NodeJS.Timeout[];

  constructor(private readonly ear: Listening) {
    // Every call of a run listens to the run's one signal.
    setMaxListeners(0, ear.signal);
    ear.signal.addEventListener('abort', this.giveUp);
    if (ear.signal.aborted) this.giveUp();
    const stall = (): void => {
      this.stalled = true;
      this.giveUp();
    };
    this.timers = [
      setTimeout(stall, ear.stallMs),
      setTimeout(() => ear.onQuiet((this.quiet = true)), QUIET_MS),
    ];
  }

  async *tap(bytes: ReturnType<typeof bytesOf>, streamed: boolean): AsyncIterable<Uint8Array> {
    let size = 0;
    for await (const chunk of bytes) {
      size += chunk.length;
      if (size > LARGEST_REPLY) throw new ReplyFailure('garbled', 'the reply has no end');
      if (!streamed && NOT_FILLER.test(Buffer.from(chunk).toString('latin1'))) this.feed();
      this.ending = (this.ending + String.fromCharCode(...chunk.subarray(-32))).slice(-32);
      yield chunk;
    }
  }

  feed(): void {
    for (const timer of this.timers) timer.refresh();
    if (this.quiet) this.ear.onQuiet((this.quiet = false));
  }

  stop(): void {
    this.ear.signal.removeEventListener('abort', this.giveUp);
    for (const timer of this.timers) clearTimeout(timer);
  }
}
