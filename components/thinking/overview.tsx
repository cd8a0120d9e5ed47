import { ReactFlowProvider } from '@xyflow/react';
import clsx from 'clsx';
import { useEffect, useMemo, useRef, useState } from 'react';
import type { KeyboardEvent, ReactElement, ReactNode } from 'react';
import { ZOOM_STEP, ZoomButtons } from '@/components/canvas/camera-bar';
import { useFindKey } from '@/components/canvas/use-find-key';
import { useThoughtNotes } from '@/components/notes/note-mark';
import { useT } from '@/lib/client/language';
import { CardFlow } from './card-flow';
import { placeOfSentence, type TraceCard, type CardLevel } from './cards';
import { passageFaceOf } from './face';
import { capacityOf, gridFor, type Size } from './grid';
import type { HeldAnswer } from './held-answers';
import { LevelSwitch } from './level-switch';
import type { PassageNode } from './passage-card';
import { nodeAt, placeOf, type Shown } from './shown';
import { useCardCamera } from './use-card-camera';
import { useFolding } from './use-folding';
import { useViewSize } from './use-view-size';

const LARGE_TYPE = 1.3;
/** In a narrower view the bar of controls takes a second row, of this height. */
const NARROW = { width: 600, row: 30 };

export interface OverviewProps {
  shown: Shown;
  held: readonly HeldAnswer[];
  /** More of this text may come. */
  growing: boolean;
  selected: number | null;
  /** The sentence that the text is scrolled to. */
  reading: number | null;
  /** Thoughts whose cards are ringed, have a branch, or hold the turn of the chance. */
  marked: ReadonlySet<number>;
  forks: readonly number[];
  turn: number | null;
  largeType?: boolean;
  /** Goes in the bar under the cards. */
  children: ReactNode;
  onFind(): void;
  onSelect(node: number | null): void;
  /** The cards were moved, and no longer show the sentence that the text is scrolled to. */
  onLeave(sentence: number): void;
}

/** A trace as a dozen or two cards, which open to passages and to sentences. */
export function TraceOverview(props: OverviewProps): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  useFindKey(root, props.onFind);
  const [size, measure] = useViewSize(root);
  return (
    <div
      ref={root}
      data-thoughts={props.shown.tree.thoughts.length}
      className="absolute inset-0 isolate overflow-clip bg-canvas text-ink"
    >
      {size && (
        <ReactFlowProvider>
          <Cards {...props} {...{ size, measure }} />
        </ReactFlowProvider>
      )}
    </div>
  );
}

