import type { ReactElement } from 'react';
import { Datum, ChartFrame } from './frame';
import { colourOf, INK, MUTED, type ChartTone } from './tones';

export interface Bar {
  key: string;
  label: string;
  value: number;
  /** The value in words, such as "14 of 31". */
  text: string;
  interval?: [number, number];
  tone?: ChartTone;
  onOpen?(): void;
}

interface BarsProps {
  label: string;
  rows: Bar[];
  /** The value of a full bar. The default is the largest. */
  max?: number;
}

const ROW = 42;
const TRACK = { top: 23, height: 8 };

/** Horizontal bars, each under its label, with a whisker for its interval. */
export function Bars({ label, rows, max }: BarsProps): ReactElement {
  const most = max ?? rows.reduce((top, it) => Math.max(top, it.interval?.[1] ?? it.value), 0);
  return (
    <ChartFrame
      label={label}
      draw={(width) => ({
        height: rows.length * ROW,
        content: rows.map(({ key, ...bar }, index) => (
          <Row key={key} bar={bar} y={index * ROW} width={width} unit={width / (most || 1)} />
        )),
      })}
    />
  );
}

function Row(props: {
  bar: Omit<Bar, 'key'>;
  y: number;
  width: number;
  unit: number;
}): ReactElement {
  const { bar, y, width, unit } = props;
  const { label, text, value, interval, tone = 0, onOpen } = bar;
  const track = { x: 0, y: y + TRACK.top, height: TRACK.height, rx: 2 };
  const [low, high] = interval?.map((end) => end * unit) ?? [];
  const middle = track.y + TRACK.height / 2;
  return (
    <Datum
      label={`${label}: ${text}`}
      box={{ x: -6, y, width: width + 12, height: ROW - 3 }}
      onOpen={onOpen}
    >
      <text y={y + 16} fill={INK} fontSize={13} fontWeight={500}>
        {label}
      </text>
      <text x={width} y={y + 16} fill={MUTED} textAnchor="end">
        {text}
      </text>
      <rect {...track} width={width} fill="var(--sunken)" />
      <rect {...track} width={value > 0 ? Math.max(2, value * unit) : 0} fill={colourOf(tone)} />
      {interval && (
        <path
          d={`M${low} ${middle - 6}v12m0-6H${high}m0-6v12`}
          fill="none"
          stroke={INK}
          strokeOpacity={0.55}
        />
      )}
    </Datum>
  );
}
