import type { Run } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { readBlock } from './live/event-blocks';
import { followFeed } from './live/feed';
import { liveMessage } from './live/messages';

interface StreamOptions {
  after: number;
  follow: boolean;
  /** Ends a stream that does not follow with the run's status, for a client that polls. */
  status: boolean;
  /** Sends only what is new of a call's text, in place of all of it now and then. */
  pieces?: boolean;
}

/** A run's events after `after`. Each chunk is read when the client wants it, so none piles up. */
export function eventStream(
  workspace: Workspace,
  id: string,
  { after, follow: follows, status, pieces = false }: StreamOptions,
): Response {
  const run = workspace.get(id);
  const gone = new AbortController();
  const chunks = follows
    ? followFeed(workspace, id, { after, pieces }, gone.signal)
    : stored(workspace, run, after, status);
  const body = new ReadableStream<Uint8Array>({
    // Headers are held back until the first byte.
    start: (controller) => controller.enqueue(Buffer.from(': thoughtscope\n\n')),
    async pull(controller) {
      const next = await chunks.next();
      if (gone.signal.aborted) return;
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    async cancel() {
      gone.abort();
      await chunks.return();
    },
  });
  return new Response(body, {
    headers: {
      'Content-Type': 'text/event-stream; charset=utf-8',
      'Cache-Control': 'no-cache, no-transform',
      'X-Accel-Buffering': 'no',
    },
  });
}

function* stored(
  { store }: Workspace,
  run: Run,
  after: number,
  status: boolean,
): Generator<Uint8Array, void> {
  for (let cursor = after; cursor < run.seq;) {
    const { bytes, to } = readBlock(store, run.id, cursor, run.seq);
    // The run was deleted meanwhile.
    if (to === cursor) return;
    yield bytes;
    cursor = to;
  }
  if (status) yield Buffer.from(liveMessage({ live: 'status', run }));
}
