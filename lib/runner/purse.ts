import {
  say,
  type CallHooks,
  type CallRecord,
  type Model,
  type ModelReply,
  type ModelRequest,
  type Phrase,
  type Prompt,
  type Sample,
} from '@/lib/core';
import { amountOf, NOTHING, type Account } from './account';
import type { Books } from './books';
import { BudgetReached } from './budget';
import type { Journal } from './journal';
import type { Charge, Ledger } from './ledger';
import { yieldToEventLoop } from './pacing';
import { cappedLength, overran, priceOf, quoteFor, type Quote } from './quote';

/** A request that the journal does not hold. */
export interface PaidRequest {
  name: string;
  model: Model;
  prompt: Prompt;
  request: ModelRequest;
  signal: AbortSignal;
  /** The journal's key for this request, were it made with that prompt. */
  keyFor(prompt: Prompt): string;
  /** Throws when no new call may start. */
  confirm(): void;
  send(request: ModelRequest, onLost: CallHooks['onLost']): Promise<ModelReply>;
  onNote(note: Phrase): void;
}

/** A model may also block the thread while another program answers. */
const INSTANT_MS = 8;
const CUT_BY_BUDGET = say(
  'What was left of the budget of tokens was too little for the last reply. Raise it to go on.',
  '剩余的词元预算不足以写完最后一条回复。调高后可以继续。',
);

/** Pays for requests out of some accounts, all at once, and keeps the replies in a journal. */
export class Purse {
  private readonly books: Books;
  /** How long each model's last reply took, if it came without the event loop turning. */
  private readonly blockedMs = new Map<string, number>();

  constructor(
    private readonly ledger: Ledger,
    accounts: Account[],
    readonly journal: Journal,
  ) {
    this.books = ledger.booksOf(accounts, journal.buffer);
  }

  async buy(order: PaidRequest): Promise<CallRecord> {
    const { name, model, signal } = order;
    const confirm = (): void => {
      order.confirm();
      signal.throwIfAborted();
    };
    return (
      this.cutBefore(order) ??
      this.ledger.spend(
        {
          books: this.books,
          isFree: (this.blockedMs.get(name) ?? Infinity) < INSTANT_MS && isUnpriced(model),
          model: { name, concurrency: model.concurrency },
          confirm,
          quote: (room, last) => quoteFor(order, room, last),
        },
        (charge) => this.send(order, charge),
      )
    );
  }

  /** Keeps a reply that no model was asked for. */
  keep(call: CallRecord): void {
    this.books.correct(amountOf(call), NOTHING, () => this.journal.record(call));
    this.journal.buffer?.flush();
  }

  /** Turns away the waiting requests of work that has been halted. */
  wake(): void {
    this.ledger.wake();
  }

  /** A reply that a cap's token limit cut short serves only while there is such a cap. */
  private cutBefore({ prompt, keyFor }: PaidRequest): CallRecord | undefined {
    if (prompt.maxTokens !== undefined) return undefined;
    const limits = this.books.accounts.map(({ terms }) => terms.limits());
    if (limits.every(({ cost, tokens }) => (cost ?? tokens) === undefined)) return undefined;
    return this.journal.find(keyFor({ ...prompt, maxTokens: cappedLength(prompt) }));
  }

  private async send(order: PaidRequest, charge: Charge<Quote>): Promise<CallRecord> {
    const { name, model, request, signal } = order;
    const { quote } = charge;
    const { maxTokens, worst } = quote;
    // Such a model works on this thread, and a batch may have dozens of calls for it at once.
    if (this.blockedMs.has(name)) {
      for (let turn; (turn = yieldToEventLoop());) await turn;
      if (signal.aborted) charge.settle(NOTHING);
      signal.throwIfAborted();
    }
    const [started, burst] = [performance.now(), this.journal.buffer?.burst()];
    const reply = await order.send({ ...request, maxTokens }, charge.again).catch((error) => {
      // A request that was given up may still be billed. One that was refused is not.
      if (!signal.aborted) charge.settle(NOTHING);
      throw error;
    });
    const ms = Math.round(performance.now() - started);
    if (burst && burst === this.journal.buffer?.burst()) this.blockedMs.set(name, ms);
    else this.blockedMs.delete(name);

    const cut = maxTokens !== request.maxTokens && mayBeCut(reply, maxTokens);
    const prompt = cut ? { ...order.prompt, maxTokens } : order.prompt;
    const cost = priceOf(model, reply);
    const charged = cost === null && model.price ? worst.cost : undefined;
    // What a cap left of a resumable reply is its first part, and is never asked for again.
    const { resumable } = request;
    if (cut && quote.squeezed && resumable) reply.samples = reply.samples.map(stoppedByCap);
    const key = order.keyFor(resumable ? order.prompt : prompt);
    const call = { key, role: request.role, model: name, prompt, ...reply, cost, charged, ms };
    const metered = reply.inputTokens !== null && reply.outputTokens !== null;
    if (metered) charge.settle(amountOf(call), () => this.journal.record(call));
    else this.journal.record(call);

    if (overran(model, quote, reply) && worst.cost > 0) order.onNote(wroteTooMuch(name));
    if (cut && quote.squeezed && !resumable) throw new BudgetReached(CUT_BY_BUDGET);
    return call;
  }
}

function isUnpriced({ price }: Model): boolean {
  return !price?.input && !price?.output;
}

function mayBeCut({ samples, outputTokens }: ModelReply, limit = Infinity): boolean {
  return samples.some(({ flag }) => flag) || outputTokens === limit * samples.length;
}

function stoppedByCap(sample: Sample): Sample {
  if (!sample.flag || sample.finished) return sample;
  const flag = say('What a cap left was used up here.', '写到这里，上限内剩余的额度用完了。');
  return { ...sample, flag, interrupted: Boolean(sample.reasoning?.trim()) };
}

function wroteTooMuch(model: string): Phrase {
  return say(
    `${model} wrote past its token limit, so a reply longer than any so far may pass a cap.`,
    `${model} 的回复超过了词元上限，因此若出现更长的回复，花费可能超出上限。`,
  );
}
