import type { LiveCall } from '@/lib/core';
import type { Calls } from './messages';

/** Up to this length, a reply is seen word by word. */
const SHORT_TEXT = 200;
/** How many times as long a text must have become: until so many characters are sent, and after. */
const GROWTH = { early: 1.125, until: 48_000, late: 3 };
const FIRST_LULL_MS = 400;

interface Showing {
  shown: LiveCall;
  /** Characters sent in all. */
  sent: number;
  latest: LiveCall;
  changedAt: number;
  lullMs: number;
}

/**
 * Chooses when a viewer that takes no pieces gets a call's whole text again. The lengths grow
 * geometrically, so all the messages about a long reply add up to about one copy of it. A text that
 * has stopped growing is also sent, after a lull that is twice as long each time.
 */
export class WholeTexts {
  private showing = new Map<string, Showing>();

  choose(calls: Calls, time: number): Calls {
    const next = [...calls].map(([key, call]) => [key, this.update(call, time)] as const);
    this.showing = new Map(next);
    return new Map(next.map(([key, { shown }]) => [key, shown]));
  }

  private update(call: LiveCall, time: number): Showing {
    const { length } = call.text;
    const showing = this.showing.get(call.key);
    // A retry starts its text again, and a response takes the place of the thinking.
    if (!showing || length < showing.shown.text.length / 2) {
      return { shown: call, sent: length, latest: call, changedAt: time, lullMs: FIRST_LULL_MS };
    }
    if (call !== showing.latest) [showing.latest, showing.changedAt] = [call, time];
    if (call.text === showing.shown.text) return showing;
    const growth = showing.sent < GROWTH.until ? GROWTH.early : GROWTH.late;
    if (length > SHORT_TEXT && length < showing.shown.text.length * growth) {
      if (time - showing.changedAt < showing.lullMs) return showing;
      showing.lullMs *= 2;
    }
    return { ...showing, shown: call, sent: showing.sent + length };
  }
}
