import { z } from 'zod';
import type { Catalogue, Phrase, Work } from '@/lib/core';
import { yieldToEventLoop } from '@/lib/runner';
import { rate, type Rate } from '../statistics';
import { REPLAYING, replayOne, type ReplaySettings, type RecordedRun } from './replay';

export const finishSchema = z.enum(['model', 'rule']).default('model');
export type Finish = z.infer<typeof finishSchema>;

/** Who judged: the evaluator as it was recorded, or one of the two baselines. */
export type SweepJudge = 'recorded' | 'none' | 'oracle';

export interface SweepPoint {
  judge: SweepJudge;
  /** Replaying with these gives the runs behind the point. */
  settings: ReplaySettings;
  solved: Rate;
  requests: number;
  unrecorded: number;
  /** Runs that ended with an answer that nothing can check. */
  unchecked?: number;
}

export interface Sweep {
  status: 'running' | 'paused' | 'ended';
  notice: Phrase | null;
  planned: number;
  points: SweepPoint[];
  /** False when the task has no oracle, so that baseline cannot be drawn. */
  hasOracle: boolean;
}

const WIDTHS = [1, 2, 3, 5, 8];

/** Beams of several widths and a depth-first search, for the evaluator and for each baseline. */
export function planSweep(
  judges: SweepJudge[],
  finish: Finish,
): Pick<SweepPoint, 'judge' | 'settings'>[] {
  const searches = [
    ...WIDTHS.map((width) => ({ strategy: 'beam', options: { width, finish } })),
    { strategy: 'dfs', options: { finish } },
  ];
  return searches.flatMap((search) =>
    judges.map((judge) => ({
      judge,
      settings: judge === 'recorded' ? search : { ...search, evaluator: judge },
    })),
  );
}

export async function measure(
  originals: RecordedRun[],
  point: Pick<SweepPoint, 'judge' | 'settings'>,
  catalogue: Catalogue,
  { signal, onProgress }: Work,
): Promise<SweepPoint> {
  let solved = 0;
  let unchecked = 0;
  let requests = 0;
  let unrecorded = 0;
  for (const [done, original] of originals.entries()) {
    signal?.throwIfAborted();
    onProgress?.({ stage: REPLAYING, done, total: originals.length });
    const replayed = await replayOne(original, point.settings, catalogue);
    solved += Number(replayed.run.outcome === 'solved');
    unchecked += Number(replayed.run.outcome === 'answered');
    requests += replayed.run.usage.calls ?? 0;
    unrecorded += replayed.unrecorded;
    await yieldToEventLoop();
  }
  return { ...point, solved: rate(solved, originals.length), requests, unrecorded, unchecked };
}
