import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { StillTree } from '@/components/canvas/still-tree';
import { OVERVIEW } from '@/components/canvas/framing';
import { Arriving } from '@/components/run/arriving';
import { Logo } from '@/components/shell/logo';
import type { Playhead } from '@/lib/client/playhead';
import type { RunState } from '@/lib/client/run-state';
import { afterPaint } from './after-paint';

interface FirstLookProps {
  playhead: Playhead;
  /** The run's page is under it, and speaks for itself. */
  replaced: boolean;
  /** The tree is on the screen, or there is none to paint. */
  onDone(): void;
}

/** A small tree is shown as cards and a trace as text, and only the page can draw those. */
function sightOf({ run, tree, failure, connected }: RunState): 'awaited' | 'tree' | 'none' {
  if (!run) return failure || !connected ? 'none' : 'awaited';
  return tree.thoughts.length > OVERVIEW && tree.spec.strategy !== 'thinking' ? 'tree' : 'none';
}

/** A run's page before its code has come: the panels, empty, and the tree where it will stand. */
export function FirstLook({ playhead: { store }, replaced, onDone }: FirstLookProps): ReactNode {
  const sight = useStore(store, sightOf);
  const done = useEffectEvent(onDone);
  useEffect(() => {
    if (sight === 'none') done();
  }, [sight]);
  if (replaced && sight !== 'tree') return null;
  const { tree, whole } = store.getState();
  return (
    <div
      data-first-look
      className="pointer-events-none fixed inset-0 z-30 flex flex-col bg-surface"
    >
      <div className="flex h-12 shrink-0 items-center gap-2 border-b border-line pl-3 font-semibold tracking-tight sm:pl-4">
        <Logo />
        thoughtscope
      </div>
      <div className="flex min-h-0 grow">
        <div className="w-76 shrink-0 border-r border-line max-[100rem]:hidden" />
        <div className="@container flex min-w-0 grow flex-col">
          <div className="h-13.25 shrink-0 border-b border-line @max-2xl:h-22.25" />
          <div className="flex min-h-0 grow">
            <div className="flex min-w-0 grow flex-col">
              <div className="relative min-h-0 grow bg-canvas">
                {sight === 'tree' && (
                  <StillTree
                    {...{ tree, whole }}
                    marked={!replaced}
                    onPainted={() => afterPaint(onDone)}
                  />
                )}
              </div>
              <div className="flex h-16 shrink-0 border-t border-line">
                {!replaced && <Arriving store={store} />}
              </div>
            </div>
            <div className="w-80 shrink-0 border-l border-line @max-3xl:hidden @7xl:w-84 @[100rem]:w-104" />
          </div>
          <div className="h-13.25 shrink-0 border-t border-line @max-3xl:h-[27dvh]" />
        </div>
      </div>
    </div>
  );
}
