import clsx from 'clsx';
import { Check, Dot, Sailboat, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Picture } from '@/lib/core';
import { TALLY_ROWS } from './picture-height';

export type Of<Kind extends Picture['kind']> = Extract<Picture, { kind: Kind }>;

export function Tiles({ tiles, fresh }: Of<'tiles'>): ReactElement {
  return (
    <div className="flex gap-[0.3em]">
      {tiles.map((tile, index) => (
        <span
          key={index}
          className={clsx(
            'h-[1.8em] min-w-[1.8em] truncate rounded-[0.4em] px-[0.35em] text-center leading-[1.8em]',
            index === fresh ? 'bg-accent-soft font-bold text-accent' : 'bg-sunken font-medium',
          )}
        >
          {tile}
        </span>
      ))}
    </div>
  );
}

export function BanksPicture({ left, right, boat }: Of<'banks'>): ReactElement {
  const bank = (items: string[]): ReactElement => (
    <div className="flex min-w-0 flex-1 items-center justify-center bg-sunken px-[0.3em]">
      <span className="line-clamp-2 text-center leading-[1.3] wrap-anywhere">
        {items.join(' ')}
      </span>
    </div>
  );
  return (
    <div className="flex min-h-[3em] overflow-hidden rounded-[0.4em]">
      {bank(left)}
      <div
        className={clsx(
          'flex w-[2.8em] items-center bg-accent-soft px-[0.1em] text-accent',
          boat === 'right' && 'justify-end',
        )}
      >
        <Sailboat size="1.3em" />
      </div>
      {bank(right)}
    </div>
  );
}

export function Checks({ passed, stages }: Of<'checks'>): ReactElement {
  const Unmet = stages ? Dot : X;
  return (
    <div className="flex flex-wrap items-center gap-[0.2em]">
      <span className="mr-[0.2em] font-semibold">
        {passed.filter(Boolean).length}/{passed.length}
      </span>
      {passed.map((ok, index) => (
        <span
          key={index}
          className={clsx(
            'grid size-[1.4em] place-items-center rounded-[0.3em]',
            ok ? 'bg-good-soft text-good' : 'bg-sunken text-muted',
          )}
        >
          {ok ? <Check size="1em" strokeWidth={3} /> : <Unmet size="1em" strokeWidth={3} />}
        </span>
      ))}
    </div>
  );
}

export function TallyPicture({ rows, whole }: Of<'tally'> & { whole: boolean }): ReactElement {
  const most = rows.reduce((top, { count }) => Math.max(top, count), 1);
  const shown = whole || rows.length <= TALLY_ROWS + 1 ? rows : rows.slice(0, TALLY_ROWS);
  return (
    <div className="grid auto-rows-[1.6em] grid-cols-[fit-content(55%)_1fr_auto] items-center gap-x-[0.5em]">
      {shown.map(({ label, count }, index) => (
        <div key={index} className={clsx('contents', count === most && 'font-bold')}>
          <span className="truncate leading-[1.6em]">{label}</span>
          <span
            className={clsx(
              'h-[0.8em] rounded-sm',
              count === most ? 'bg-accent' : 'bg-line-strong',
            )}
            style={{ width: `${(count / most) * 100}%` }}
          />
          <span>{count}</span>
        </div>
      ))}
      {shown.length < rows.length && (
        <span className="text-muted">+{rows.length - shown.length}</span>
      )}
    </div>
  );
}
