import { useStoreApi } from '@xyflow/react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { isPlaced, thoughtNear, type LayoutOptions } from '@/lib/layout';
import { EVERYTHING, isFiltering, type Narrowing } from './narrowing';
import { boxInView } from './projection';
import type { TreeCanvasProps } from './props';
import { arrange, hasCard, plainScene, SMALL_TREE, type Scene } from './scene';

/** In a tree larger than this, the first few thoughts would stand too far apart to be read. */
const SPARSE = 1000;
/** A few times what a layout costs. */
const REST_MS_PER_THOUGHT = 0.02;

export interface SceneControls {
  scene: Scene;
  narrowing: Narrowing;
  narrow(change: Partial<Narrowing>): void;
  toggleBranch(id: number): void;
  openFold(parent: number): void;
  /** In the past, closes the gaps that later thoughts will fill. Gives whether anything moves. */
  closeUp(): boolean;
}

export function useScene(props: TreeCanvasProps): SceneControls {
  const { tree, whole = tree, selected, onSelect, overlay } = props;
  const store = useStoreApi();
  const [narrowing, setNarrowing] = useState(EVERYTHING);
  const previous = useRef<Scene>(null);
  const touched = useRef<number>(null);

  const past = tree.thoughts.length < whole.thoughts.length && tree.thoughts.length <= SPARSE;
  const [closedUp, setClosedUp] = useState(false);
  if (closedUp && !past) setClosedUp(false);
  const sparse = tree.thoughts.length <= SMALL_TREE && whole.thoughts.length > SPARSE;
  const early = past && (sparse || closedUp || overlay?.cited !== undefined);
  // A filter asks about the moment that is shown, so its answer cannot come from a later one.
  const basis = early || isFiltering(narrowing.filter) ? tree : whole;
  // A small tree is laid out at each event. A large one waits its turn, or it would starve input.
  const [turn, setTurn] = useState(0);
  const large = basis.thoughts.length > SPARSE;
  const seq = large ? null : basis.seq;

  /** The thought that keeps its place on screen while the others make room. */
  const pin = (): LayoutOptions['pin'] => {
    const layout = previous.current?.layout;
    if (!layout) return undefined;
    const { x, y, width, height } = boxInView(store.getState());
    const inView = (id: number | null): boolean =>
      id !== null &&
      isPlaced(layout, id) &&
      Math.abs(layout.middle[id] - y - height / 2) < height / 2;
    const id =
      [touched.current, selected, tree.focus].find(inView) ??
      thoughtNear(layout, x + width / 2, y + height / 2);
    return id === undefined ? undefined : { id, y: layout.middle[id] };
  };
  const scene = useMemo(
    () =>
      previous.current || overlay || narrowing !== EVERYTHING
        ? arrange(basis, narrowing, overlay, pin())
        : plainScene(basis),
    // eslint-disable-next-line react-hooks/exhaustive-deps -- `seq` and `turn` stand for the tree
    [basis, seq, turn, narrowing, overlay],
  );
  const stale = scene.seq !== basis.seq;
  useEffect(() => {
    if (!stale) return;
    const timer = setTimeout(() => setTurn(turn + 1), scene.wanted.length * REST_MS_PER_THOUGHT);
    return () => clearTimeout(timer);
  }, [stale, turn, scene]);
  useEffect(() => {
    previous.current = scene;
    touched.current = null;
  }, [scene]);

  const hidden = selected !== null && selected < scene.wanted.length && !hasCard(scene, selected);
  if (hidden && !narrowing.revealed.includes(selected)) {
    setNarrowing({ ...narrowing, revealed: [...narrowing.revealed, selected] });
  }

  const narrow = (change: Partial<Narrowing>): void =>
    setNarrowing((before) => ({ ...before, revealed: [], ...change }));
  return {
    scene,
    narrowing,
    narrow,
    closeUp() {
      const moves = past && basis !== tree;
      if (moves) setClosedUp(true);
      return moves;
    },
    toggleBranch(id) {
      const collapsed = new Set(narrowing.collapsed);
      if (!collapsed.delete(id)) collapsed.add(id);
      touched.current = id;
      narrow({ collapsed });
      // A selection further down would hold its branch open.
      if (selected !== null && collapsed.has(id)) onSelect(id);
    },
    openFold(parent) {
      touched.current = parent;
      setNarrowing({ ...narrowing, opened: new Set(narrowing.opened).add(parent) });
    },
  };
}
