import type { Mark, Thought } from './thought';

export type ThoughtStatus = 'open' | 'pruned' | 'dormant' | 'illegal' | 'duplicate' | 'solved';

/** Where no judge spoke, a data set's success rate stands in. Grading reads the judgement alone. */
export function scoreOf(thought: Thought): number | null {
  return thought.userScore ?? thought.judgement?.score ?? thought.recorded?.successRate ?? null;
}

/** Higher scores first, and unscored last. Sorting is stable, so other ties keep their order. */
export function byScore(a: Thought, b: Thought): number {
  return (scoreOf(b) ?? -1) - (scoreOf(a) ?? -1) || byHand(a, b);
}

/** A person's score wins a tie. */
export function byHand(a: Thought, b: Thought): number {
  return Number(b.userScore !== null) - Number(a.userScore !== null);
}

export function idsOf(thoughts: Thought[]): number[] {
  return thoughts.map(({ id }) => id);
}

/** The mark in force. */
export function markOf(thought: Thought): Mark | null {
  return thought.userMark ?? thought.mark;
}

/** Whether the thought itself is cut off, whatever its ancestors are. */
export function isCut(thought: Thought): boolean {
  const mark = markOf(thought)?.mark;
  return mark === 'pruned' || mark === 'duplicate';
}

/** Whether the task's rules have closed the thought, which no edit can change. */
export function isRuledOut(thought: Thought): boolean {
  return thought.ruling !== undefined && thought.ruling !== 'solved';
}

/** Whether a search may work on the thought. */
export function isLive(thought: Thought): boolean {
  return !thought.dormant && !isCut(thought) && !isRuledOut(thought);
}

export function statusOf(thought: Thought): ThoughtStatus {
  if (thought.ruling === 'illegal' || thought.ruling === 'duplicate') return thought.ruling;
  if (thought.dormant) return 'dormant';
  if (isCut(thought)) return markOf(thought)?.mark === 'duplicate' ? 'duplicate' : 'pruned';
  if (thought.ruling === 'dead-end') return 'pruned';
  return thought.ruling === 'solved' || thought.won ? 'solved' : 'open';
}
