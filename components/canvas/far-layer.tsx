import { useStore } from '@xyflow/react';
import type { ReactElement } from 'react';
import { shallow } from 'zustand/shallow';
import { useT } from '@/lib/client/language';
import type { FaceContext } from './face';
import { paintTree } from './paint';
import { farProjection } from './projection';
import { usePainting } from './use-painting';

/** The tree from too far out for cards, on one canvas. */
export function FarLayer({ stage }: { stage: FaceContext }): ReactElement {
  const t = useT();
  const view = useStore((state) => farProjection(stage.scene.layout, state), shallow);
  const canvas = usePainting(view, (brush) => paintTree(brush, stage, view, t));
  return <canvas ref={canvas} aria-hidden data-far className="absolute inset-0 size-full" />;
}
