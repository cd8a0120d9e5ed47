import {
  formatScore,
  idsOf,
  joinPhrases,
  judgedIn,
  makeCut,
  say,
  scoreOf,
  termsAmong,
  twinsAmong,
  type CommonOptions,
  type Cut,
  type CutTerms,
  type Phrase,
  type Placing,
  type Thought,
  type Tree,
} from '@/lib/core';
import { lostTie, type WantedMark } from '../steps';
import { isAtLimit, tooDeep, TWIN } from './rules';
import { wonVote } from './tie-vote';

export interface CutOptions extends CommonOptions {
  width: number;
  ties: 'order' | 'keep-all' | 'vote';
}

/** What one level of a beam should look like under today's scores. */
interface LevelCut {
  record: Cut;
  /** The next beam, best first. */
  members: Thought[];
  marks: [Thought, WantedMark][];
  why: Phrase;
  /** Equals that straddle the cut and wait for a vote, and how many of them fit. */
  toVoteOn?: { nodes: number[]; room: number };
}

/**
 * `candidates` come by their parent's rank and then their place in the reply, which is the order
 * that breaks ties. `above` has the last level's depth, and the states of the levels so far.
 */
export function cutLevel(
  tree: Tree,
  candidates: Thought[],
  above: { depth: number; seen: Set<string> },
  { width, ties, maxDepth, checks }: CutOptions,
): LevelCut {
  const entrants = candidates.filter((it) => !isAtLimit(it, maxDepth));
  const voted = ties === 'vote' ? idsOf(entrants.filter(wonVote)) : [];
  const terms: CutTerms = {
    ...termsAmong(entrants, { width, ties }),
    ...(checks && twinsAmong(entrants, above.seen)),
    ...(voted.length > 0 && { voted }),
  };
  const { placings, kept, last, tie, needsVote } = makeCut(terms, judgedIn(tree));

  const ranked = Array.from(placings.keys(), (id) => tree.thoughts[id]);
  const placed = (placing: Placing): Thought[] =>
    ranked.filter(({ id }) => placings.get(id) === placing);
  const [twins, losers] = [placed('twin'), placed('tie')];
  const total = entrants.length - twins.length;
  const lowest = last === undefined ? undefined : tree.thoughts[last];
  const line = lowest ? scoreOf(lowest) : null;
  const reasons = reasonsFor(placed('kept').length, total, line);
  const tied = lowest && losers[0] ? tieMark(line, lostTie(losers[0], lowest)) : reasons.cut;
  const limit = tooDeep(maxDepth);
  const wanted = { ...reasons, tie: tied, twin: TWIN };
  return {
    record: { id: `depth ${above.depth + 1}`, level: true, ...terms, kept },
    members: kept.map((id) => tree.thoughts[id]),
    marks: [
      ...candidates.filter(({ id }) => !placings.has(id)),
      ...twins,
      ...ranked.filter(({ id }) => placings.get(id) !== 'twin'),
    ].map((thought) => {
      const placing = placings.get(thought.id);
      return [thought, placing ? wanted[placing] : limit];
    }),
    why: lowest ? sentence(kept.length, total, line, losers.length, twins.length) : NONE,
    toVoteOn: needsVote ? tie : undefined,
  };
}

const NONE = say('No thought of this level can go on.', '这一层没有可以继续的想法。');

function tieMark(line: number | null, lost: Phrase): WantedMark {
  const cut = formatScore(line);
  const why =
    line === null
      ? say('It has no score, and came too late in the order.', '它没有分数，且顺序靠后。')
      : say(
          `It tied with the cut at ${cut}, and ${lost.en}.`,
          `它与分数线 ${cut} 持平，${lost.zh}。`,
        );
  return { mark: 'pruned', cause: 'tie', why };
}

function reasonsFor(
  kept: number,
  total: number,
  line: number | null,
): Record<'kept' | 'cut', WantedMark> {
  const cut = formatScore(line);
  return {
    kept: {
      mark: 'open',
      cause: 'chosen',
      why: say(`It is in the best ${kept} of ${total}.`, `它在 ${total} 个想法中位列前 ${kept}。`),
    },
    cut: {
      mark: 'pruned',
      cause: 'cut',
      why: say(
        `It ranked below the cut of ${cut}; the best ${kept} of ${total} were kept.`,
        `它低于分数线 ${cut}；${total} 个想法中只保留前 ${kept} 个。`,
      ),
    },
  };
}

function sentence(
  kept: number,
  total: number,
  line: number | null,
  lostTies: number,
  twins: number,
): Phrase {
  const parts = [say(`Kept ${kept} of ${total}.`, `保留 ${total} 个中的 ${kept} 个。`)];
  if (line !== null && kept < total) {
    parts.push(say(`The cut was ${formatScore(line)}.`, `分数线是 ${formatScore(line)}。`));
    if (lostTies > 0) parts.push(say(`${lostTies} lost a tie.`, `${lostTies} 个因平分落选。`));
  }
  if (twins > 0) {
    parts.push(say(`${twins} more repeated a state.`, `另有 ${twins} 个状态重复，已合并。`));
  }
  return joinPhrases(...parts);
}
