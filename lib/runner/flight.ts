import { say, type CallHooks, type CallRecord, type LiveCall } from '@/lib/core';
import type { Journal } from './journal';

type Part = NonNullable<Parameters<CallHooks['onText']>[1]>;
type Entry = Pick<CallRecord, 'key' | 'role' | 'model' | 'prompt'>;

/** A reply is put by each time it has grown by this share, so all the writing stays linear. */
const GROWTH = 0.1;
const LEAST_GROWTH = 200;
const BROKE_OFF = say('The reply broke off here.', '回复在这里中断了。');

/**
 * A request that is being answered. What has arrived of a resumable reply stands in the journal
 * under the request's own key until the whole replaces it, so a crash loses only the latest words.
 */
export class Flight {
  message: LiveCall;
  private part?: Part;
  private putBy = 0;
  private readonly started = performance.now();

  constructor(
    private readonly journal: Journal,
    private readonly entry: Entry,
    nodes: number[],
    private readonly resumable = false,
  ) {
    const { key, role, prompt } = entry;
    this.message = { live: 'call', key, role, nodes, text: '', over: false };
    if (prompt.thinking) this.message.thinking = '';
  }

  get over(): LiveCall {
    const { key, role, nodes } = this.message;
    return { live: 'call', key, role, nodes, text: '', over: true };
  }

  hear(text: string, part?: Part): void {
    const thinking = this.entry.prompt.thinking && { thinking: part?.reasoning ?? '' };
    this.message = { ...this.message, text, ...thinking };
    if (!this.resumable || !part || !/\S/.test(text)) return;
    this.part = part;
    const length = part.text.length + (part.reasoning?.length ?? 0);
    if (length < this.putBy + Math.max(LEAST_GROWTH, this.putBy * GROWTH)) return;
    this.putBy = length;
    this.journal.putBy(this.entryOf({ ...part, flag: BROKE_OFF }));
  }

  /** Journals what has arrived, once. Its usage is unknown, and stays charged at its worst. */
  keepPart(brokeOff = false): CallRecord | undefined {
    const { part } = this;
    this.part = undefined;
    return (
      part && this.journal.record(this.entryOf(brokeOff ? { ...part, flag: BROKE_OFF } : part))
    );
  }

  private entryOf({ sent, ...sample }: Part): CallRecord {
    return {
      ...{ ...this.entry, sent, inputTokens: null, outputTokens: null, cost: null },
      samples: [{ ...sample, interrupted: true }],
      ms: Math.round(performance.now() - this.started),
    };
  }
}
