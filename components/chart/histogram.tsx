import type { ReactElement, ReactNode } from 'react';
import { Datum, ChartFrame, chartLegend, labelWidth, type Series } from './frame';
import { colourOf, GRID, Marker, MUTED } from './tones';

interface Bin {
  label: string;
  /** Written on the axis, where the whole label would not fit. */
  tick?: string;
  /** One for each series. */
  counts: number[];
  onOpen?(series: number): void;
}

interface HistogramProps {
  label: string;
  series: Series[];
  bins: Bin[];
  /** Draws each series as shares of its own total, so that a rare one is not flattened. */
  shares?: boolean;
}

const HEIGHT = 104;
const HEADROOM = 16;

/** Columns side by side, each under its count. */
export function Histogram({ label, series, bins, shares }: HistogramProps): ReactElement {
  const totals = series.map((_, i) => bins.reduce((sum, { counts }) => sum + counts[i], 0));
  const size = (count: number, i: number): number => (shares ? count / (totals[i] || 1) : count);
  const most = Math.max(...bins.flatMap(({ counts }) => counts.map(size))) || 1;

  const draw = (width: number): { height: number; content: ReactNode } => {
    const legend = chartLegend(series, width);
    const floor = legend.height + HEADROOM + HEIGHT;
    const slot = width / bins.length;
    const span = Math.min(36, (slot - 6) / series.length);
    const widest = Math.max(...bins.map((bin) => labelWidth(bin.tick ?? bin.label)));
    const every = Math.ceil((widest * 0.9) / slot);

    const column = (bin: Bin, left: number, i: number): ReactNode => {
      const count = bin.counts[i];
      if (count === 0) return null;
      const { name, tone } = series[i];
      const height = Math.max(2, (HEIGHT * size(count, i)) / most);
      const x = left + (slot - span * series.length) / 2 + span * i;
      return (
        <Datum
          key={name}
          label={`${name}, ${bin.label}: ${count}`}
          box={{ x, y: legend.height, width: span, height: HEADROOM + HEIGHT }}
          onOpen={bin.onOpen && (() => bin.onOpen?.(i))}
        >
          <rect
            {...{ x: x + 1, y: floor - height, width: span - 2, height, rx: 1.5 }}
            fill={colourOf(tone)}
            fillOpacity={i === 0 ? 1 : 0.3}
            stroke={i === 0 ? 'none' : colourOf(tone)}
          />
          {i > 0 && height > 16 && <Marker tone={tone} x={x + span / 2} y={floor - 8} />}
          <text
            x={x + span / 2}
            y={floor - height - 4}
            fill={MUTED}
            fontSize={span < 24 ? 9 : 10}
            textAnchor="middle"
          >
            {count}
          </text>
        </Datum>
      );
    };
    const content = (
      <>
        {legend.content}
        <path d={`M0 ${floor + 0.5}H${width}`} stroke={GRID} />
        {bins.map((bin, index) => (
          <g key={bin.label}>
            {series.map((_, i) => column(bin, index * slot, i))}
            {index % every === 0 && (
              <text
                aria-hidden
                {...{ x: (index + 0.5) * slot, y: floor + 15, fontSize: 11 }}
                fill={MUTED}
                textAnchor="middle"
              >
                {bin.tick ?? bin.label}
              </text>
            )}
          </g>
        ))}
      </>
    );
    return { height: floor + 20, content };
  };
  return <ChartFrame label={label} draw={draw} />;
}
