import clsx from 'clsx';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import type { Tick } from '@/lib/client/run-history';
import { useRun, useSession } from '@/lib/client/run-context';

/** Ticks that would fall on the same one of this many places are drawn once. */
const PLACES = 200;

function shareOf(seq: number, head: number): number {
  return head > 1 ? (seq - 1) / (head - 1) : 0;
}

function placeTicks(ticks: readonly Tick[], head: number): [number, Tick['kind']][] {
  const places = new Map<number, Tick['kind']>();
  for (const { seq, kind } of ticks) {
    const place = Math.round(shareOf(seq, head) * PLACES);
    if (seq <= head && places.get(place) !== 'edit') places.set(place, kind);
  }
  return [...places];
}

interface TimelineProps {
  className?: string;
  /** They go above the slider, and are as long as it is. */
  tracks?: ReactNode;
}

/** A slider over the run's events. A diamond above marks an edit, a stroke below a backtrack. */
export function Timeline({ className, tracks }: TimelineProps): ReactElement {
  const t = useT();
  const session = useSession();
  const at = useRun((state) => state.at);
  const head = useRun((state) => state.head);
  const ticks = useRun((state) => state.ticks);
  const placed = useMemo(() => placeTicks(ticks, head), [ticks, head]);
  return (
    <div
      className={clsx(
        'grid min-w-0 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-2',
        className,
      )}
    >
      {tracks && <div className="relative px-2">{tracks}</div>}
      <div className="relative col-start-1 h-9">
        <div aria-hidden className="absolute inset-x-2 top-4 h-1 rounded-full bg-line">
          <div
            className="h-full rounded-full bg-accent"
            style={{ width: `${shareOf(at, head) * 100}%` }}
          />
          {placed.map(([place, kind]) => (
            <span
              key={place}
              data-tick={kind}
              style={{ left: `${(place / PLACES) * 100}%` }}
              className={clsx(
                'absolute -translate-x-1/2',
                kind === 'edit' ? '-top-3.5 size-1.5 rotate-45 bg-user' : 'top-2 h-2 w-0.5 bg-warn',
              )}
            />
          ))}
        </div>
        <input
          type="range"
          aria-label={t('Timeline', '时间轴')}
          aria-valuetext={t(`Event ${at} of ${head}`, `事件 ${at}，共 ${head} 个`)}
          min={1}
          max={head}
          value={at}
          className="timeline absolute inset-0 size-full cursor-pointer rounded-lg"
          onChange={({ target }) => session.seek(target.valueAsNumber)}
        />
      </div>
      <span aria-hidden className="min-w-13 text-right text-xs text-muted tabular-nums">
        <span className="font-medium text-ink">{at}</span>/{head}
      </span>
    </div>
  );
}
