import { useMemo, useState } from 'react';
import { passagesOf, type Trace } from '@/lib/thinking';
import { cardsOf, cardKey, openedTo, type TraceCard, type Folding, type CardLevel } from './cards';
import { grownStarts } from './growing';
import type { Shown } from './shown';

/** The problem and the response have cards too. */
const END_CARDS = 2;
const FEWEST_GROUPS = 4;

/** The overview as it was last grouped, and the text that it was grouped from. */
interface Grouping {
  starts: number[];
  sentences: Trace['sentences'];
  /** The cards that the grid makes room for. */
  room: number;
}

export interface FoldingControls {
  cards: TraceCard[];
  level: CardLevel;
  room: number;
  /** Opens or closes every card. The overview is grouped afresh. */
  setLevel(level: CardLevel): void;
  open(card: TraceCard): void;
  /** Closes the opened card that this one is a part of. */
  close(card: TraceCard): void;
}

/** Groups the text evenly, after the cards of its first sentences that are to be `kept`. */
function groupingOf(shown: Shown, capacity: number, growing: boolean, kept?: Grouping): Grouping {
  const { trace, tree } = shown;
  const { sentences } = trace;
  if (growing && sentences.length <= capacity) return { starts: [], sentences: [], room: capacity };
  const [before, from] = [kept?.starts ?? [], kept?.sentences.length ?? 0];
  const rest = sentences.slice(from);
  // Where a person stepped in, a card begins.
  const steps = rest.flatMap(({ node }, at) => (tree.thoughts[node]?.branch?.how ? at : []));
  // A text that may still grow keeps a third of the room for what is to come.
  const room = growing ? Math.ceil((capacity * 2) / 3) : capacity - END_CARDS;
  const most = Math.max(FEWEST_GROUPS, room - before.length - steps.length);
  const groups =
    rest.length <= most
      ? rest.keys()
      : passagesOf({ ...trace, sentences: rest }, most).groups.map(({ first }) => first);
  const own = [...new Set([...groups, ...steps])].sort((a, b) => a - b).map((at) => from + at);
  const starts = [...before, ...own];
  return {
    starts,
    sentences,
    room: kept?.room ?? (growing ? capacity : starts.length + END_CARDS),
  };
}

/**
 * Which cards there are. `capacity` is how many fit the view, and `growing` that more may come.
 * They start opened down to the `linked` sentence.
 */
export function useFolding(
  shown: Shown,
  capacity: number,
  growing: boolean,
  linked = -1,
): FoldingControls {
  const { trace } = shown;
  const [grouping, setGrouping] = useState(() => groupingOf(shown, capacity, growing));
  const [level, setLevel] = useState<CardLevel>('overview');
  const [toggled, setToggled] = useState(() => {
    const starts = grownStarts(grouping.starts, grouping.sentences.length, trace.sentences);
    return openedTo(shown, starts, linked);
  });
  const regroup = (): void => {
    setGrouping(groupingOf(shown, capacity, growing));
    setToggled(new Map());
  };

  const { streaming } = shown;
  const [seen, setSeen] = useState({ capacity, sentences: trace.sentences, streaming });
  if (seen.capacity !== capacity || seen.sentences !== trace.sentences) {
    setSeen({ capacity, sentences: trace.sentences, streaming });
    const shared = sharedLength(seen.sentences, trace.sentences);
    const isOther = shared < seen.sentences.length;
    const drawn = grownStarts(grouping.starts, grouping.sentences.length, seen.sentences);
    const kept = {
      starts: drawn.filter((at) => at < shared),
      sentences: trace.sentences.slice(0, shared),
      room: grouping.room,
    };
    const cameWhole = shared < trace.sentences.length && !streaming && !seen.streaming;
    if (seen.capacity !== capacity) regroup();
    // The cards before the place where a person stepped in stay as they were.
    else if (isOther && growing) setGrouping(kept);
    else if (isOther) regroup();
    else if (cameWhole) setGrouping(groupingOf(shown, capacity, false, kept));
  }

  const folding = useMemo((): Folding => {
    // For one render after the text is switched, the grouping is of the text before.
    const known = grouping.starts.filter((at) => at < trace.sentences.length);
    return {
      starts: grownStarts(known, grouping.sentences.length, trace.sentences),
      level,
      toggled,
    };
  }, [grouping, trace, level, toggled]);
  const cards = useMemo(() => cardsOf(shown, folding), [shown, folding]);
  const toggle = (key: string, open: boolean): void => setToggled(new Map(toggled).set(key, open));
  return {
    ...{ cards, level, room: grouping.room },
    setLevel(next) {
      setLevel(next);
      regroup();
    },
    open: ({ from, within }) => toggle(cardKey(from, within.length), true),
    close: ({ within }) => void (within.length > 0 && toggle(within.at(-1)!.key, false)),
  };
}

function sharedLength(old: Trace['sentences'], now: Trace['sentences']): number {
  const differs = old.findIndex(({ node }, at) => now[at]?.node !== node);
  return differs < 0 ? old.length : differs;
}
