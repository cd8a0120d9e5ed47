import { memo, useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { useT } from '@/lib/client/language';
import {
  describeChance,
  describePoint,
  type ChanceCurve,
  type ChancePoint,
} from '@/lib/diagnosis/rollouts/along';
import type { Trace } from '@/lib/thinking';
import { CHANCE } from './chance-dialog';
import { useChances } from './chance-source';

const [HEIGHT, MARGIN] = [44, 4];
/** With more points than this, dots and intervals would hide the line. */
const MOST_DOTS = 40;

interface ChanceTrackProps {
  trace: Trace;
  selected: number | null;
  onSelect(node: number): void;
}

function yOf(chance: number): number {
  return HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
}

/** Sentence i of n lies from i/n to (i+1)/n, as on the timeline. The keyboard has the full chart. */
export function ChanceTrack({ trace, selected, onSelect }: ChanceTrackProps): ReactNode {
  const t = useT();
  const chance = useChances(trace).at(0);
  const [near, setNear] = useState<ChancePoint>();
  const { sentences } = trace;
  if (!chance || sentences.length === 0) return null;
  const indexAt = ({ currentTarget, clientX }: MouseEvent): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.max(
      0,
      Math.min(sentences.length - 1, Math.floor(((clientX - left) / width) * sentences.length)),
    );
  };
  const nearest = (place: number): ChancePoint =>
    chance.points.reduce((a, b) => (Math.abs(b.place - place) < Math.abs(a.place - place) ? b : a));
  const at = sentences.findIndex(({ node }) => node === selected);
  const x = `${(100 * (at + 0.5)) / sentences.length}%`;
  return (
    <div
      role="img"
      aria-label={`${t(CHANCE)}. ${t(describeChance(chance, trace))}`}
      title={near && t(describePoint(near))}
      className="min-w-0 grow cursor-pointer"
      onPointerMove={(event) => setNear(nearest(indexAt(event) + 1))}
      onClick={(event) => onSelect(sentences[indexAt(event)].node)}
    >
      <svg aria-hidden height={HEIGHT} className="block w-full overflow-visible">
        <Curve chance={chance} length={sentences.length} />
        {at >= 0 && <line x1={x} x2={x} y2={HEIGHT} className="stroke-ink/60" />}
      </svg>
    </div>
  );
}

const Curve = memo(function Curve({
  chance,
  length,
}: {
  chance: ChanceCurve;
  length: number;
}): ReactElement {
  const { points, turn } = chance;
  const xOf = (place: number): string => `${(100 * place) / length}%`;
  const line = points.map((it) => `${it.place},${yOf(it.chance)}`).join(' ');
  const area = `${points[0].place},${yOf(0)} ${line} ${points[points.length - 1].place},${yOf(0)}`;
  const tone = turn?.way === 'won' ? 'text-good' : 'text-bad';
  const ends = points.filter(
    ({ place }) => turn && (place === turn.first - 1 || place === turn.last),
  );
  return (
    <>
      {[0, 0.5, 1].map((level) => (
        <line
          key={level}
          x2="100%"
          y1={yOf(level)}
          y2={yOf(level)}
          className="stroke-line"
          strokeDasharray={level === 0.5 ? '2 4' : undefined}
        />
      ))}
      {turn && (
        <rect
          x={xOf(turn.first - 1)}
          width={xOf(turn.last - turn.first + 1)}
          height={HEIGHT}
          strokeWidth={4}
          opacity={0.2}
          className={`fill-current stroke-current ${tone}`}
        />
      )}
      <svg viewBox={`0 0 ${length} ${HEIGHT}`} preserveAspectRatio="none" overflow="visible">
        <polygon points={area} className="fill-accent/10" />
        <polyline
          points={line}
          fill="none"
          strokeWidth={1.5}
          strokeLinejoin="round"
          vectorEffect="non-scaling-stroke"
          className="stroke-accent"
        />
      </svg>
      {(points.length > MOST_DOTS ? [] : points).map(({ place, chance: share, interval }) => (
        <g key={place}>
          {interval && (
            <line
              x1={xOf(place)}
              x2={xOf(place)}
              y1={yOf(interval[0])}
              y2={yOf(interval[1])}
              strokeWidth={2}
              className="stroke-accent/30"
            />
          )}
          <circle cx={xOf(place)} cy={yOf(share)} r={2.5} className="fill-accent" />
        </g>
      ))}
      {ends.map(({ place, chance: share }) => (
        <circle
          key={place}
          cx={xOf(place)}
          cy={yOf(share)}
          r={3.5}
          className={`fill-current stroke-surface ${tone}`}
        />
      ))}
    </>
  );
});
