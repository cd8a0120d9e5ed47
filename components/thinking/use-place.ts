import { useState } from 'react';
import { toastError } from '@/components/ui';
import { useCorrections } from '@/lib/client/corrections';
import { useRun, useSession } from '@/lib/client/run-context';
import type { SentenceRange } from './cards';
import { placeOf, type Shown } from './shown';
import type { ScrollRequest } from './use-text-scroll';

/** Where the person is in a text. The cards, the text and the strip all follow it. */
export interface ReadingPlace {
  selected: number | null;
  /** The sentences that the text shows, and the one that a person has scrolled to. */
  inView: SentenceRange | null;
  reading: number | null;
  jump: ScrollRequest | null;
  /** A parent is being chosen for the selected sentence. */
  picking: boolean;
  setPicking(picking: boolean): void;
  select(node: number | null): void;
  /** A press on a card or a sentence, which may be that choice. */
  press(node: number | null): void;
  scrollTo(sentence: number): void;
  onView(range: SentenceRange, byHand: boolean): void;
}

/** `cited` is a thought that a lesson or a diagnosis speaks of. */
export function usePlace(shown: Shown, cited?: number): ReadingPlace {
  const session = useSession();
  const { correct } = useCorrections();
  const selected = useRun((state) => state.selected);
  const [inView, setInView] = useState<SentenceRange | null>(null);
  const [reading, setReading] = useState<number | null>(null);
  const [jump, setJump] = useState<ScrollRequest | null>(null);
  const [picking, setPicking] = useState(false);
  const goTo = (at: number | undefined): void => {
    if (at === undefined) return;
    setJump({ to: at });
    setReading(null);
  };

  const [at, citedAt] = [placeOf(shown, selected), placeOf(shown, cited ?? null)];
  const [seen, setSeen] = useState<{ selected: number | null; at?: number; citedAt?: number }>();
  if (seen?.selected !== selected || seen.at !== at || seen.citedAt !== citedAt) {
    setSeen({ selected, at, citedAt });
    if (seen?.selected !== selected) setPicking(false);
    if (seen?.citedAt !== citedAt && citedAt !== undefined) goTo(citedAt);
    else goTo(at);
  }

  const select = (node: number | null): void => {
    // Pressing what is selected already brings the text back to it.
    if (node === selected) goTo(at);
    session.select(node);
  };
  return {
    ...{ selected, inView, reading, jump, picking, setPicking, select },
    press(parent) {
      if (!picking || parent === null || selected === null) return select(parent);
      correct?.({ node: selected, parent }).then(() => setPicking(false), toastError);
    },
    scrollTo(sentence) {
      goTo(sentence);
      setReading(sentence);
    },
    onView(range, byHand) {
      setInView((old) => (old?.from === range.from && old.to === range.to ? old : range));
      if (byHand) setReading(range.from < 0 ? -1 : Math.floor((range.from * 2 + range.to) / 3));
    },
  };
}
