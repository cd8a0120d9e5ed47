'use client';

import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { onDemand } from '@/components/ui';
import { forgetEarlyRun, readRunEarly } from '@/lib/client/early-run';
import { loadPreferences } from '@/lib/client/preferences';
import { afterPaint } from './after-paint';
import { FirstLook } from './first-look';
import { RunPageOnDemand, RunWorkbench } from './run-parts';

const Shell = onDemand(async () => (await import('@/components/shell/shell')).Shell);

/** The run's events, or else the frame's code, are asked for before React has started. */
let early = typeof window === 'undefined' ? undefined : readRunEarly();
if (typeof window !== 'undefined' && !early) void Shell.preload();

/** All that a run's page needs, at once, so that it comes up in one piece. */
async function preloadRunPage(): Promise<void> {
  await Promise.all([
    Shell.preload(),
    RunWorkbench.preload(),
    RunPageOnDemand.preload(),
    import('@/lib/client/queries').then(({ prefetchModels }) => prefetchModels()),
  ]);
}

/**
 * The first code to run on every page. It draws only in the browser, so no control appears before
 * it works, and no text in the wrong language. A large run is painted before the rest is fetched.
 */
export function Entrance({ children }: { children: ReactNode }): ReactElement {
  const [stage, setStage] = useState<'blank' | 'look' | 'handover' | 'page'>('blank');
  useEffect(() => {
    loadPreferences();
    setStage(early ? 'look' : 'page');
  }, []);
  // The page's own canvas needs a frame to find its size, and the picture covers that frame.
  useEffect(() => {
    if (stage !== 'handover') return;
    return afterPaint(() => {
      forgetEarlyRun();
      early = undefined;
      setStage('page');
    });
  }, [stage]);
  const enter = (): void => {
    const handOver = (): void => setStage((now) => (now === 'look' ? 'handover' : now));
    // What could not be fetched is asked for again by the part that needs it.
    preloadRunPage().then(handOver, handOver);
  };
  return (
    <>
      {(stage === 'handover' || stage === 'page') && <Shell>{children}</Shell>}
      {early && (stage === 'look' || stage === 'handover') && (
        <FirstLook playhead={early} replaced={stage === 'handover'} onDone={enter} />
      )}
    </>
  );
}
