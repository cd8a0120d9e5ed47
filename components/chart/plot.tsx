import type { ReactElement, ReactNode } from 'react';
import { Datum, ChartFrame, chartLegend, labelWidth, type Series } from './frame';
import { linearScale, logScale, type Scale } from './scale';
import { colourOf, GRID, Marker, MUTED } from './tones';

export interface Point {
  x: number;
  y: number;
  /** Of `y`. */
  interval?: [number, number];
  /** All that the point says, in words. */
  label: string;
  /** A few characters drawn beside it. */
  tag?: string;
  /** Leaves it off its series' line. */
  apart?: boolean;
  /** It only shapes its series' line. */
  unmarked?: boolean;
  onOpen?(): void;
}

export interface PlotSeries extends Series {
  points: Point[];
  line?: boolean;
  dashed?: boolean;
  /** A line to compare with, drawn without its points. */
  guide?: boolean;
  /** Pixels to the right, so that series with the same `x` do not hide each other's intervals. */
  nudge?: number;
  /** Its points lie close to others', so each takes a press only near its own marker. */
  crowded?: boolean;
}

interface Axis {
  label: string;
  max?: number;
  format?(value: number): string;
}

interface PlotProps {
  label: string;
  x: Axis & { log?: boolean; ticks?: number[] };
  y: Axis;
  series: PlotSeries[];
  height?: number;
}

/** Points, and lines through them, with intervals. */
export function Plot({ label, x, y, series, height = 200 }: PlotProps): ReactElement {
  const points = series.flatMap((it) => it.points);
  const top = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
  const xs = points.map((point) => point.x);
  const xMost = x.max ?? top(xs);
  const xLeast = xs.reduce((least, it) => (it > 0 ? Math.min(least, it) : least), xMost || 1);
  const { format: formatX = String } = x;
  const { format: formatY = String } = y;

  const draw = (width: number): { height: number; content: ReactNode } => {
    const legend = chartLegend(series, width);
    const ceiling = legend.height + 26;
    const floor = ceiling + height;
    const yMost = y.max ?? top(points.map((point) => point.interval?.[1] ?? point.y));
    const placeY = linearScale(yMost, floor, ceiling);
    const left = top(placeY.ticks.map((tick) => labelWidth(formatY(tick)))) + 8;
    const inset = top(series.map(({ nudge = 0 }) => -nudge));
    const [from, to, count] = [left + 10 + inset, width - 18, width < 420 ? 3 : 5];
    const placeX = x.log
      ? logScale(xLeast, xMost || 1, from, to, count)
      : linearScale(xMost, from, to, count);
    const content = (
      <>
        {legend.content}
        <g aria-hidden fill={MUTED} fontSize={11}>
          <text y={legend.height + 11}>{y.label}</text>
          {placeY.ticks.map((tick) => (
            <g key={tick}>
              <path d={`M${left} ${placeY(tick)}H${width}`} stroke={GRID} />
              <text x={left - 6} y={placeY(tick) + 4} textAnchor="end">
                {formatY(tick)}
              </text>
            </g>
          ))}
          {(x.ticks ?? placeX.ticks).map((tick) => (
            <text key={tick} x={placeX(tick)} y={floor + 18} textAnchor="middle">
              {formatX(tick)}
            </text>
          ))}
          <text x={width} y={floor + 35} textAnchor="end">
            {x.label}
          </text>
        </g>
        {series.map((it) => (
          <Trace key={it.name} series={it} placeX={placeX} placeY={placeY} />
        ))}
      </>
    );
    return { height: floor + 40, content };
  };
  return <ChartFrame label={label} draw={draw} />;
}

function Trace(props: { series: PlotSeries; placeX: Scale; placeY: Scale }): ReactElement {
  const { series, placeX, placeY } = props;
  const { points, tone, line, dashed, guide, crowded, nudge = 0 } = series;
  const colour = colourOf(tone);
  const reach = crowded ? 5 : 12;
  const path = points.filter(({ apart }) => !apart).map(({ x, y }) => [placeX(x), placeY(y)]);
  return (
    <g transform={`translate(${nudge})`}>
      {(line || guide) && (
        <polyline
          points={path.join(' ')}
          fill="none"
          stroke={colour}
          strokeWidth={1.5}
          strokeDasharray={dashed || guide ? '4 4' : undefined}
        />
      )}
      {(guide ? [] : points.filter(({ unmarked }) => !unmarked)).map(
        ({ interval, label, tag, onOpen, ...point }, index) => {
          const [x, y] = [placeX(point.x), placeY(point.y)];
          const box = { x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach };
          return (
            <g key={index}>
              {interval && (
                <path
                  d={`M${x} ${placeY(interval[0])}V${placeY(interval[1])}`}
                  stroke={colour}
                  strokeOpacity={0.35}
                  strokeWidth={2}
                />
              )}
              {tag && (
                <text aria-hidden x={x - 7} y={y - 6} fill={colour} fontSize={10} textAnchor="end">
                  {tag}
                </text>
              )}
              <Datum label={label} box={box} onOpen={onOpen}>
                <Marker tone={tone} x={x} y={y} />
              </Datum>
            </g>
          );
        },
      )}
    </g>
  );
}
