import { useReactFlow, useStore, useStoreApi, type Viewport } from '@xyflow/react';
import { useEffect, useRef, useState } from 'react';
import { clamp } from '@/components/canvas/framing';
import { boundsOf, boxAt, GUTTER, MARGIN, type CardGrid } from './grid';

/** Smaller than this, cards say nothing, and the overview says more. */
export const LEAST_ZOOM = 0.35;

const MOST_SHRUNK = 0.75;

export interface CardCamera {
  /** False until the first view is set. */
  ready: boolean;
  /** Moves as little as it can to show a card. */
  reveal(place: number): void;
  /** Gives false if so many cards would be too small. */
  fit(count: number): boolean;
  zoomBy(factor: number): void;
  /** A person has taken the view. */
  interrupt(): void;
}

/** The camera starts at the problem, and goes back there when the cards are arranged anew. */
export function useCardCamera(grid: CardGrid, usual: number, arrangedFor: number): CardCamera {
  // When a notice takes some of the height, the cards shrink a little and keep their columns.
  const lost = useStore(({ height }) => (height > 0 ? Math.max(0, arrangedFor - height) : 0));
  const { height: tall } = boundsOf(grid, grid.rows);
  const spare = Math.max(0, arrangedFor - MARGIN.top - MARGIN.bottom - tall * usual);
  const zoom = Math.max(usual * MOST_SHRUNK, usual - Math.max(0, lost - spare) / tall);
  const flow = useReactFlow();
  const store = useStoreApi();
  const [ready, setReady] = useState(false);
  const heading = useRef<Viewport>(null);
  const interrupt = useRef(() => void (heading.current = null)).current;
  const glide = (viewport: Viewport): void => {
    const still = !ready || matchMedia('(prefers-reduced-motion: reduce)').matches;
    heading.current = viewport;
    void flow.setViewport(viewport, { duration: still ? 0 : 280, interpolate: 'linear' });
  };
  const home = (scale: number): Viewport => ({ x: 0, y: MARGIN.top, zoom: scale });
  useEffect(() => {
    glide(home(zoom));
    setReady(true);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- only a new arrangement moves it
  }, [usual, grid.rows, grid.width]);
  const lastZoom = useRef(zoom);
  useEffect(() => {
    const view = heading.current ?? flow.getViewport();
    if (view.zoom === lastZoom.current && view.zoom !== zoom)
      glide({ ...view, x: (view.x * zoom) / view.zoom, zoom });
    lastZoom.current = zoom;
    // eslint-disable-next-line react-hooks/exhaustive-deps -- a zoom that a person chose is left alone
  }, [zoom]);

  return {
    ready,
    interrupt,
    reveal(place) {
      const { width, height } = store.getState();
      const view = heading.current ?? flow.getViewport();
      const box = boxAt(grid, place);
      const [left, top] = [(box.x - GUTTER) * view.zoom, box.y * view.zoom];
      const right = (box.x + box.width) * view.zoom;
      const bottom = (box.y + box.height) * view.zoom;
      const x = clamp(view.x, -left, width - right - MARGIN.right + 1);
      const y = clamp(view.y, -top, height - bottom - MARGIN.bottom + 1);
      if (width > 0 && (x !== view.x || y !== view.y)) glide({ x, y, zoom: view.zoom });
    },
    fit(count) {
      const { width, height } = store.getState();
      const bounds = boundsOf(grid, count);
      const across = (width - MARGIN.right) / bounds.width;
      const fitting = Math.min(zoom, across, (height - MARGIN.top - MARGIN.bottom) / bounds.height);
      glide(home(fitting < LEAST_ZOOM ? zoom : fitting));
      return fitting >= LEAST_ZOOM;
    },
    zoomBy(factor) {
      interrupt();
      void flow.zoomTo(flow.getZoom() * factor);
    },
  };
}
