import { pieceOf, type CallPiece, type LiveCall, type LiveMessage, type Store } from '@/lib/core';

/** The calls under way, by key. */
export type Calls = ReadonlyMap<string, LiveCall>;

export function eventMessages(store: Store, run: string, after: number, limit: number): string[] {
  return store
    .read(run, after, limit)
    .map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`);
}

export function liveMessage(message: LiveMessage | CallPiece): string {
  return `event: live\ndata: ${JSON.stringify(message)}\n\n`;
}

/** What takes a viewer from some calls to others. One that came and went between is never sent. */
export function callMessages(before: Calls, now: Calls, inPieces: boolean): string {
  const over = [...before.values()]
    .filter(({ key }) => !now.has(key))
    .map(({ thinking, ...call }): LiveCall => ({ ...call, text: '', over: true }));
  const changed = [...now.values()].filter((call) => before.get(call.key) !== call);
  return [...over, ...changed]
    .map((call) =>
      inPieces ? pieceOf(call, before.get(call.key)) : { ...call, thinking: undefined },
    )
    .map(liveMessage)
    .join('');
}
