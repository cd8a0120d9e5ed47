import { useEffect, useRef } from 'react';
import { shallow } from 'zustand/shallow';
import { boxOf } from '@/lib/layout';
import { faceOf, type FaceContext } from './face';
import type { ThoughtNode } from './thought-card';
import type { WaitingCall } from './waiting-card';

/** React Flow renders a node again when its object changes, so an unchanged card keeps its own. */
export function useNodes(stage: FaceContext, ids: number[], waiting: WaitingCall[]): ThoughtNode[] {
  const { scene, emphasis } = stage;
  const before = useRef<ThoughtNode[]>([]);
  const known = new Map(before.current.map((node) => [node.id, node]));

  const nodeOf = (id: number): ThoughtNode => {
    const { x, y, width, height } = boxOf(scene.layout, id);
    const waitsBeside = waiting.some(({ parent }) => parent === id);
    const streaming = waitsBeside ? undefined : emphasis.calls.get(id)?.text;
    const face = { ...faceOf(stage, id), streaming };
    const old = known.get(String(id));
    const node: ThoughtNode = {
      id: String(id),
      type: 'thought',
      position: reuse(old?.position, { x, y }),
      width,
      height,
      measured: reuse(old?.measured, { width, height }),
      selected: id === emphasis.selected,
      data: reuse(old?.data, face),
    };
    return reuse(old, node);
  };
  const nodes = reuse(before.current, ids.filter((id) => !scene.folds.has(id)).map(nodeOf));
  useEffect(() => {
    before.current = nodes;
  });
  return nodes;
}

function reuse<T>(old: T | undefined, fresh: T): T {
  return old !== undefined && shallow(old, fresh) ? old : fresh;
}
