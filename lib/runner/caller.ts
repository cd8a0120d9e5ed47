import {
  Fault,
  modelFor,
  say,
  type CallHooks,
  type CallRecord,
  type LiveMessage,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Phrase,
  type Prompt,
  type Question,
} from '@/lib/core';
import { Allowance, BudgetReached } from './allowance';
import { requestLimit } from './budget';
import { journalKey, type Journal } from './journal';
import type { Plan } from './plan';

/** Under a spending cap every reply needs a known worst length. */
const CAPPED_REPLY_TOKENS = 2048;

/** Who a question is asked for. */
export interface Errand {
  plan: Plan;
  nodes: number[];
  signal: AbortSignal;
  /** Throws when no new call may start. */
  confirm(): void;
}

export interface CallWatcher {
  watched?(): boolean;
  onLive(message: LiveMessage): void;
  onWait(key: string, why: Phrase | null): void;
  onNote(note: Phrase): void;
}

/** The only way from a run to a model: through the journal, the budget and the allowances. */
export class Caller {
  private inFlight = 0;
  private readonly own = new Allowance(1);
  /** A batch's limits, which its runs share. */
  shared?: Allowance;

  constructor(
    private readonly journal: Journal,
    private readonly watcher: CallWatcher,
  ) {
    this.own.spent = journal.chargedBefore;
  }

  /** The journal entries that hold the question's samples, in order. */
  async ask(errand: Errand, question: Question): Promise<CallRecord[]> {
    const { spec } = errand.plan;
    const {
      role,
      samples = 1,
      offset: start = 0,
      round = 0,
      warmer = 0,
      cue,
      rehearse,
      ...given
    } = question;
    const base = spec[role].temperature ?? given.temperature;
    const prompt: Prompt = {
      ...given,
      temperature: base === undefined ? base : warmed(base, warmer),
      maxTokens: spec[role].maxTokens ?? given.maxTokens,
    };
    const collect = async (offset: number, wanted: number): Promise<CallRecord[]> => {
      const request = { ...prompt, role, round, offset, samples: wanted, cue, rehearse };
      const first = await this.request(errand, prompt, request);
      // A server that gives fewer samples than asked shows how many fit in one request.
      const size = first.samples.length;
      const rest: Promise<CallRecord[]>[] = [];
      for (let got = size; got < wanted; got += size) {
        rest.push(collect(offset + got, Math.min(size, wanted - got)));
      }
      return [first, ...(await allLanded(rest)).flat()];
    };
    return collect(start, samples);
  }

  private request(errand: Errand, prompt: Prompt, request: ModelRequest): Promise<CallRecord> {
    const { spec } = errand.plan;
    const { role, round, offset, samples } = request;
    const name = modelFor(spec, role);
    const key = journalKey(name, role, prompt, round, offset, samples);
    return this.journal.fetch(key, () => {
      const model = errand.plan.model(name);
      const capped = spec.budget.cost !== undefined || this.shared?.cap !== undefined;
      if (capped) request.maxTokens ??= CAPPED_REPLY_TOKENS;
      const ticket = { worstCost: capped ? worstCost(model, request) : 0, confirm: errand.confirm };
      const send = async (): Promise<CallRecord> => {
        const limit = requestLimit(spec.budget, this.journal.spent, this.inFlight);
        if (limit) throw new BudgetReached(limit);
        const started = performance.now();
        this.inFlight += 1;
        try {
          const reply = await this.complete(errand, model, request, key);
          const ms = Math.round(performance.now() - started);
          const cost = priceOf(model, reply);
          const charged = cost === null && capped ? ticket.worstCost : undefined;
          return this.journal.record({
            key,
            role,
            model: name,
            prompt,
            ...reply,
            cost,
            charged,
            ms,
          });
        } finally {
          this.inFlight -= 1;
        }
      };
      this.own.concurrency = spec.concurrency;
      this.own.cap = spec.budget.cost;
      return this.own.run(ticket, () => this.shared?.run(ticket, send) ?? send());
    });
  }

  private async complete(
    { nodes, signal }: Errand,
    model: Model,
    request: ModelRequest,
    key: string,
  ): Promise<ModelReply> {
    const show = (text: string, over: boolean): void =>
      this.watcher.onLive({ live: 'call', key, role: request.role, nodes, text, over });
    const hooks: CallHooks = {
      key,
      signal,
      watched: () => this.watcher.watched?.() ?? false,
      onText: (text) => show(text, false),
      onWait: (why) => this.watcher.onWait(key, why),
      onNote: (note) => this.watcher.onNote(note),
    };
    show('', false);
    try {
      const { samples, inputTokens, outputTokens } = await model.complete(request, hooks);
      if (samples.length === 0) {
        throw new Fault(
          say('The model sent a reply with no choices.', '模型的回复中没有任何内容。'),
        );
      }
      return { samples: samples.slice(0, request.samples), inputTokens, outputTokens };
    } finally {
      this.watcher.onWait(key, null);
      show('', true);
    }
  }
}

/** Like `Promise.all`, but a failure waits for the others, so that no paid reply is left behind. */
export async function allLanded<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Warming stops at 1, the highest temperature that every server takes. */
function warmed(temperature: number, by: number): number {
  return Math.max(temperature, Math.min(1, Math.round((temperature + by) * 100) / 100));
}

function priceOf({ price }: Model, { inputTokens, outputTokens }: ModelReply): number | null {
  if (!price) return null;
  if (price.input === 0 && price.output === 0) return 0;
  if (inputTokens === null || outputTokens === null) return null;
  return (inputTokens * price.input + outputTokens * price.output) / 1e6;
}

/** No tokeniser makes more tokens than the text has bytes. */
function worstCost({ price }: Model, request: ModelRequest): number {
  if (!price) return 0;
  const { messages, tools, replySchema, maxTokens = 0, samples } = request;
  const bytes = new TextEncoder().encode(JSON.stringify([messages, tools, replySchema])).length;
  return (bytes * price.input + maxTokens * samples * price.output) / 1e6;
}
