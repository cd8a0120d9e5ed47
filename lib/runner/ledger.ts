import { MEASURES, type Amount, type Store } from '@/lib/core';
import { NOTHING, plus, type Account } from './account';
import { refusalBy } from './budget';

/** A call that asks to be made. */
export interface Ticket<Quote extends { worst: Amount }> {
  accounts: Account[];
  model: { name: string; concurrency?: number };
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

/**
 * Admits calls in the order they came, as far as concurrency and caps allow. A call is charged at
 * its worst before it is sent, and refunded once its usage is known. So whatever becomes of it or
 * of the process, no account is ever behind the model's server.
 */
export class Ledger {
  private readonly inFlight = new Map<string, number>();
  /** Each tries to start, and gives the account or model that it must still wait for. */
  private waiting: ((blocked: Set<string>) => string | undefined)[] = [];
  private woken = false;

  constructor(private readonly store: Store) {}

  async spend<Quote extends { worst: Amount }, T>(
    ticket: Ticket<Quote>,
    call: (charge: Charge<Quote>) => Promise<T>,
  ): Promise<T> {
    const { accounts, model } = ticket;
    const lanes = [...accounts.map(({ key }) => key), model.name];
    const quote = await new Promise<Quote>((resolve, reject) => {
      this.waiting.push((blocked) => {
        try {
          ticket.confirm();
          const admitted = lanes.find((it) => blocked.has(it)) ?? this.admit(ticket);
          if (typeof admitted === 'string') return admitted;
          this.count(lanes, 1);
          resolve(admitted);
        } catch (error) {
          reject(error);
        }
      });
      this.wake();
    });
    try {
      return await call(this.chargeOf(accounts, quote));
    } finally {
      this.count(lanes, -1);
      this.wake();
    }
  }

  /** Counts what was used without having been admitted, such as a person's reply. */
  add(accounts: Account[], used: Amount, record: () => void): void {
    this.chargeOf(accounts, { worst: NOTHING }).settle(used, record);
  }

  /** Has the waiting calls look again, so that those of halted work leave. */
  wake(): void {
    if (this.woken) return;
    this.woken = true;
    queueMicrotask(() => {
      this.woken = false;
      const blocked = new Set<string>();
      this.waiting = this.waiting.filter((attempt) => {
        const lane = attempt(blocked);
        return lane !== undefined && blocked.add(lane);
      });
    });
  }

  private admit<Quote extends { worst: Amount }>(ticket: Ticket<Quote>): Quote | string {
    const { accounts, model } = ticket;
    if (this.flying(model.name) >= (model.concurrency ?? Infinity)) return model.name;
    const full = accounts.find(({ key, terms }) => this.flying(key) >= terms.limits().concurrency);
    // Calls in flight usually use less than their worst, so wait for them before giving up.
    return full?.key ?? this.charge(accounts, ticket.quote, ({ key }) => this.flying(key) > 0);
  }

  private charge<Quote extends { worst: Amount }>(
    accounts: Account[],
    quoteFor: Ticket<Quote>['quote'],
    mayWaitFor: (account: Account) => boolean,
  ): Quote | string {
    return this.store.transaction(() => {
      const books = accounts.map((account) => {
        const [balance, caps] = [account.balance(), account.terms.limits()];
        const { cost = Infinity, calls = Infinity, tokens = Infinity } = caps;
        const left = plus({ cost, calls, tokens }, plus(balance.known, balance.assumed), -1);
        return { account, balance, left };
      });
      const least = MEASURES.map((it) => [it, Math.min(...books.map(({ left }) => left[it]))]);
      const room = Object.fromEntries(least) as Amount;
      const passed = ({ worst }: Quote, left: Amount) =>
        MEASURES.find((it) => worst[it] > Math.max(0, left[it]));

      let quote = quoteFor(room, false);
      const busy = books.find(({ account, left }) => passed(quote, left) && mayWaitFor(account));
      if (busy) return busy.account.key;
      if (passed(quote, room)) quote = quoteFor(room, true);
      for (const { account, balance, left } of books) {
        const measure = passed(quote, left);
        if (measure) throw refusalBy(account, measure, quote.worst);
        account.write({ ...balance, assumed: plus(balance.assumed, quote.worst) });
      }
      return quote;
    });
  }

  private chargeOf<Quote extends { worst: Amount }>(
    accounts: Account[],
    quote: Quote,
  ): Charge<Quote> {
    let held = quote.worst;
    return {
      quote,
      again: () => {
        held = NOTHING;
        this.charge(
          accounts,
          () => quote,
          () => false,
        );
        held = quote.worst;
      },
      settle: (used, record) =>
        this.store.transaction(() => {
          for (const account of accounts) {
            const { known, assumed } = account.balance();
            account.write({ known: plus(known, used), assumed: plus(assumed, held, -1) });
          }
          record?.();
        }),
    };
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
