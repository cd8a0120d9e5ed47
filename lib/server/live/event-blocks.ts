import { LRUCache } from 'lru-cache';
import type { Store } from '@/lib/core';
import { eventMessages } from './messages';

/** A block never spans a multiple of this, so viewers who start anywhere soon ask for the same ones. */
const EVENTS_PER_BLOCK = 1000;
const KEPT_BYTES = 8 * 2 ** 20;

/** Events as they are sent, up to and including the one numbered `to`. */
export interface Block {
  bytes: Buffer;
  to: number;
}

export function readBlock(store: Store, run: string, after: number, last: number): Block {
  const limit = Math.min(last - after, EVENTS_PER_BLOCK - (after % EVENTS_PER_BLOCK));
  const messages = eventMessages(store, run, after, limit);
  return { bytes: Buffer.from(messages.join('')), to: after + messages.length };
}

/** The blocks of one run that were last sent. A viewer further behind reads the store again. */
export class EventBlocks {
  private readonly kept = new LRUCache<number, Block>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 100,
  });

  constructor(
    private readonly store: Store,
    private readonly run: string,
  ) {}

  /** The next events after `after`, which go no further than `last`. */
  next(after: number, last: number): Block {
    const known = this.kept.get(after);
    if (known && known.to <= last) return known;
    const block = readBlock(this.store, this.run, after, last);
    if (block.to > after) this.kept.set(after, block);
    return block;
  }

  clear(): void {
    this.kept.clear();
  }
}
