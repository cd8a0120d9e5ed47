import { useReactFlow, useStore, useStoreApi } from '@xyflow/react';
import type { PointerEvent, ReactElement } from 'react';
import { shallow } from 'zustand/shallow';
import type { Box } from '@/lib/layout';
import type { FaceContext } from './face';
import { clamp } from './framing';
import { paintTree } from './paint';
import { boxInView, fillingProjection, type Projection } from './projection';
import { usePainting } from './use-painting';

const SIZE = { width: 96, height: 112 };
/** The frame never shrinks below this, or in a large tree it would vanish. */
const LEAST_FRAME = 6;

/** The whole tree, stretched to fill a small box. It shows itself once part is out of view. */
export function Minimap({
  stage,
  onMove,
}: {
  stage: FaceContext;
  onMove(): void;
}): ReactElement | null {
  const { layout } = stage.scene;
  const flow = useReactFlow();
  const store = useStoreApi();
  const view = fillingProjection(layout, SIZE.width, SIZE.height);
  const needed = useStore((state) => {
    const { width, height } = frameOf(view, boxInView(state));
    return state.width > 480 && (width < SIZE.width - 2 || height < SIZE.height - 2);
  });
  if (!needed) return null;

  const move = (event: PointerEvent): void => {
    if (event.buttons !== 1) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const { x, y } = event.currentTarget.getBoundingClientRect();
    const across = clamp(event.clientX - x, 0, SIZE.width) / view.scaleX;
    const down = (clamp(event.clientY - y, 0, SIZE.height) - view.top) / view.scaleY;
    const fitsAcross = boxInView(store.getState()).width >= layout.bounds.width;
    onMove();
    void flow.setCenter(fitsAcross ? layout.bounds.width / 2 : across, down, {
      zoom: flow.getZoom(),
    });
  };
  return (
    <div aria-hidden data-minimap className="canvas-panel absolute right-2 bottom-5 p-1.5">
      <div
        className="relative cursor-pointer touch-none"
        style={SIZE}
        onPointerDown={move}
        onPointerMove={move}
      >
        <Miniature stage={stage} view={view} />
        <Frame view={view} />
      </div>
    </div>
  );
}

function Miniature({ stage, view }: { stage: FaceContext; view: Projection }): ReactElement {
  const canvas = usePainting(SIZE, (brush) => paintTree(brush, stage, view));
  return <canvas ref={canvas} style={SIZE} />;
}

function Frame({ view }: { view: Projection }): ReactElement {
  const { x, y, ...size } = useStore((state) => frameOf(view, boxInView(state)), shallow);
  return (
    <div
      className="absolute top-0 left-0 rounded-xs bg-accent/10 ring-[1.5px] ring-accent"
      style={{ ...size, transform: `translate(${x}px, ${y}px)` }}
    />
  );
}

function frameOf(view: Projection, box: Box): Box {
  const span = (start: number, length: number, most: number): [number, number] => {
    const from = Math.round(clamp(start, 0, most - LEAST_FRAME));
    return [from, Math.round(clamp(start + length - from, LEAST_FRAME, most - from))];
  };
  const [x, width] = span(box.x * view.scaleX, box.width * view.scaleX, view.width);
  const [y, height] = span(box.y * view.scaleY + view.top, box.height * view.scaleY, view.height);
  return { x, y, width, height };
}
