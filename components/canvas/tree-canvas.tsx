'use client';

import { ReactFlowProvider } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import {
  useCallback,
  useDeferredValue,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
} from 'react';
import { useT } from '@/lib/client/language';
import { CameraBar, ZOOM_STEP } from './camera-bar';
import './canvas.css';
import { cardTextOf } from './card-text';
import { emphasisOf } from './emphasis';
import type { FaceContext } from './face';
import { findThoughts } from './find';
import { FindBox } from './find-box';
import { Flow } from './flow';
import { Minimap } from './minimap';
import { Outline } from './outline';
import type { TreeCanvasProps } from './props';
import { SMALL_TREE } from './scene';
import { Toolbar } from './toolbar';
import { useCamera } from './use-camera';
import { useFindKey } from './use-find-key';
import { useScene } from './use-scene';
import { neighbourOf } from './walk';

/** A run's tree at one moment. All of its state is its own, so several can share a page. */
export function TreeCanvas(props: TreeCanvasProps): ReactElement {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}

function Canvas(props: TreeCanvasProps): ReactElement {
  const { tree, selected, onSelect, overlay } = props;
  const t = useT();
  const root = useRef<HTMLDivElement>(null);
  const surface = useRef<HTMLDivElement>(null);
  const controls = useScene(props);
  const { scene, narrowing, toggleBranch } = controls;
  const camera = useCamera(props, controls);
  const [outlined, setOutlined] = useState(false);
  const [query, setQuery] = useState<string | null>(null);
  const openFind = useCallback(() => setQuery((typed) => typed ?? ''), []);
  useFindKey(root, openFind);

  const born = tree.thoughts.length;
  const sought = useDeferredValue(query ?? '');
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `born` stands for the tree's contents
  const matches = useMemo(() => findThoughts(tree, sought), [tree, born, sought]);
  const marked = useMemo(
    () => new Set(matches.concat(overlay?.highlighted ?? [])),
    [matches, overlay],
  );
  const emphasis = emphasisOf(props, marked);
  const stage: FaceContext = { tree, scene, emphasis, overlay, collapsed: narrowing.collapsed };
  const chosen = selected === null ? undefined : tree.thoughts[selected];

  // While the camera frames a small tree, a minimap would only cover what it frames.
  const mapped = camera.ready && (!camera.following || scene.layout.count > SMALL_TREE);

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (target !== surface.current || altKey || ctrlKey || metaKey) return;
    if (key === 'f') camera.fitAll();
    else if (key === '+' || key === '=') camera.zoomBy(ZOOM_STEP);
    else if (key === '-') camera.zoomBy(1 / ZOOM_STEP);
    else if (!chosen && ['ArrowUp', 'ArrowDown', 'Enter'].includes(key)) onSelect(tree.focus);
    else if (!chosen) return;
    else if (key.startsWith('Arrow'))
      onSelect(neighbourOf(scene, tree, chosen.id, key) ?? chosen.id);
    else if (key === 'Enter') toggleBranch(chosen.id);
    else if (key === 'Escape') onSelect(null);
    else return;
    event.preventDefault();
  };
  const closeFind = (): void => {
    setQuery(null);
    surface.current?.focus();
  };
  const findBox = query !== null && (
    <FindBox {...{ query, matches, selected, onSelect }} onQuery={setQuery} onClose={closeFind} />
  );

  return (
    <div
      ref={root}
      data-thoughts={born}
      className="isolate flex size-full overflow-clip bg-canvas text-ink"
    >
      {outlined && born > 0 && (
        <Outline stage={stage} onSelect={onSelect} onToggle={toggleBranch} />
      )}
      <div
        ref={surface}
        role="group"
        tabIndex={0}
        aria-label={t('Tree of thoughts', '想法树')}
        className="canvas-surface relative min-w-0 grow"
        onKeyDown={onKeyDown}
      >
        <Flow stage={stage} camera={camera} controls={controls} onSelect={onSelect} />
        <Toolbar
          {...{ stage, controls, findBox, outlined }}
          onFind={openFind}
          onOutline={setOutlined}
        />
        <CameraBar camera={camera} />
        {mapped && <Minimap stage={stage} onMove={camera.release} />}
        <span aria-live="polite" className="sr-only">
          {!outlined && chosen && cardTextOf(tree, chosen).label}
        </span>
      </div>
    </div>
  );
}
