import { makeCut, type Cut, type CutTerms } from '@/lib/core';

type Scores = (id: number) => number | null;

export interface Decision {
  before: boolean;
  /** Null when it is tied, and the rule would put the tie to a vote that was never held. */
  after: boolean | null;
  /** It is kept now, but only because it comes before an equal. */
  byOrder: boolean;
  /** The old scores would not have given the recorded decision either. */
  notByScore: boolean;
}

/**
 * Makes a recorded cut again with other scores, and gives the decision on each of `judged`. Twins
 * are one state, so they have one decision, under the twin that stood for them.
 */
export function cutAgain(
  cut: Cut,
  judged: ReadonlySet<number>,
  scores: { before: Scores; after: Scores },
): Map<number, Decision> {
  const terms = termsAmongJudged(cut, judged);
  const [was, is] = [makeCut(terms, scores.before), makeCut(terms, scores.after)];
  const [recorded, byOld, byNew] = [cut, was, is].map(({ kept }) => new Set(kept));
  const twins = new Map(cut.twins?.flatMap((group) => group.map((id) => [id, group] as const)));
  const userKept = new Set(cut.userKept);
  const tied = new Set(is.tie?.nodes.filter((id) => !userKept.has(id)));
  const wasScored = terms.entrants.some((id) => scores.before(id) !== null);

  const standing = terms.entrants.filter((id) => was.placings.get(id) !== 'twin');
  return new Map(
    standing.map((id): [number, Decision] => {
      const state = twins.get(id) ?? [id];
      const among = (some: Set<number>): boolean => state.some((it) => some.has(it));
      const before = among(recorded);
      const after = is.needsVote && among(tied) ? null : among(byNew);
      // Someone else's search may have drawn lots. What its scores did not decide, ours do not flip.
      const notByScore = wasScored && among(byOld) !== before && after === among(byOld);
      const byOrder = after === true && among(tied);
      return [id, { before, after: notByScore ? before : after, byOrder, notByScore }];
    }),
  );
}

/** An entrant that cannot be shown to an evaluator keeps its fate, and so its place. */
function termsAmongJudged(cut: Cut, judged: ReadonlySet<number>): CutTerms {
  const { rule } = cut;
  const entrants = cut.entrants.filter((id) => judged.has(id));
  if (!('width' in rule)) return { ...cut, entrants };
  const width = Math.max(0, rule.width - placesHeld(cut, judged));
  return { ...cut, entrants, rule: { ...rule, width } };
}

export function placesHeld({ kept, userKept = [] }: Cut, judged: ReadonlySet<number>): number {
  return kept.filter((id) => !judged.has(id) && !userKept.includes(id)).length;
}
