import { isInputError, type Run } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { EventBlocks } from './event-blocks';
import { callMessages, liveMessage, type Calls } from './messages';
import { WholeTexts } from './whole-texts';

/** The least time between two looks, which joins bursts. A write costs the same however short. */
const GAP_MS = { least: 25, perViewer: 5, most: 500 };
/** Another process's writes are not announced, so the store is also read this often. */
const POLL_MS = 250;
const KEEP_ALIVE_MS = 15_000;
const KEEP_ALIVE = Buffer.from(':\n\n');
const NO_CALLS: Calls = new Map();

/** A run at one look. */
interface Snapshot {
  /** Later ones have higher numbers. */
  number: number;
  isDeleted: boolean;
  seq: number;
  status: string;
  /** A run may start and pause again between two looks. Whoever started it was told "running". */
  announcements: number;
  calls: Calls;
  wholeCalls: Calls;
}

/** Where a viewer is. `seen` is the snapshot whose calls and status it was last sent. */
interface Place {
  cursor: number;
  seen?: Snapshot;
}

const feeds = new WeakMap<Workspace, Map<string, Feed>>();

/** The chunks for one viewer. Each is made when it is asked for, so none piles up for a slow one. */
export async function* followFeed(
  workspace: Workspace,
  id: string,
  { after, pieces }: { after: number; pieces: boolean },
  gone: AbortSignal,
): AsyncGenerator<Uint8Array, void> {
  const open = feeds.get(workspace) ?? new Map<string, Feed>();
  const feed = open.get(id) ?? new Feed(workspace, id);
  feeds.set(workspace, open.set(id, feed));
  const viewer = { wake: (): void => undefined };
  gone.addEventListener('abort', () => viewer.wake());
  try {
    let now = feed.join(viewer);
    let place: Place = { cursor: after };
    let sentAt = Date.now();
    while (!gone.aborted) {
      now = feed.newerThan(now);
      if (now.isDeleted) return yield Buffer.from(now.status);
      const next = feed.advance(place, now, pieces);
      place = next.place;
      if (next.bytes.length > 0 || Date.now() - sentAt > KEEP_ALIVE_MS) {
        yield next.bytes.length > 0 ? next.bytes : KEEP_ALIVE;
        sentAt = Date.now();
      } else await new Promise<void>((resolve) => (viewer.wake = resolve));
    }
  } finally {
    if (feed.leave(viewer) === 0) open.delete(id);
  }
}

/** Looks at one run for all of its viewers, and serialises once what several of them are owed. */
class Feed {
  private readonly viewers = new Set<{ wake(): void }>();
  private readonly blocks: EventBlocks;
  private readonly wholeTexts = new WholeTexts();
  private readonly chunks = new Map<string, Buffer>();
  private readonly unwatch: () => void;
  private latest?: Snapshot;
  private failure?: { error: unknown };
  private looks = 0;
  private announcements = 0;
  private isStirred = false;
  private lookedAt = 0;
  private wokeAt = performance.now();
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly workspace: Workspace,
    private readonly id: string,
  ) {
    this.blocks = new EventBlocks(workspace.store, id);
    this.unwatch = workspace.watch(id, (message) => {
      if ('live' in message && message.live === 'status') this.announcements += 1;
      this.stir();
    });
  }

  /** A newcomer has a look of its own, since the latest may be from before its last command. */
  join(viewer: { wake(): void }): Snapshot {
    this.viewers.add(viewer);
    this.stir();
    return this.look();
  }

  /** Gives the number of viewers that remain. With none, the feed is closed. */
  leave(viewer: { wake(): void }): number {
    this.viewers.delete(viewer);
    if (this.viewers.size === 0) {
      clearTimeout(this.timer);
      this.unwatch();
    }
    return this.viewers.size;
  }

  newerThan(snapshot: Snapshot): Snapshot {
    if (this.failure) throw this.failure.error;
    return this.latest && this.latest.number > snapshot.number ? this.latest : snapshot;
  }

  /** Events come first, so that a status is never ahead of them. No bytes: nothing is owed. */
  advance(
    { cursor, seen }: Place,
    now: Snapshot,
    pieces: boolean,
  ): { bytes: Buffer; place: Place } {
    const block = cursor < now.seq ? this.blocks.next(cursor, now.seq) : undefined;
    const to = block?.to ?? cursor;
    if (block && to < now.seq) return { bytes: block.bytes, place: { cursor: to, seen } };
    const name = `${cursor} ${seen?.number} ${now.number} ${pieces}`;
    let bytes = this.chunks.get(name);
    if (!bytes) {
      const live = Buffer.from(liveMessages(seen, now, pieces));
      bytes = block ? Buffer.concat([block.bytes, live]) : live;
      // A newcomer's own look is shared with nobody.
      if (now === this.latest && seen) this.chunks.set(name, bytes);
    }
    return { bytes, place: { cursor: to, seen: now } };
  }

  private stir(): void {
    if (this.isStirred) return;
    this.isStirred = true;
    this.schedule();
  }

  private schedule(): void {
    const { least, perViewer, most } = GAP_MS;
    const gap = Math.min(most, least + perViewer * (this.viewers.size - 1));
    const due = this.lookedAt + Math.max(gap, this.isStirred ? 0 : POLL_MS);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tick(), Math.max(0, due - performance.now()));
  }

  private tick(): void {
    const { isStirred, latest } = this;
    this.isStirred = false;
    this.lookedAt = performance.now();
    this.failure = undefined;
    this.schedule();
    try {
      const now = this.look();
      if (isStirred || !latest || !isSame(latest, now)) this.latest = now;
      else if (this.lookedAt - this.wokeAt < KEEP_ALIVE_MS / 3) return;
      else this.blocks.clear();
    } catch (error) {
      this.failure = { error };
    }
    this.wokeAt = this.lookedAt;
    this.chunks.clear();
    for (const viewer of this.viewers) viewer.wake();
  }

  private look(): Snapshot {
    const { workspace, id, announcements } = this;
    const run = runIfKept(workspace, id);
    const calls = new Map(workspace.callsUnderWay(id).map((call) => [call.key, call]));
    return {
      number: ++this.looks,
      isDeleted: !run,
      seq: run?.seq ?? 0,
      status: liveMessage(run ? { live: 'status', run } : { live: 'deleted' }),
      announcements,
      calls,
      wholeCalls: this.wholeTexts.choose(calls, performance.now()),
    };
  }
}

function liveMessages(seen: Snapshot | undefined, now: Snapshot, pieces: boolean): string {
  if (seen === now) return '';
  const kind = pieces ? 'calls' : 'wholeCalls';
  const isNews = seen?.status !== now.status || seen.announcements !== now.announcements;
  // One who comes late starts from the text as it is now.
  const calls = seen ? now[kind] : now.calls;
  return callMessages(seen?.[kind] ?? NO_CALLS, calls, pieces) + (isNews ? now.status : '');
}

/** For two looks between which nothing was announced, so the calls are the same. */
function isSame(before: Snapshot, now: Snapshot): boolean {
  const isShown = [...now.wholeCalls].every(([key, call]) => before.wholeCalls.get(key) === call);
  return isShown && before.status === now.status;
}

function runIfKept(workspace: Workspace, id: string): Run | undefined {
  try {
    return workspace.get(id);
  } catch (error) {
    if (isInputError(error)) return undefined;
    throw error;
  }
}
