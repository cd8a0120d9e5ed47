import { useCallback, type ReactElement } from 'react';
import { TreeCanvas, type TreeCanvasProps } from '@/components/canvas';
import { useRun, useSession, useTree } from '@/lib/client/run-context';

export type StageProps = Pick<TreeCanvasProps, 'overlay' | 'largeType'>;

/** The canvas, showing the session's moment. It fills its parent. */
export function RunStage(props: StageProps): ReactElement {
  const session = useSession();
  const tree = useTree();
  const whole = useRun((state) => state.whole);
  const version = useRun((state) => state.version);
  const selected = useRun((state) => state.selected);
  const calls = useRun((state) => (state.following ? state.calls : undefined));
  const select = useCallback((id: number | null) => session.select(id), [session]);
  return (
    <TreeCanvas
      {...props}
      {...{ tree, whole, version, calls }}
      selected={selected !== null && selected < tree.thoughts.length ? selected : null}
      onSelect={select}
    />
  );
}
