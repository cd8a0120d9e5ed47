import clsx from 'clsx';
import { Flag } from 'lucide-react';
import type { ReactElement } from 'react';
import { gridSide } from './picture-height';
import type { Of } from './rows';

const CELL = 10;
/** A longer list is sampled: more bars than this would be thinner than a pixel. */
const MOST_BARS = 256;

export function GridPicture({ cells, box, fresh = [] }: Of<'grid'>): ReactElement {
  const side = gridSide(cells);
  const size = side * CELL;
  const corner = (index: number): { x: number; y: number } => ({
    x: (index % side) * CELL,
    y: Math.floor(index / side) * CELL,
  });
  const rules = (every: number): string =>
    Array.from({ length: Math.floor(side / every) + 1 }, (_, index) => index * every * CELL)
      .map((at) => `M${at} 0V${size}M0 ${at}H${size}`)
      .join('');
  return (
    <svg viewBox={`-0.5 -0.5 ${size + 1} ${size + 1}`} className="h-full">
      {fresh.map((index) => (
        <rect
          key={index}
          {...corner(index)}
          width={CELL}
          height={CELL}
          className="fill-accent-soft"
        />
      ))}
      <path d={rules(1)} className="stroke-line" strokeWidth={0.6} />
      <path d={rules(box ?? side)} className="stroke-line-strong" strokeWidth={0.7} />
      {Array.from(cells).map(
        (cell, index) =>
          cell !== '.' && (
            <text
              key={index}
              {...corner(index)}
              dx={CELL / 2}
              dy={CELL * 0.77}
              fontSize={CELL * 0.75}
              textAnchor="middle"
              className={fresh.includes(index) ? 'fill-accent font-bold' : 'fill-current'}
            >
              {cell}
            </text>
          ),
      )}
    </svg>
  );
}

export function NumberLine({ start, goal, at }: Of<'line'>): ReactElement {
  const [low, high] = [Math.min(start, goal, at), Math.max(start, goal, at)];
  const share = (value: number): number =>
    high === low ? 50 : ((value - low) / (high - low)) * 100;
  const [from, to] = [share(start), share(at)];
  const goalFirst = goal < start;
  return (
    <div className="flex h-full flex-col justify-between">
      <div className="relative mx-[0.45em] mt-[0.4em] h-[0.2em] rounded-full bg-line">
        <span
          className="absolute h-full bg-accent"
          style={{ left: `${Math.min(from, to)}%`, width: `${Math.abs(to - from)}%` }}
        />
        <span
          className="absolute top-1/2 h-[1em] w-[0.2em] -translate-1/2 bg-ink"
          style={{ left: `${share(goal)}%` }}
        />
        <span
          className="absolute top-1/2 size-[0.8em] -translate-1/2 rounded-full bg-accent"
          style={{ left: `${to}%` }}
        />
      </div>
      <div className={clsx('flex justify-between text-muted', goalFirst && 'flex-row-reverse')}>
        <span>{start}</span>
        <span className="font-bold text-accent">{at}</span>
        <span className="flex gap-[0.15em]">
          <Flag size="1em" />
          {goal}
        </span>
      </div>
    </div>
  );
}

/** A bar that is lower than the one before it is out of order, and stands out. */
export function BarsPicture({ values }: Of<'bars'>): ReactElement {
  const stride = Math.ceil(values.length / MOST_BARS);
  const shown = values.filter((_, index) => index % stride === 0);
  const [low, high] = [Math.min(...shown), Math.max(...shown)];
  const outline = (inOrder: boolean): string =>
    shown
      .map((value, index) => {
        if ((index === 0 || value >= shown[index - 1]) !== inOrder) return '';
        const height = high === low ? 5 : 1.5 + ((value - low) / (high - low)) * 8.5;
        return `M${index} 10v${-height}h0.8V10z`;
      })
      .join('');
  return (
    <svg
      viewBox={`0 0 ${Math.max(shown.length, 16)} 10`}
      preserveAspectRatio="none"
      className="size-full"
    >
      <path d={outline(true)} className="fill-accent opacity-70" />
      <path d={outline(false)} className="fill-warn" />
    </svg>
  );
}
