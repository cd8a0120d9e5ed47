import { MEASURES, type Amount, type Store } from '@/lib/core';
import { NOTHING, plus, type Account } from './account';
import { Books, type OpenAccount } from './books';
import { refusalBy } from './budget';
import type { WriteBuffer } from './write-buffer';

type Priced = { worst: Amount };

/** A call that asks to be made. */
export interface Ticket<Quote extends Priced> {
  books: Books;
  model: { name: string; concurrency?: number };
  /** It takes neither money nor time, so a crash that forgets it loses nothing. */
  isFree: boolean;
  /** Throws to turn the call away. */
  confirm(): void;
  /** The most that it could use, given what the caps leave. `last` asks it to make do with that. */
  quote(room: Amount, last: boolean): Quote;
}

/** A call that has been charged at its worst. */
export interface Charge<Quote> {
  quote: Quote;
  /** Leaves the charge standing, and makes another for the next try. It throws at a cap. */
  again(): void;
  /** Puts what was used in place of the worst, in one transaction with `record`. */
  settle(used: Amount, record?: () => void): void;
}

interface Waiter {
  ticket: Ticket<Priced>;
  /** Its accounts and its model, each of which takes only so many calls at once. */
  lanes: string[];
  admit(quote: Priced): void;
  refuse(error: unknown): void;
}

/**
 * Admits calls in the order they came, as far as concurrency and caps allow. A call is charged at
 * its worst before it is sent, and refunded once its usage is known. So whatever becomes of it or
 * of the process, no account is ever behind the model's server.
 */
export class Ledger {
  private readonly inFlight = new Map<string, number>();
  private waiting: Waiter[] = [];
  private woken = false;

  constructor(private readonly store: Store) {}

  booksOf(accounts: Account[], buffer?: WriteBuffer): Books {
    return new Books(this.store, accounts, buffer);
  }

  async spend<Quote extends Priced, T>(
    ticket: Ticket<Quote>,
    call: (charge: Charge<Quote>) => Promise<T>,
  ): Promise<T> {
    const { books, model } = ticket;
    const lanes = [...books.accounts.map(({ key }) => key), model.name];
    const quote = await new Promise<Priced>((admit, refuse) => {
      this.waiting.push({ ticket, lanes, admit, refuse });
      this.wake();
    });
    try {
      return await call(chargeOf(books, quote as Quote));
    } finally {
      this.count(lanes, -1);
      if (this.waiting.length > 0) this.wake();
    }
  }

  /** Has the waiting calls look again, so that those of halted work leave. */
  wake(): void {
    if (this.woken) return;
    this.woken = true;
    void Promise.resolve().then(() => {
      this.woken = false;
      const blocked = new Set<string>();
      for (const group of byBooks(this.waiting.splice(0))) this.consider(group, blocked);
    });
  }

  /** Calls from one purse are charged in one transaction. */
  private consider(group: Waiter[], blocked: Set<string>): void {
    const admitted: [Waiter, Priced][] = [];
    const wait = (waiter: Waiter, lane: string): void => {
      blocked.add(lane);
      this.waiting.push(waiter);
    };
    let next = 0;
    /** Without the books it stops at the first call that needs them. */
    const decide = (open?: OpenAccount[]): void => {
      for (; next < group.length; next++) {
        const waiter = group[next];
        const { ticket, lanes } = waiter;
        try {
          ticket.confirm();
          const full = lanes.find((it) => blocked.has(it)) ?? this.fullLane(ticket);
          if (full === undefined && !open) return;
          // Calls in flight usually use less than their worst, so wait for them before giving up.
          const quote = full ?? charge(open!, ticket.quote, ({ key }) => this.flying(key) > 0);
          if (typeof quote === 'string') wait(waiter, quote);
          else {
            this.count(lanes, 1);
            admitted.push([waiter, quote]);
          }
        } catch (error) {
          waiter.refuse(error);
        }
      }
    };
    decide();
    if (next === group.length) return;
    try {
      const { books } = group[0].ticket;
      if (group.every(({ ticket }) => ticket.isFree)) books.openSoon(decide);
      else books.open(decide);
      for (const [waiter, quote] of admitted) waiter.admit(quote);
    } catch (error) {
      for (const [{ lanes }] of admitted) this.count(lanes, -1);
      for (const waiter of [...admitted.map(([it]) => it), ...group.slice(next)]) {
        waiter.refuse(error);
      }
      this.wake();
    }
  }

  private fullLane({ books, model }: Ticket<Priced>): string | undefined {
    if (this.flying(model.name) >= (model.concurrency ?? Infinity)) return model.name;
    return books.accounts.find(({ key, terms }) => this.flying(key) >= terms.limits().concurrency)
      ?.key;
  }

  private flying(lane: string): number {
    return this.inFlight.get(lane) ?? 0;
  }

  private count(lanes: string[], change: number): void {
    for (const lane of lanes) {
      const count = this.flying(lane) + change;
      if (count > 0) this.inFlight.set(lane, count);
      else this.inFlight.delete(lane);
    }
  }
}

/** Neighbours in the queue that pay from the same books. */
function byBooks(waiting: Waiter[]): Waiter[][] {
  const groups: Waiter[][] = [];
  for (const waiter of waiting) {
    const last = groups.at(-1);
    if (last?.[0].ticket.books === waiter.ticket.books) last.push(waiter);
    else groups.push([waiter]);
  }
  return groups;
}

/** Charges a call at its worst, or gives the key of the account that it must wait for. */
function charge<Quote extends Priced>(
  open: OpenAccount[],
  quoteFor: Ticket<Quote>['quote'],
  mayWaitFor: (account: Account) => boolean,
): Quote | string {
  const lefts = open.map(({ account, balance }) => {
    const { cost = Infinity, calls = Infinity, tokens = Infinity } = account.terms.limits();
    return plus({ cost, calls, tokens }, plus(balance.known, balance.assumed), -1);
  });
  const room = lefts.reduce(least, UNLIMITED);
  const passed = ({ worst }: Quote, left: Amount) =>
    MEASURES.find((it) => worst[it] > Math.max(0, left[it]));

  let quote = quoteFor(room, false);
  if (passed(quote, room)) {
    const busy = open.find(({ account }, i) => passed(quote, lefts[i]) && mayWaitFor(account));
    if (busy) return busy.account.key;
    quote = quoteFor(room, true);
    for (const [i, left] of lefts.entries()) {
      const measure = passed(quote, left);
      if (measure) throw refusalBy(open[i], measure, quote.worst);
    }
  }
  for (const it of open) {
    it.balance = { known: it.balance.known, assumed: plus(it.balance.assumed, quote.worst) };
  }
  return quote;
}

const UNLIMITED: Amount = { cost: Infinity, calls: Infinity, tokens: Infinity };

function least(a: Amount, b: Amount): Amount {
  return {
    cost: Math.min(a.cost, b.cost),
    calls: Math.min(a.calls, b.calls),
    tokens: Math.min(a.tokens, b.tokens),
  };
}

function chargeOf<Quote extends Priced>(books: Books, quote: Quote): Charge<Quote> {
  let held = quote.worst;
  return {
    quote,
    again() {
      held = NOTHING;
      books.open((open) =>
        charge(
          open,
          () => quote,
          () => false,
        ),
      );
      held = quote.worst;
    },
    settle: (used, record) => books.correct(used, held, record),
  };
}
