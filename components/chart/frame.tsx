import { useLayoutEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Marker, MUTED, type ChartTone } from './tones';

const FONT_SIZE = 12;
const USUAL_WIDTH = 480;

/** Close enough to lay labels out by: a Chinese character is about twice a Latin one. */
export function labelWidth(text: string): number {
  const wide = text.match(/[\u2e80-\uffef]/g)?.length ?? 0;
  return (wide + (text.length - wide) * 0.56) * FONT_SIZE;
}

interface FrameProps {
  label: string;
  /** Draws for the width that there is, so that text keeps its size on a phone. */
  draw(width: number): { height: number; content: ReactNode };
}

export function ChartFrame({ label, draw }: FrameProps): ReactElement {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(USUAL_WIDTH);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0) setWidth(Math.floor(contentRect.width));
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const { height, content } = draw(width);
  return (
    <div ref={box} className="min-w-0">
      <svg
        data-chart
        role="group"
        aria-label={label}
        viewBox={`0 0 ${width} ${height}`}
        fontSize={FONT_SIZE}
        className="block w-full overflow-visible tabular-nums"
      >
        {content}
      </svg>
    </div>
  );
}

export interface ChartBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface DatumProps {
  /** All that the mark says, in words: it is the tooltip, and what a screen reader reads. */
  label: string;
  box: ChartBox;
  onOpen?(): void;
  children: ReactNode;
}

/** One bar or point. With `onOpen` it is a button, by pointer and by keyboard. */
export function Datum({ label, box, onOpen, children }: DatumProps): ReactElement {
  return (
    <g
      role={onOpen ? 'button' : 'img'}
      aria-label={label}
      tabIndex={onOpen && 0}
      className={onOpen && 'group cursor-pointer'}
      onClick={onOpen}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        onOpen?.();
      }}
    >
      <title>{label}</title>
      <rect {...box} rx={5} fill="transparent" className="group-hover:fill-ink/6" />
      {children}
    </g>
  );
}

export interface Series {
  name: string;
  tone: ChartTone;
}

const LEGEND_ROW = 20;

/** Lays the series' names out in rows. It is part of the drawing, so a download has it too. */
export function chartLegend(
  series: Series[],
  width: number,
): { height: number; content: ReactNode } {
  if (series.length < 2) return { height: 0, content: null };
  let [x, y] = [0, 0];
  const entries = series.map(({ name, tone }) => {
    const span = labelWidth(name) + 34;
    if (x > 0 && x + span - 16 > width) [x, y] = [0, y + LEGEND_ROW];
    const left = x;
    x += span;
    return (
      <g key={name}>
        <Marker tone={tone} x={left + 6} y={y + 8} />
        <text x={left + 17} y={y + 12} fill={MUTED}>
          {name}
        </text>
      </g>
    );
  });
  return { height: y + LEGEND_ROW + 4, content: <g aria-hidden>{entries}</g> };
}
