import type { ReactElement } from 'react';
import type { Box } from '@/lib/layout';
import type { TraceCard } from './cards';
import { cardEdgePath } from './edge-path';
import { boxAt, columnOf, type CardGrid } from './grid';
import type { Shown } from './shown';

const FRAME = 3.5;
const STUB = { length: 4, rise: 14 };

interface CardEdgesProps {
  shown: Shown;
  grid: CardGrid;
  cards: TraceCard[];
  /** The places of the cards that are drawn, in order. */
  places: number[];
  selected: number | null;
}

/** Under the cards: the edge into each, and a tint behind the parts of an opened card. */
export function CardEdges({ shown, grid, cards, places, selected }: CardEdgesProps): ReactElement {
  const frames = new Map<string, [first: number, last: number]>();
  for (const place of places) {
    for (const { key } of cards[place].within.filter(({ singly }) => singly)) {
      const part = `${key} ${columnOf(grid, place)}`;
      frames.set(part, [frames.get(part)?.[0] ?? place, place]);
    }
  }
  const edge = (place: number): ReactElement => {
    const { id, from, to, parent, aside, reachesBack } = cards[place];
    const isApproach = reachesBack && from < to && shown.kinds[from] === 'approach';
    const isFar = columnOf(grid, place) - columnOf(grid, parent) > 1 && place !== selected;
    return (
      <g
        key={id}
        data-move={aside ? 'check' : isApproach ? 'explore' : undefined}
        data-abandoned={
          (from < to && shown.abandoned[from] && shown.abandoned[to - 1]) || undefined
        }
        data-selected={place === selected || undefined}
      >
        {isFar ? (
          <Stub box={boxAt(grid, place, aside)} number={parent && cards[parent].from + 1} />
        ) : (
          <path d={cardEdgePath(grid, cards, place)} />
        )}
      </g>
    );
  };
  // Edges share their trunks. The line goes over the checks that hang from it, the selection last.
  const rank = (place: number): number => (place === selected ? 2 : Number(!cards[place].aside));
  return (
    <svg aria-hidden className="passage-edges">
      {[...frames].map(([key, [first, last]]) => {
        const [top, bottom] = [boxAt(grid, first), boxAt(grid, last)];
        return (
          <rect
            key={key}
            rx={12}
            x={top.x - FRAME}
            y={top.y - FRAME}
            width={top.width + 2 * FRAME}
            height={bottom.y - top.y + bottom.height + 2 * FRAME}
          />
        );
      })}
      {places
        .filter((place) => place > 0)
        .sort((a, b) => rank(a) - rank(b))
        .map(edge)}
    </svg>
  );
}

/** An edge across a whole column would cross the others, so it gives its parent's number instead. */
function Stub({ box, number }: { box: Box; number: number }): ReactElement {
  const y = box.y + box.height - STUB.rise;
  return (
    <>
      <path d={`M${box.x} ${y}h${-STUB.length}`} />
      <text x={box.x - STUB.length - 2} y={y}>
        {number}
      </text>
    </>
  );
}
