import type { ReactElement } from 'react';
import { Marker, type ChartTone } from '@/components/chart';
import { useT } from '@/lib/client/language';
import type { Phrase } from '@/lib/core';
import { SIDE_LETTERS } from '@/lib/course/compare';

/** A side as it is known everywhere: by its marker on the charts, its letter and its name. */
export function SideName({ index, name }: { index: number; name: Phrase }): ReactElement {
  const t = useT();
  return (
    <span title={t(name)} className="flex min-w-0 items-center gap-1.5">
      <svg aria-hidden viewBox="-6 -6 12 12" className="size-3 shrink-0">
        <Marker tone={index as ChartTone} x={0} y={0} />
      </svg>
      <span className="text-muted">{SIDE_LETTERS[index]}</span>{' '}
      <span className="truncate">{t(name)}</span>
    </span>
  );
}
