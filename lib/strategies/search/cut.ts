import {
  formatScore,
  joinPhrases,
  say,
  scoreOf,
  type CommonOptions,
  type Phrase,
  type Thought,
} from '@/lib/core';
import { byScore, lostTie, type WantedMark } from '../steps';
import { isAtLimit, tooDeep, TWIN } from './rules';
import { wonVote } from './tie-vote';

export interface CutOptions extends CommonOptions {
  width: number;
  ties: 'order' | 'keep-all' | 'vote';
}

/** What one level of a beam should look like under today's scores. */
export interface Cut {
  /** The next beam, best first. */
  members: Thought[];
  marks: [Thought, WantedMark][];
  why: Phrase;
  /** Set when equal scores straddle the cut: those thoughts, and how many of them fit. */
  tie?: { thoughts: Thought[]; room: number };
}

/**
 * `candidates` come by their parent's rank and then their place in the reply, which is the order
 * that breaks ties. `seen` holds the states of the levels above.
 */
export function cutLevel(candidates: Thought[], seen: Set<string>, options: CutOptions): Cut {
  const { width, ties, maxDepth } = options;
  const marks: [Thought, WantedMark][] = [];
  const limitMark = tooDeep(maxDepth);
  const isKept = (thought: Thought): boolean => thought.userMark?.mark === 'kept';
  const keys = new Set(candidates.filter(isKept).map(({ key }) => key));
  const isTwin = ({ key }: Thought): boolean =>
    options.checks && key !== undefined && (seen.has(key) || keys.has(key));

  const ranked: Thought[] = [];
  for (const thought of candidates.toSorted(byScore)) {
    if (isAtLimit(thought, maxDepth)) marks.push([thought, limitMark]);
    else if (!isKept(thought) && isTwin(thought)) marks.push([thought, TWIN]);
    else ranked.push(thought);
    keys.add(thought.key);
  }

  const last = ranked[Math.min(width, ranked.length) - 1];
  const line = last ? scoreOf(last) : null;
  const level = ranked.filter((thought) => scoreOf(thought) === line);
  const tied = ties === 'keep-all' ? level : level.filter((it) => byScore(it, last) === 0);
  const above = ranked.indexOf(tied[0]);
  const room = ties === 'keep-all' ? tied.length : Math.min(tied.length, width - above);
  const order = ties === 'vote' ? tied.toSorted((a, b) => +wonVote(b) - +wonVote(a)) : tied;
  const chosen = new Set([...ranked.slice(0, Math.max(0, above)), ...order.slice(0, room)]);

  const reasons = reasonsFor(chosen.size, ranked.length, line);
  const losers = level.filter((thought) => !chosen.has(thought));
  const tie = losers.length > 0 ? tieMark(line, lostTie(losers[0], last)) : reasons.cut;
  for (const thought of ranked) {
    const lost = scoreOf(thought) === line ? tie : reasons.cut;
    marks.push([thought, chosen.has(thought) ? reasons.kept : lost]);
  }
  const members = ranked.filter((thought) => chosen.has(thought) || isKept(thought));
  const twins = marks.filter(([, mark]) => mark === TWIN).length;
  return {
    members,
    marks,
    why: last ? sentence(members.length, ranked.length, line, losers.length, twins) : NONE,
    tie: room < tied.length ? { thoughts: tied, room } : undefined,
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
