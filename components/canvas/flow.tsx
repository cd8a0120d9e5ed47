import { ReactFlow, useStore, useStoreApi, ViewportPortal } from '@xyflow/react';
import type { CoordinateExtent, Viewport } from '@xyflow/react';
import { useMemo, useRef, type MouseEvent, type ReactElement } from 'react';
import { boxOf, thoughtNear } from '@/lib/layout';
import { EdgeLayer } from './edge-layer';
import type { FaceContext } from './face';
import { FarLayer } from './far-layer';
import { FoldCard } from './fold-card';
import { zoomToFit } from './framing';
import { farProjection } from './projection';
import { ThoughtCard } from './thought-card';
import type { Camera } from './use-camera';
import { useNodes } from './use-nodes';
import type { SceneControls } from './use-scene';
import { ScrollFrame } from './scroll-frame';
import { useScrollAsPan } from './use-scroll-as-pan';
import { useWindow } from './use-window';
import { WaitingCard, waitingCards } from './waiting-card';

const NODE_TYPES = { thought: ThoughtCard };
/** Nothing is dragged, joined or deleted here, and React Flow's keys belong to the page. */
export const VIEW_ONLY = {
  nodesDraggable: false,
  nodesConnectable: false,
  nodesFocusable: false,
  elementsSelectable: false,
  disableKeyboardA11y: true,
  zoomOnDoubleClick: false,
  deleteKeyCode: null,
  selectionKeyCode: null,
  multiSelectionKeyCode: null,
  panActivationKeyCode: null,
  zoomActivationKeyCode: null,
};
/** How far from a dot, in pixels, a click still means it. */
const CLICK_REACH = 14;
/** A hand slips a little in a click, and that must not take the camera from the search. */
export const CLICK_SLIP = 5;

export function hasMoved(from: Viewport | null, to: Viewport): boolean {
  return from?.zoom !== to.zoom || Math.hypot(to.x - from.x, to.y - from.y) > CLICK_SLIP;
}

interface FlowProps {
  stage: FaceContext;
  camera: Camera;
  controls: SceneControls;
  onSelect(id: number | null): void;
}

/** The part that pans and zooms: cards close up, and a painted layer from afar. */
export function Flow({ stage, camera, controls, onSelect }: FlowProps): ReactElement {
  const { tree, scene } = stage;
  const { layout } = scene;
  const store = useStoreApi();
  const scroller = useScrollAsPan(camera.interrupt);
  const grabbed = useRef<Viewport>(null);
  const { ids, culled } = useWindow(layout, tree.thoughts.length);
  const cards = ids ?? [];
  const waiting = waitingCards(stage, cards);
  const nodes = useNodes(stage, cards, waiting);
  const minZoom = useStore((size) => Math.min(0.2, zoomToFit(layout.bounds, size) * 0.8));

  // This keeps a tree that is narrower than the view in its middle, where it is spread from.
  const right = layout.bounds.width;
  const extent = useMemo((): CoordinateExtent => {
    const slack = culled ? 64 : Infinity;
    return [
      [-slack, -Infinity],
      [right + slack, Infinity],
    ];
  }, [culled, right]);

  const dotAt = ({ clientX, clientY, currentTarget }: MouseEvent): number | null => {
    const { scaleX, scaleY, left, top } = farProjection(layout, store.getState());
    const pane = currentTarget.getBoundingClientRect();
    const [x, y] = [(clientX - pane.x - left) / scaleX, (clientY - pane.y - top) / scaleY];
    const id = thoughtNear(layout, x, y);
    if (id === undefined || id >= tree.thoughts.length) return null;
    return Math.abs(layout.middle[id] - y) * scaleY <= CLICK_REACH ? id : null;
  };

  return (
    <div
      className="not-data-ready:opacity-0"
      data-ready={camera.ready || undefined}
      data-culled={culled || undefined}
    >
      {ids === null && <FarLayer stage={stage} />}
      <ScrollFrame scroller={scroller}>
        <ReactFlow
          {...VIEW_ONLY}
          nodes={nodes}
          nodeTypes={NODE_TYPES}
          minZoom={minZoom}
          maxZoom={2.5}
          translateExtent={extent}
          paneClickDistance={CLICK_SLIP}
          onMoveStart={(gesture, viewport) => {
            grabbed.current = viewport;
            if (gesture) camera.interrupt();
          }}
          onMove={(gesture, viewport) => {
            if (gesture && hasMoved(grabbed.current, viewport)) camera.release();
          }}
          onPaneClick={(event) => onSelect(ids === null ? dotAt(event) : null)}
          onNodeClick={({ target }, { id }) => {
            const onKnob = target instanceof Element && target.closest('[data-knob]');
            if (onKnob) controls.toggleBranch(Number(id));
            else onSelect(Number(id));
          }}
        >
          <ViewportPortal>
            {ids && <EdgeLayer stage={stage} ids={ids} waiting={waiting} />}
            {cards.map((id) => {
              const members = scene.folds.get(id);
              if (!members) return null;
              const open = (): void => controls.openFold(tree.thoughts[id].parents[0]);
              return (
                <FoldCard
                  key={id}
                  tree={tree}
                  members={members}
                  box={boxOf(layout, id)}
                  onOpen={open}
                />
              );
            })}
            {waiting.map((card) => (
              <WaitingCard key={card.parent} {...card} />
            ))}
          </ViewportPortal>
        </ReactFlow>
      </ScrollFrame>
    </div>
  );
}