function Cards(props: OverviewProps & { size: Size; measure(): void }): ReactElement {
  const { shown, held, growing, selected, reading, size, largeType, onSelect } = props;
  const t = useT();
  const scale = largeType ? LARGE_TYPE : 1;
  const row = size.width < NARROW.width ? NARROW.row : 0;
  const view = { width: size.width / scale, height: (size.height - row) / scale };
  const folding = useFolding(shown, capacityOf(view), growing, placeOf(shown, selected));
  const { cards } = folding;
  const grid = gridFor(folding.room, view);
  const camera = useCardCamera(grid, grid.zoom * scale, size.height);

  const last = placeOfSentence(cards, shown.responded ? shown.born : shown.born - 1);
  const holderOf = (node: number | null): number | null => {
    const at = placeOf(shown, node);
    return at === undefined || nodeAt(shown, at) === undefined ? null : placeOfSentence(cards, at);
  };
  const chosen = holderOf(selected);
  const read = reading === null ? null : placeOfSentence(cards, reading);
  // eslint-disable-next-line react-hooks/exhaustive-deps -- `cards` stands for `holderOf`
  const marked = useMemo(() => new Set([...props.marked].map(holderOf)), [props.marked, cards]);
  const [forks, turn] = [props.forks.map(holderOf), holderOf(props.turn)];
  const noted = Object.keys(useThoughtNotes()).map(Number);
  const holds = ({ id, from, to }: TraceCard, node: number): boolean => {
    const at = placeOf(shown, node) ?? -1;
    return id === node || (at >= from && at < to);
  };
  const dataOf = (place: number): PassageNode['data'] => ({
    face: passageFaceOf(shown, cards[place], held),
    lines: grid.lines,
    closes: cards[place].within.at(-1)?.from === cards[place].from,
    reading: place === read && place !== chosen,
    marked: marked.has(place),
    busy: shown.streaming && place === last,
    forks: forks.includes(place),
    turns: place === turn,
    noted: noted.filter((node) => holds(cards[place], node)),
  });

  const [panned, setPanned] = useState(false);
  const arriving = shown.streaming || shown.born < shown.trace.sentences.length;
  useReveal(camera.reveal, arriving && !panned ? last : null, camera.ready);
  useReveal(camera.reveal, read, camera.ready);
  useReveal(camera.reveal, chosen, camera.ready);

  const setLevel = (level: CardLevel): void => {
    folding.setLevel(level);
    props.measure();
    camera.fit(0);
    setPanned(false);
  };
  const fitAll = (): void => void (camera.fit(last + 1) || setLevel('overview'));
  const press = (card: TraceCard | null, knob?: string): void => {
    if (!card || !knob) onSelect(card?.id ?? null);
    else if (knob === 'close') folding.close(card);
    else if (card.to - card.from > 1) folding.open(card);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, target, currentTarget, altKey, ctrlKey, metaKey } = event;
    if (target !== currentTarget || altKey || ctrlKey || metaKey) return;
    const step = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -grid.rows, ArrowRight: grid.rows }[key];
    if (key === 'f') fitAll();
    else if (key === '+' || key === '=') camera.zoomBy(ZOOM_STEP);
    else if (key === '-') camera.zoomBy(1 / ZOOM_STEP);
    else if (chosen === null && ['ArrowUp', 'ArrowDown', 'Enter'].includes(key)) onSelect(0);
    else if (chosen === null) return;
    else if (step) onSelect(cards[Math.max(0, Math.min(last, chosen + step))].id);
    else if (key === 'Enter' && cards[chosen].to - cards[chosen].from > 1)
      folding.open(cards[chosen]);
    else if (key === 'Enter' || key === 'Backspace') folding.close(cards[chosen]);
    else if (key === 'Escape') onSelect(null);
    else return;
    event.preventDefault();
  };
  const onPan = (from: number, to: number): void => {
    setPanned(to < last);
    const atText = read ?? chosen ?? 0;
    const isLeft = from <= to && (atText < from || atText > to);
    if (isLeft) props.onLeave(from === 0 ? -1 : cards[from].from);
  };
  const face = chosen === null ? undefined : dataOf(chosen).face;

  return (
    <>
      <div
        role="group"
        tabIndex={0}
        aria-label={t('Overview of the thinking', '思考概览')}
        className="canvas-surface passages absolute inset-0"
        onKeyDown={onKeyDown}
      >
        <CardFlow
          {...{ shown, grid, cards, camera, dataOf, onPan }}
          count={last + 1}
          selected={chosen}
          onPress={press}
        />
        <span aria-live="polite" className="sr-only">
          {face && `${t(face.title)}: ${face.label}`}
        </span>
      </div>
      <div className="absolute right-14 bottom-0 left-0 flex flex-wrap items-center gap-x-1 rounded-tr-lg bg-canvas py-1.5 pr-1 pl-2">
        <LevelSwitch level={folding.level} onChange={setLevel} />
        <ZoomButtons camera={{ zoomBy: camera.zoomBy, fitAll }} />
        <div
          className={clsx(
            '@container flex grow items-center gap-1',
            row ? 'basis-full' : 'justify-end',
          )}
        >
          {props.children}
        </div>
      </div>
    </>
  );
}

function useReveal(reveal: (place: number) => void, place: number | null, ready: boolean): void {
  useEffect(() => {
    if (place !== null && ready) reveal(place);
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the camera moves for a new place alone
  }, [place, ready]);
}
