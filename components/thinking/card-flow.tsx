import { ReactFlow, useStore, useStoreApi, ViewportPortal, type Viewport } from '@xyflow/react';
import { useEffect, useRef, type MouseEvent, type ReactElement } from 'react';
import { shallow } from 'zustand/shallow';
import { CLICK_SLIP, hasMoved, VIEW_ONLY } from '@/components/canvas/flow';
import { boxInView } from '@/components/canvas/projection';
import { ScrollFrame } from '@/components/canvas/scroll-frame';
import { useScrollAsPan } from '@/components/canvas/use-scroll-as-pan';
import { CardEdges } from './card-edges';
import type { TraceCard } from './cards';
import { boxAt, GUTTER, type CardGrid } from './grid';
import { PassageCard, type PassageNode } from './passage-card';
import type { Shown } from './shown';
import { LEAST_ZOOM, type CardCamera } from './use-card-camera';

const NODE_TYPES = { passage: PassageCard };
/** Up to this many cards are all drawn. Of more, only the columns in view are. */
const FEW_CARDS = 60;

interface CardFlowProps {
  shown: Shown;
  grid: CardGrid;
  cards: TraceCard[];
  /** How many of the cards there are at this moment. */
  count: number;
  camera: CardCamera;
  selected: number | null;
  dataOf(place: number): PassageNode['data'];
  onPress(card: TraceCard | null, knob?: string): void;
  /** A person has moved the view, which now shows these places. */
  onPan(first: number, last: number): void;
}

/** The part that pans and zooms. */
export function CardFlow(props: CardFlowProps): ReactElement {
  const { shown, grid, cards, count, camera, selected, dataOf, onPress, onPan } = props;
  const scroller = useScrollAsPan(camera.interrupt);
  const store = useStoreApi();
  const grabbed = useRef<Viewport>(null);
  const pitch = grid.width + GUTTER;
  const culled = count > FEW_CARDS;
  const [first, end] = useStore((state) => {
    if (!culled) return [0, count];
    const { x, width } = boxInView(state);
    const columns = [Math.floor(x / pitch) - 1, Math.ceil((x + width) / pitch) + 1];
    return columns.map((column) => Math.max(0, Math.min(count, column * grid.rows)));
  }, shallow);
  const places = Array.from({ length: end - first }, (_, index) => first + index);

  const nodes = useSteady(
    places.map((place): PassageNode => {
      const { x, y, width, height } = boxAt(grid, place, cards[place].aside);
      return {
        id: String(cards[place].id),
        type: 'passage',
        ...{ position: { x, y }, width, height, measured: { width, height } },
        selected: place === selected,
        data: dataOf(place),
      };
    }),
  );
  const cardOf = (id: string): TraceCard =>
    cards[places.find((at) => cards[at].id === Number(id))!];
  const knobOf = ({ target }: MouseEvent): string | undefined =>
    (target as Element).closest<HTMLElement>('[data-knob]')?.dataset.knob;
  const panned = (): void => {
    const { x, width } = boxInView(store.getState());
    const [from, to] = [Math.round(x / pitch), Math.round((x + width) / pitch)];
    onPan(Math.max(0, from * grid.rows), Math.min(count, to * grid.rows) - 1);
  };

  return (
    <div
      className="not-data-ready:opacity-0"
      data-ready={camera.ready || undefined}
      data-culled={culled || undefined}
    >
      <ScrollFrame scroller={scroller}>
        <ReactFlow
          {...VIEW_ONLY}
          nodes={nodes}
          nodeTypes={NODE_TYPES}
          minZoom={LEAST_ZOOM}
          maxZoom={2.5}
          paneClickDistance={CLICK_SLIP}
          onMoveStart={(gesture, viewport) => {
            grabbed.current = viewport;
            if (gesture) camera.interrupt();
          }}
          onMoveEnd={(gesture, viewport) =>
            gesture && hasMoved(grabbed.current, viewport) && panned()
          }
          onPaneClick={() => onPress(null)}
          onNodeClick={(event, { id }) => onPress(cardOf(id), knobOf(event))}
          onNodeDoubleClick={(event, { id }) => knobOf(event) ?? onPress(cardOf(id), 'open')}
        >
          <ViewportPortal>
            <CardEdges {...{ shown, grid, cards, places, selected }} />
          </ViewportPortal>
        </ReactFlow>
      </ScrollFrame>
    </div>
  );
}

/** React Flow renders a node again when its object changes, so an unchanged card keeps its own. */
function useSteady(fresh: PassageNode[]): PassageNode[] {
  const before = useRef(new Map<string, PassageNode>());
  const steady = new Map(
    fresh.map((node) => {
      const key = JSON.stringify(node);
      return [key, before.current.get(key) ?? node];
    }),
  );
  useEffect(() => {
    before.current = steady;
  });
  return [...steady.values()];
}
