import { say, type Move, type Phrase } from '@/lib/core';
import { excerpt } from '@/lib/core/markup';
import { KIND_NAMES } from '@/lib/layout';
import { isTelling } from '@/lib/thinking';
import { MOVE_NAMES } from '@/lib/thinking/move-names';
import type { TraceCard } from './cards';
import { sentenceText } from './rows';
import type { Shown } from './shown';
import type { HeldAnswer } from './held-answers';

const LABEL_LENGTH = 260;
/** A card has room for a dozen words, and its heading already says what these do. */
const FILLER =
  /^(?:(?:(?:wait|hmm+|okay|ok|alright|alternatively|now|well|so|hold on)[,.]|but|so) +|(?:嗯|好的?|等等|不过|但是|那么|或者)[，。])+/i;

/** The first letter of a word that another follows, and so of no variable. */
const OPENING_WORD = /^[a-z](?=[a-z']+,? \w)/;

/** What a card shows at one moment. */
export interface PassageFace {
  kind: 'problem' | 'answer' | 'sentence' | 'step' | 'approach' | 'check' | 'abandoned';
  /** It sets the colour. A card of ordinary steps has none. */
  move?: Move;
  title: Phrase;
  label: string;
  from: number;
  count: number;

  /** Where the answer changes, the last that it changes to. */
  candidate?: { answer: string; right: boolean | null };
  /** Part of it was abandoned, or all. */
  hasAbandoned: boolean;
  /** Most of it says again what was said before. */
  repeats: boolean;
  byUser: boolean;
}

const KINDS = {
  step: { title: say('Steps', '步骤'), move: undefined },
  approach: { title: say('Another way', '换个思路'), move: 'explore' },
  check: { title: say('Check', '检查'), move: 'check' },
  abandoned: { title: say('Abandoned', '已放弃'), move: undefined },
} as const;

export function passageFaceOf(
  shown: Shown,
  card: TraceCard,
  held: readonly HeldAnswer[],
): PassageFace {
  const { tree, trace, born } = shown;
  const { id, from } = card;
  const to = Math.min(card.to, born);
  const plain = { from, count: 0, hasAbandoned: false, repeats: false, byUser: false };
  if (card.from === card.to) {
    const { text, final } = id === 0 ? tree.thoughts[0] : shown.response!;
    const kind = id === 0 ? 'problem' : 'answer';
    const candidate = final?.answer ? final : undefined;
    const label = excerpt(text, LABEL_LENGTH);
    return { ...plain, kind, title: KIND_NAMES[kind], label, candidate };
  }
  const abandoned = shown.abandoned.slice(from, to);
  const kind = abandoned.every(Boolean) ? 'abandoned' : shown.kinds[from];
  const repeated = (shown.loops ?? []).reduce(
    (sum, { first, last }) => sum + Math.max(0, Math.min(to, last + 1) - Math.max(from, first)),
    0,
  );
  const { move, opens } = trace.sentences[from];
  const isNamed = kind === 'abandoned' || card.to - from > 1 || (opens && kind === 'approach');
  return {
    ...(isNamed ? { kind, ...KINDS[kind] } : { kind: 'sentence', move, title: MOVE_NAMES[move] }),
    from,
    count: to - from,
    label: labelOf(shown, from, to),

    candidate: held.findLast((it) => it.from >= from && it.from < to),
    hasAbandoned: abandoned.includes(true),
    repeats: repeated * 2 > to - from,
    byUser: tree.thoughts[id]?.byUser ?? false,
  };
}

/** The opening words, from the first sentence that says something. */
function labelOf({ trace, tree }: Shown, from: number, to: number): string {
  const opening = [from, from + 1, from + 2].filter((at) => at < to);
  const byUser = tree.thoughts[trace.sentences[from].node]?.byUser;
  const first = opening.find((at) => byUser || isTelling(sentenceText(trace, at))) ?? from;
  const { start } = trace.sentences[first];
  const written = trace.text.slice(start, trace.sentences[to - 1].end);
  const words = excerpt(written, LABEL_LENGTH).replace(/```\w* ?/g, '');
  const rest = to - from > 1 && !byUser ? words.replace(FILLER, '') : words;
  return rest === words || rest === ''
    ? words
    : rest.replace(OPENING_WORD, (it) => it.toUpperCase());
}
