import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import {
  addCall,
  emptyTally,
  TOOL_ROLE,
  type CallRecord,
  type Store,
  type Tally,
} from '@/lib/core';
import type { BufferedWrites, WriteBuffer } from './write-buffer';

const KEY_BYTES = 10;
/** Node's own is several times as fast, and a browser's is asynchronous. */
const nodeHash = globalThis.process?.getBuiltinModule?.('node:crypto').hash;

export function journalKey(...parts: unknown[]): string {
  const text = JSON.stringify(parts);
  if (nodeHash) return nodeHash('sha256', text).slice(0, 2 * KEY_BYTES);
  return bytesToHex(sha256(text).subarray(0, KEY_BYTES));
}

export type CallStore = Pick<Store, 'listCalls' | 'getCall' | 'putCall'>;

/** A run's stored replies. It is also the cache: a key is paid for once, even across a crash. */
export class Journal implements BufferedWrites {
  /** Everything that the run has paid for, whether or not an event has used it yet. */
  readonly spent: Tally = emptyTally();
  private readonly underWay = new Map<string, Promise<CallRecord>>();
  private readonly unstored = new Map<string, CallRecord>();

  constructor(
    private readonly store: CallStore,
    private readonly run: string,
    readonly buffer?: WriteBuffer,
  ) {
    for (const call of store.listCalls(run)) if (call.role !== TOOL_ROLE) addCall(this.spent, call);
  }

  find(key: string): CallRecord | undefined {
    return this.unstored.get(key) ?? this.store.getCall(this.run, key);
  }

  /** The stored entry, or the one under way, or else what `call` records. */
  async fetch(key: string, call: () => Promise<CallRecord>): Promise<CallRecord> {
    const known = this.underWay.get(key) ?? this.find(key);
    if (known) return known;
    const result = call();
    this.underWay.set(key, result);
    try {
      return await result;
    } finally {
      this.underWay.delete(key);
    }
  }

  /** Stores an entry that `record` will replace. It counts only if the process dies before that. */
  putBy(call: CallRecord): void {
    this.store.putCall(this.run, call);
  }

  record(call: CallRecord): CallRecord {
    if (call.role !== TOOL_ROLE) addCall(this.spent, call);
    if (this.buffer) {
      this.unstored.set(call.key, call);
      this.buffer.defer(this);
    } else this.store.putCall(this.run, call);
    return call;
  }

  write(): void {
    for (const call of this.unstored.values()) this.store.putCall(this.run, call);
  }

  onStored(): void {
    this.unstored.clear();
  }
}
