import type { ReactElement } from 'react';
import { StatePicture } from '@/components/picture';
import { useT } from '@/lib/client/language';
import { type Problem } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';

const CARD = { width: 104, height: 30 };
const COLUMN = 148;
const HEIGHT = 220;

/** Blank cards: where each stands, which it grows from, and what becomes of it. */
const CARDS = [
  { column: 0, y: 30, from: HEIGHT / 2, fate: 'pruned' },
  { column: 0, y: 83, from: HEIGHT / 2, fate: 'winning' },
  { column: 0, y: 137, from: HEIGHT / 2, fate: 'kept' },
  { column: 0, y: 190, from: HEIGHT / 2, fate: 'pruned' },
  { column: 1, y: 46, from: 83, fate: 'pruned' },
  { column: 1, y: 90, from: 83, fate: 'winning' },
  { column: 1, y: 134, from: 137, fate: 'kept' },
  { column: 1, y: 178, from: 137, fate: 'pruned' },
  { column: 2, y: 66, from: 90, fate: 'pruned' },
  { column: 2, y: HEIGHT / 2, from: 90, fate: 'winning' },
] as const;

const LOOKS = {
  pruned: { className: 'stroke-line-strong', opacity: 0.4, strokeDasharray: '3 4' },
  kept: { className: 'stroke-line-strong', opacity: 0.75 },
  winning: { className: 'stroke-accent', strokeWidth: 1.75 },
};

/** The problem as it is typed, at the root of a tree that is still blank. */
export function Sketch({ problem }: { problem?: Problem }): ReactElement {
  const t = useT();
  const picture = problem?.picture?.(problem.start);
  return (
    <div
      aria-hidden
      className="flex items-center border-line bg-canvas/60 @max-3xl:border-t @3xl:border-l bg-[radial-gradient(var(--line)_1px,transparent_1px)] bg-size-[1.25rem_1.25rem] px-4 py-3"
    >
      <div className="flex w-[26%] min-w-32 shrink-0 flex-col gap-2 overflow-hidden rounded-xl border-2 border-accent bg-surface p-3 shadow-lg shadow-accent/10">
        <p className="text-sm leading-snug font-semibold wrap-anywhere">
          {problem ? excerpt(problem.title, 90) : t('Your problem', '你的题目')}
        </p>
        {picture && <StatePicture picture={picture} />}
      </div>
      <svg
        viewBox={`0 0 ${3 * COLUMN + 2} ${HEIGHT}`}
        preserveAspectRatio="xMinYMid"
        fill="none"
        className="min-w-0 grow [@media(max-height:50rem)]:max-h-48"
      >
        {CARDS.map(({ column, y, from, fate }, index) => {
          const start = column * COLUMN;
          const x = start + COLUMN - CARD.width;
          const bend = (start + x) / 2;
          return (
            <g
              key={index}
              {...LOOKS[fate]}
              style={{ animation: `sprout 500ms ${150 + index * 110}ms ease-out backwards` }}
            >
              <path d={`M${start} ${from}C${bend} ${from} ${bend} ${y} ${x} ${y}`} />
              <rect {...CARD} x={x} y={y - CARD.height / 2} rx={8} className="fill-surface" />
              <path
                d={`M${x + 14} ${y}h${36 + ((index * 13) % 34)}`}
                strokeWidth={5}
                strokeDasharray="none"
                strokeLinecap="round"
                opacity={0.3}
              />
            </g>
          );
        })}
      </svg>
    </div>
  );
}
