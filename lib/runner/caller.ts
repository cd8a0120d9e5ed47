import {
  Fault,
  merged,
  modelFor,
  say,
  TOOL_ROLE,
  type CallHooks,
  type CallRecord,
  type LiveCall,
  type LiveMessage,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Phrase,
  type Prompt,
  type Question,
} from '@/lib/core';
import { Flight } from './flight';
import { journalKey, type CallStore } from './journal';
import type { AskingPlan } from './plan';
import type { Purse } from './purse';

/** Who a question is asked for. */
export interface CallOrigin {
  plan: AskingPlan;
  nodes: number[];
  signal: AbortSignal;
  /** Throws when no new call may start. */
  confirm(): void;
  /** Replies that other work shares with this. */
  shared?: CallStore;
}

export interface CallWatcher {
  watched?(): boolean;
  onLive(message: LiveMessage): void;
  onWait(key: string, why: Phrase | null): void;
  onNote(note: Phrase): void;
}

/** The only way from a run or any other job to a model: through its journal and its purse. */
export class Caller {
  private readonly flights = new Set<Flight>();

  constructor(
    private readonly purse: Purse,
    private readonly watcher: CallWatcher,
  ) {}

  /** The calls under way, for a viewer who comes late. */
  get underWay(): LiveCall[] {
    return [...this.flights].map(({ message }) => message);
  }

  /** Journals what has arrived of a resumable reply, which its caller then gives up. */
  keepPart(): CallRecord | undefined {
    const [flight] = this.flights;
    const call = flight?.keepPart();
    if (call) this.land(flight);
    return call;
  }

  /** The journal entries that hold the question's samples, in order. */
  async ask(callOrigin: CallOrigin, question: Question): Promise<CallRecord[]> {
    const { spec } = callOrigin.plan;
    const {
      role,
      samples = 1,
      offset: start = 0,
      round = 0,
      warmer = 0,
      cue,
      rehearse,
      resumable,
      ...given
    } = question;
    const base = spec[role].temperature ?? given.temperature;
    const prompt: Prompt = merged(given, {
      temperature: base === undefined ? base : warmed(base, warmer),
      maxTokens: spec[role].maxTokens ?? given.maxTokens,
    });
    const total = start + samples;
    const collect = async (offset: number, wanted: number): Promise<CallRecord[]> => {
      const own = { round, offset, samples: wanted, total, role, cue, rehearse, resumable };
      const first = await this.request(callOrigin, prompt, merged(prompt, own));
      // A server that gives fewer samples than asked shows how many fit in one request.
      const size = first.samples.length;
      if (size >= wanted) return [first];
      const rest: Promise<CallRecord[]>[] = [];
      for (let got = size; got < wanted; got += size) {
        rest.push(collect(offset + got, Math.min(size, wanted - got)));
      }
      return [first, ...(await allLanded(rest)).flat()];
    };
    return collect(start, samples);
  }

  private request(
    callOrigin: CallOrigin,
    prompt: Prompt,
    request: ModelRequest,
  ): Promise<CallRecord> {
    const { plan, signal, confirm, shared } = callOrigin;
    const { role, round, offset, samples } = request;
    const name = modelFor(plan.spec, role);
    const keyFor = (sent: Prompt): string => journalKey(name, role, sent, round, offset, samples);
    const key = keyFor(prompt);
    return this.purse.journal.fetch(key, async () => {
      const known = shared?.getCall(name, key);
      // Nothing was paid for it here, so it is kept as an entry that is no request.
      if (known) return this.purse.journal.record({ ...known, prompt, role: TOOL_ROLE });
      const model = plan.model(name);
      const entry = { key, role, model: name, prompt };
      const call = await this.purse.buy({
        name,
        model,
        prompt,
        request,
        signal,
        confirm,
        keyFor: (sent) => (sent === prompt ? key : keyFor(sent)),
        send: (limited, onLost) => this.complete(callOrigin, model, limited, entry, onLost),
        onNote: (note) => this.watcher.onNote(note),
      });
      shared?.putCall(name, call);
      return call;
    });
  }

  private async complete(
    { nodes, signal, confirm }: CallOrigin,
    model: Model,
    request: ModelRequest,
    entry: Pick<CallRecord, 'key' | 'role' | 'model' | 'prompt'>,
    onLost: CallHooks['onLost'],
  ): Promise<ModelReply> {
    const { key } = entry;
    const flight = new Flight(this.purse.journal, entry, nodes, request.resumable);
    const show: CallHooks['onText'] = (text, part) => {
      if (signal.aborted) return;
      flight.hear(text, part);
      this.watcher.onLive(flight.message);
    };
    const hooks: CallHooks = {
      key,
      signal,
      confirm,
      onLost,
      watched: () => this.watcher.watched?.() ?? false,
      onText: show,
      onWait: (why) => this.watcher.onWait(key, why),
      onNote: (note) => this.watcher.onNote(note),
    };
    this.flights.add(flight);
    if (!signal.aborted) this.watcher.onLive(flight.message);
    try {
      const { samples, inputTokens, outputTokens, sent } = await model.complete(request, hooks);
      // The part that was kept stands, since the tree has been given it.
      if (!this.flights.has(flight)) signal.throwIfAborted();
      if (samples.length === 0) {
        onLost?.();
        throw new Fault(
          say('The model sent a reply with no choices.', '模型的回复中没有任何内容。'),
        );
      }
      const kept = samples.slice(0, request.samples);
      const reply = { samples: kept, inputTokens, outputTokens };
      return sent ? merged(reply, { sent }) : reply;
    } catch (error) {
      flight.keepPart(true);
      throw error;
    } finally {
      this.watcher.onWait(key, null);
      this.land(flight);
    }
  }

  private land(flight: Flight): void {
    if (this.flights.delete(flight)) this.watcher.onLive(flight.over);
  }
}

/** Like `Promise.all`, but a failure waits for the others, so that no paid reply is left behind. */
export async function allLanded<T>(promises: Promise<T>[]): Promise<T[]> {
  if (promises.length === 1) return [await promises[0]];
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Warming stops at 1, the highest temperature that every server takes. */
function warmed(temperature: number, by: number): number {
  return Math.max(temperature, Math.min(1, Math.round((temperature + by) * 100) / 100));
}
