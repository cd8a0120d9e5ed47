import { useReactFlow, useStore, type Viewport } from '@xyflow/react';
import { useCallback, useEffect, useRef, useState } from 'react';
import { boxAround, boxOf, isPlaced } from '@/lib/layout';
import { isWorked } from './card-size';
import { aim, fit, isInView, OVERVIEW, union, zoomToFit, type Shot } from './framing';
import { isFiltering } from './narrowing';
import type { TreeCanvasProps } from './props';
import { SMALL_TREE } from './scene';
import { familyOf, subjectAmong, type CameraSubject } from './subject';
import type { SceneControls } from './use-scene';

/** The zoom at which the camera follows, the least that it chooses by itself, and the most. */
const ZOOMS = { reading: 0.85, least: 0.66, most: 1.15 };
/** The least zoom, for the sake of showing a winning path whole. */
const WHOLE_PATH = 0.58;
/** The same, for the thoughts that a sentence cites. */
const ALL_CITED = 0.4;
/** A view taller than this has room to follow at full size. */
const TALL_VIEW = 700;
/** One wider than this has room for a call and its result at full size. */
const WIDE_VIEW = 860;
const LARGE_TYPE = 1.4;
/** A deeper tree would be a bare line from afar. */
const OVERVIEW_LEVELS = 40;

export interface Camera {
  /** False until the first view is set, so that nothing is seen in the wrong place. */
  ready: boolean;
  following: boolean;
  follow(): void;
  /** Something else has stopped or shifted the view. The next event is followed as usual. */
  interrupt(): void;
  /** The person has moved the view, and it is theirs from now on. */
  release(): void;
  fitAll(): void;
  zoomBy(factor: number): void;
}

