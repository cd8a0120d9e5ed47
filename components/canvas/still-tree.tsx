import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import type { Tree } from '@/lib/core';
import { emphasisOf } from './emphasis';
import type { FaceContext } from './face';
import { fit } from './framing';
import { EVERYTHING } from './narrowing';
import { paintTree } from './paint';
import { farProjection } from './projection';
import { plainScene } from './scene';
import { usePainting } from './use-painting';

interface StillTreeProps {
  tree: Tree;
  whole: Tree;
  /** Whether it carries the attributes by which a program finds the page's tree. */
  marked: boolean;
  onPainted(): void;
}

/** The whole tree as the canvas paints it from afar, with no camera and so no React Flow. */
export function StillTree({ tree, whole, marked, onPainted }: StillTreeProps): ReactElement {
  const t = useT();
  const root = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [stage] = useState((): FaceContext => ({
    tree,
    scene: plainScene(whole),
    emphasis: emphasisOf({ tree, selected: null }, new Set()),
    collapsed: EVERYTHING.collapsed,
  }));
  useLayoutEffect(() => {
    const { clientWidth: width, clientHeight: height } = root.current!;
    setSize({ width, height });
  }, []);
  const canvas = usePainting(size, (brush) => {
    if (size.width === 0) return;
    const { layout } = stage.scene;
    const { x, y, zoom } = fit(layout.bounds, size, 1);
    paintTree(brush, stage, farProjection(layout, { transform: [x, y, zoom], ...size }), t);
  });
  const painted = useEffectEvent(onPainted);
  useEffect(() => void painted(), []);
  const mark = <T,>(value: T): T | undefined => (marked ? value : undefined);
  return (
    <div ref={root} data-thoughts={mark(tree.thoughts.length)} className="absolute inset-0">
      <div data-ready={mark(size.width > 0 || undefined)} className="size-full">
        <canvas ref={canvas} aria-hidden data-far={mark(true)} className="size-full" />
      </div>
    </div>
  );
}
