import { isCapped, type Amount, type Store } from '@/lib/core';
import { NOTHING, plus, type Account, type Balance } from './account';
import type { BufferedWrites, WriteBuffer } from './write-buffer';

/** An account as one transaction sees it. Give it a new `balance` to change that. */
export interface OpenAccount {
  account: Account;
  balance: Balance;
}

const NO_CHANGE: Balance = { known: NOTHING, assumed: NOTHING };

/** The accounts of one purse, which are read and written together. */
export class Books implements BufferedWrites {
  /** What each account has yet to be told, and what they held before that. */
  private correction = NO_CHANGE;
  private stored?: Balance[];
  private isOpen = false;

  constructor(
    private readonly store: Store,
    readonly accounts: Account[],
    private readonly buffer?: WriteBuffer,
  ) {}

  /** One transaction, in which each account is read once and written at most once. */
  open<T>(work: (open: OpenAccount[]) => T): T {
    this.isOpen = true;
    try {
      return (this.buffer ?? this.store).transaction(() => this.update(work));
    } finally {
      this.isOpen = false;
    }
  }

  /**
   * The same for calls that cost nothing: the charges are stored with the run's next writes. That
   * is exact for a run's own caps. A shared cap needs the lock, and so takes the usual way.
   */
  openSoon<T>(work: (open: OpenAccount[]) => T): T {
    const { accounts, buffer, correction } = this;
    const hasSharedCap = accounts.some((it) => it.holder !== 'run' && isCapped(it.terms.limits()));
    if (!buffer || hasSharedCap) return this.open(work);
    const stored = (this.stored ??= accounts.map((account) => account.balance()));
    buffer.defer(this);
    const open = accounts.map((account, i) => ({ account, balance: sum(stored[i], correction) }));
    const before = open[0].balance.assumed;
    const result = work(open);
    const charged = plus(open[0].balance.assumed, before, -1);
    this.correction = sum(correction, { known: NOTHING, assumed: charged });
    return result;
  }

  /** Puts what a call used in place of what was held for it, in one transaction with `record`. */
  correct(used: Amount, held: Amount, record?: () => void): void {
    const change = { known: used, assumed: plus(NOTHING, held, -1) };
    if (this.buffer) {
      this.correction = sum(this.correction, change);
      this.buffer.defer(this);
      return record?.();
    }
    this.store.transaction(() => {
      for (const account of this.accounts) account.write(sum(account.balance(), change));
      record?.();
    });
  }

  write(): void {
    if (!this.isOpen) this.update(() => undefined);
  }

  onStored(): void {
    this.correction = NO_CHANGE;
    this.stored = undefined;
  }

  private update<T>(work: (open: OpenAccount[]) => T): T {
    const { accounts, correction } = this;
    const stored = accounts.map((account) => account.balance());
    const open = accounts.map((account, i) => ({
      account,
      balance: correction === NO_CHANGE ? stored[i] : sum(stored[i], correction),
    }));
    const result = work(open);
    for (const [i, { account, balance }] of open.entries()) {
      if (balance !== stored[i]) account.write(balance);
    }
    return result;
  }
}

function sum(a: Balance, b: Balance): Balance {
  return { known: plus(a.known, b.known), assumed: plus(a.assumed, b.assumed) };
}
