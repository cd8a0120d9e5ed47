import { LoaderCircle } from 'lucide-react';
import type { ReactElement } from 'react';
import { useT } from '@/lib/client/language';
import { boxOf, thoughtsAround, type Box } from '@/lib/layout';
import type { FaceContext } from './face';
import { hasCard } from './scene';

/** The end of a reply that is worth showing. */
const TAIL = 400;
const ALONE_HEIGHT = 104;

/** The place where a call's thoughts will appear, with the reply so far. */
export interface WaitingCall {
  parent: number;
  box: Box;
  text: string;
}

/** A call that will give children waits beside their parent, where there is room for it. */
export function waitingCards({ tree, scene, emphasis }: FaceContext, ids: number[]): WaitingCall[] {
  const { layout } = scene;
  return ids.flatMap((parent) => {
    const call = emphasis.calls.get(parent);
    if (!call || emphasis.awaited.get(parent) !== 'other' || !hasCard(scene, parent)) return [];
    const beside = boxOf(layout, parent);
    const height = emphasis.calls.size === 1 ? ALONE_HEIGHT : beside.height;
    const x = beside.x + layout.cardWidth + layout.columnGap;
    const box = { ...beside, x, y: layout.middle[parent] - height / 2, height };
    const overlaps = (id: number): boolean =>
      id < tree.thoughts.length &&
      Math.abs(layout.middle[id] - layout.middle[parent]) < (layout.height[id] + height) / 2;
    return thoughtsAround(layout, box).some(overlaps) ? [] : [{ parent, box, text: call.text }];
  });
}

export function WaitingCard({ box, text }: WaitingCall): ReactElement {
  const { x, y, width, height } = box;
  return (
    <div className="absolute" style={{ transform: `translate(${x}px, ${y}px)`, width, height }}>
      <StreamingText text={text} className="thought-waiting" />
    </div>
  );
}

export function StreamingText(props: { text: string; className: string }): ReactElement {
  const t = useT();
  const tail = props.text.slice(-TAIL).trim();
  return (
    <div className={props.className} data-streaming>
      <LoaderCircle aria-hidden size={12} className="mt-0.5 shrink-0 animate-spin text-accent" />
      <div className="flex max-h-full min-w-0 flex-col justify-end overflow-hidden">
        <span className="wrap-anywhere whitespace-pre-line">
          {tail || t('Asking the model…', '正在询问模型…')}
        </span>
      </div>
    </div>
  );
}
