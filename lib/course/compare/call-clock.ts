import { TOOL_ROLE, type RunEvent } from '@/lib/core';

/** For each event, the calls spent by its end. As in a run's totals, a reply used again is free. */
export function callsByEvent(events: readonly RunEvent[]): number[] {
  const paid = new Set<string>();
  return events.map(({ calls = [] }) => {
    for (const { key, role } of calls) if (role !== TOOL_ROLE) paid.add(key);
    return paid.size;
  });
}

/** The last moment that a number of calls pays for. */
export function momentAt(spent: readonly number[], calls: number): number {
  return spent.findLastIndex((it) => it <= calls) + 1;
}

export interface ClockPosition {
  spent: number;
  atWork: boolean;
}

/** How far a shared timeline goes: no further than a side that is still at work has come. */
export function reachOf(standings: readonly ClockPosition[]): number {
  const working = standings.filter(({ atWork }) => atWork).map(({ spent }) => spent);
  return Math.min(Math.max(0, ...standings.map(({ spent }) => spent)), ...working);
}
