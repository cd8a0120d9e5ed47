import { createContext, useContext, useMemo, type ComponentType } from 'react';
import { useRun } from '@/lib/client/run-context';
import type { Annotations } from '@/lib/core';
import { chancesAlong, type ChanceCurve } from '@/lib/diagnosis/rollouts/along';
import type { Trace } from '@/lib/thinking';

/** What the page around a trace knows of its rollouts. Without it, only a file's figures are shown. */
export interface RolloutSource {
  counts?: Annotations['rollouts'];
  /** Where a server can make more: its jobs, and the form for another. */
  Measure?: ComponentType<{ trace: Trace }>;
  measuring?: 'running' | 'paused';
}

export const RolloutSourceContext = createContext<RolloutSource>({});

/** The best evidence first. */
export function useChances(trace: Trace): ChanceCurve[] {
  const { counts } = useContext(RolloutSourceContext);
  const whole = useRun((state) => state.whole);
  const head = useRun((state) => state.head);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- the tree changes in place as `head` rises
  return useMemo(() => chancesAlong(whole, trace, counts), [whole, head, trace, counts]);
}