export function useCamera(props: TreeCanvasProps, controls: SceneControls): Camera {
  const { layout } = controls.scene;
  const { filter } = controls.narrowing;
  const { tree, whole = tree, selected, overlay, largeType } = props;
  const flow = useReactFlow();
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  const [ready, setReady] = useState(false);
  const [following, setFollowing] = useState(true);
  /** Where the camera is going, while it is on its way. */
  const heading = useRef<Viewport>(null);
  /** A selection holds the camera until the search moves on. */
  const hold = useRef<{ id: number; since: number; shown: boolean }>(null);
  /** The view as it stands says nothing about the next one. */
  const afresh = useRef(true);
  /** Fit view has asked for a closer layout, and waits for it. */
  const fitting = useRef(false);
  const rewound = useRef(false);
  const last = useRef({ seq: 0, past: false });

  const size = { width, height };
  const scale = largeType ? LARGE_TYPE : 1;
  const reading =
    (height > TALL_VIEW || (layout.flows && width > WIDE_VIEW) ? 1 : ZOOMS.reading) * scale;
  const [least, most] = [ZOOMS.least * scale, ZOOMS.most * scale];
  const current = (): Viewport => heading.current ?? flow.getViewport();

  const glide = (viewport: Viewport): void => {
    const still = !ready || matchMedia('(prefers-reduced-motion: reduce)').matches;
    const ease = (time: number): number => 1 - (1 - time) ** 3;
    heading.current = viewport;
    void flow.setViewport(viewport, { duration: still ? 0 : 400, ease, interpolate: 'linear' });
    setReady(true);
  };
  const interrupt = useCallback((): void => {
    heading.current = null;
  }, []);
  const release = (): void => {
    interrupt();
    setFollowing(false);
  };
  const shownBounds = (): Shot['all'] =>
    (layout.count <= OVERVIEW && boxAround(layout, tree.thoughts.keys())) || layout.bounds;
  const shotOf = ({ key, context }: CameraSubject): Shot => {
    const all = shownBounds();
    const around = boxAround(layout, [key, ...context]) ?? all;
    const own = boxAround(layout, [key]) ?? around;
    if (layout.flows) return { key: own, context: around, all };
    if (layout.lanes.size > 0) {
      // A line that wraps is shown by whole rows, which start after the root's column.
      const x = layout.cardWidth + layout.columnGap;
      const width = layout.bounds.width + layout.columnGap / 2;
      return { key: own, context: { ...around, x, width: width - x }, all: { ...all, width } };
    }
    if (tree.pending?.actions[0].do !== 'expand') return { key: own, context: around, all };
    // Children are on their way, so the column that they will fill is shown too.
    const next = { ...own, x: own.x + layout.cardWidth + layout.columnGap };
    return { key: union(own, next), context: union(around, next), all: union(all, next) };
  };

  const showSelection = (id: number): void => {
    if (overlay?.cited) {
      const shot = shotOf({ key: id, context: [...overlay.cited] });
      const zoom = zoomToFit(shot.context, size);
      return glide(aim(shot, size, zoom >= ALL_CITED ? Math.min(zoom, reading) : least));
    }
    const shot = shotOf(familyOf(tree, id));
    const { zoom } = current();
    const legible = !afresh.current && (zoom >= least || layout.count <= SMALL_TREE);
    if (legible && isInView(shot.key, current(), size)) return;
    if (afresh.current && zoomToFit(shot.all, size) >= least)
      return glide(fit(shot.all, size, most));
    glide(aim(shot, size, legible ? zoom : reading));
  };

  const showSearch = (): void => {
    const marked = overlay?.highlighted?.filter((id) => id < tree.thoughts.length) ?? [];
    // Someone else's solutions are read from the problem on: their ends say little without it.
    const isOpening = tree.source && tree.end && !rewound.current && !isFiltering(filter);
    if (isOpening && isWorked(layout) && marked.length === 0) {
      const shot = shotOf({ key: 0, context: [] });
      return glide(
        zoomToFit(shot.all, size) >= reading ? fit(shot.all, size, most) : aim(shot, size, reading),
      );
    }
    const bushy =
      !layout.flows && layout.count > OVERVIEW && layout.columns.length <= OVERVIEW_LEVELS;
    if (bushy && marked.length === 0) {
      return glide(fit(layout.bounds, size, most));
    }
    const shot = shotOf(
      marked.length > 0 ? { key: marked[0], context: marked } : subjectAmong(tree, filter),
    );
    if (zoomToFit(shot.all, size) >= least) return glide(fit(shot.all, size, most));
    if (tree.end || marked.length > 0 || (afresh.current && isFiltering(filter))) {
      const zoom = zoomToFit(shot.context, size);
      if (zoom >= WHOLE_PATH * scale) return glide(aim(shot, size, Math.min(zoom, reading)));
      // What cannot be shown whole gains nothing by being small. In a large tree the key goes to
      // the middle, clear of the minimap.
      const context = layout.count > SMALL_TREE ? shot.key : shot.context;
      return glide(aim({ ...shot, context }, size, reading));
    }
    const needed = zoomToFit(shot.context, size) >= reading ? shot.context : shot.key;
    const settled =
      !afresh.current && current().zoom >= reading && isInView(needed, current(), size);
    if (!settled) glide(aim(shot, size, reading));
  };

  /** Going back in time moves nothing, unless that would leave the view empty. */
  const showPast = (): void => {
    const seen = (id: number): boolean =>
      isPlaced(layout, id) && isInView(boxOf(layout, id), current(), size);
    if (layout.count <= OVERVIEW && !tree.thoughts.some(({ id }) => seen(id))) showSearch();
  };

  useEffect(() => {
    hold.current = selected === null ? null : { id: selected, since: Date.now(), shown: false };
  }, [selected]);

  useEffect(() => {
    afresh.current = true;
    setFollowing(true);
  }, [largeType, filter]);

  // A new filter is a question, and its answer comes before the selection.
  useEffect(() => {
    if (isFiltering(filter) && filter.pathTo === undefined) hold.current = null;
  }, [filter]);

  useEffect(() => {
    if (width === 0 || layout.count === 0 || tree.thoughts.length === 0) return;
    if (fitting.current) glide(fit(shownBounds(), size, most));
    fitting.current = false;
    const before = last.current;
    last.current = { seq: tree.seq, past: tree.seq < whole.seq };
    rewound.current ||= before.past;
    const replaying = before.past && tree.seq > before.seq;
    const held = hold.current;
    if (held?.shown && (replaying || (tree.step?.time ?? 0) > held.since)) hold.current = null;

    if (hold.current && held && held.id < tree.thoughts.length && isPlaced(layout, held.id)) {
      if (following || !held.shown) showSelection(held.id);
      held.shown = true;
    } else if (following && tree.seq < before.seq) showPast();
    else if (following) showSearch();
    if (following) afresh.current = false;
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the camera moves for these alone
  }, [tree.seq, layout, selected, following, width, height, largeType, filter]);

  return {
    ready,
    following,
    interrupt,
    release,
    follow() {
      hold.current = null;
      setFollowing(true);
    },
    fitAll() {
      release();
      fitting.current = zoomToFit(shownBounds(), size) < least && controls.closeUp();
      if (!fitting.current) glide(fit(shownBounds(), size, most));
    },
    zoomBy(factor) {
      release();
      void flow.zoomTo(flow.getZoom() * factor);
    },
  };
}
