import type { Shown } from './shown';

/** Sentences by their places in the text, without the one at `to`. */
export interface SentenceRange {
  from: number;
  to: number;
}

/** A run of sentences, or the problem or the response, which hold none. */
export interface TraceCard extends SentenceRange {
  /** Its first thought. */
  id: number;
  /** The place of the card that it builds on, or -1. */
  parent: number;
  /** A check stands beside the line of the argument. */
  aside: boolean;
  /** Other cards of the line lie between it and its parent. */
  reachesBack: boolean;
  /** The opened cards that it lies in, from the outermost. */
  within: OpenedCard[];
}

export interface OpenedCard extends SentenceRange {
  key: string;
  /** By itself, and not with all the others. */
  singly: boolean;
}

/** How far every card is opened, unless a person has opened or closed it. */
export const LEVELS = ['overview', 'passages', 'sentences'] as const;
export type CardLevel = (typeof LEVELS)[number];

export interface Folding {
  /** Where the overview's cards begin. */
  starts: readonly number[];
  level: CardLevel;
  toggled: ReadonlyMap<string, boolean>;
}

/** It leaves out the end, which moves while the text arrives. */
export function cardKey(from: number, depth: number): string {
  return `${depth} ${from}`;
}

export function rangesOf(starts: readonly number[], end: number): SentenceRange[] {
  return starts.map((from, index) => ({ from, to: starts[index + 1] ?? end }));
}

/** What a card opens into: its passages, or the sentences of its only one. */
function partsOf(
  { trace }: Shown,
  { from, to }: SentenceRange,
): { parts: SentenceRange[]; passages: boolean } {
  const places = Array.from({ length: to - from }, (_, index) => from + index);
  const starts = places.filter((at) => at === from || trace.sentences[at].opens);
  const passages = starts.length > 1;
  return { parts: rangesOf(passages ? starts : places, to), passages };
}

/** In the order of the text, which is the order that they are drawn in. */
export function cardsOf(shown: Shown, { starts, level, toggled }: Folding): TraceCard[] {
  const { sentences } = shown.trace;
  const plain = { aside: false, reachesBack: false, within: [] };
  const cards: TraceCard[] = [{ ...plain, id: 0, from: 0, to: 0, parent: -1 }];
  let lastOnLine = 0;

  const add = (card: Omit<TraceCard, 'parent' | 'reachesBack'>, buildsOn: number): void => {
    const place = cards.length;
    const parent = placeOfSentence(cards, shown.places.get(buildsOn) ?? -1);
    const follows = cards[parent].aside ? parent === place - 1 : parent === lastOnLine;
    cards.push({ ...card, parent, reachesBack: !follows });
    if (!card.aside) lastOnLine = place;
  };
  const unfold = (range: SentenceRange, within: OpenedCard[]): void => {
    const { from, to } = range;
    const key = cardKey(from, within.length);
    const asked = toggled.get(key);
    if (to - from > 1 && (asked ?? level !== 'overview')) {
      const { parts, passages } = partsOf(shown, range);
      if (asked || passages || level === 'sentences') {
        const inside = [...within, { key, from, to, singly: asked === true }];
        return parts.forEach((part) => unfold(part, inside));
      }
    }
    const { node: id, parent } = sentences[from];
    add({ id, from, to, within, aside: shown.kinds[from] === 'check' }, parent);
  };
  for (const range of rangesOf(starts, sentences.length)) unfold(range, []);

  const { response } = shown;
  const end = sentences.length;
  if (response) add({ ...plain, id: response.id, from: end, to: end }, response.parents[0]);
  return cards;
}

/** The place of the card that holds a sentence. Before the first sentence is the problem. */
export function placeOfSentence(cards: readonly TraceCard[], sentence: number): number {
  let [low, high] = [0, cards.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (cards[middle].from <= sentence) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** With everything above this sentence opened, so that it has a card of its own. */
export function openedTo(shown: Shown, starts: number[], sentence: number): Folding['toggled'] {
  const toggled = new Map<string, boolean>();
  let ranges = rangesOf(starts, shown.trace.sentences.length);
  for (let depth = 0; ; depth++) {
    const range = ranges.find(({ from, to }) => from <= sentence && sentence < to);
    if (!range || range.to - range.from === 1) return toggled;
    toggled.set(cardKey(range.from, depth), true);
    ranges = partsOf(shown, range).parts;
  }
}
