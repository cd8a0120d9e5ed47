import { z } from 'zod';
import { groupBy } from './group-by';
import { idsOf } from './status';
import { scoreSchema, thoughtId, type Thought } from './thought';

/** How scores become decisions: the best few are kept, or all that reach a threshold. */
export const cutRuleSchema = z.union([
  z.strictObject({
    width: z.int().nonnegative(),
    /** The default is `order`. */
    ties: z.enum(['order', 'keep-all', 'vote']).optional(),
  }),
  z.strictObject({ threshold: scoreSchema }),
]);
export type CutRule = z.infer<typeof cutRuleSchema>;

const ids = z.array(thoughtId);

/** All that decides a cut, but for the evaluator's scores. */
export const cutTermsSchema = z.object({
  rule: cutRuleSchema,
  /** In the order that breaks ties. */
  entrants: ids,
  /** Entrants with one state. The best of each group stands for it. */
  twins: z.array(ids).optional(),
  /** Entrants whose state an earlier cut has kept. */
  seen: ids.optional(),
  /** Entrants that won a vote on a tie. */
  voted: ids.optional(),
  /** A person's scores, which replace the evaluator's and win a tie. */
  userScores: z.array(z.tuple([thoughtId, scoreSchema])).optional(),
  /** What a person keeps, beside the places. */
  userKept: ids.optional(),
});
export type CutTerms = z.infer<typeof cutTermsSchema>;

/** A cut as a log records it. */
export const cutSchema = cutTermsSchema.extend({
  /** A later cut with the same id replaces this one. */
  id: z.string(),
  /** It is of a whole level, which is dropped when the thoughts above it are. */
  level: z.literal(true).optional(),
  /** The entrants that went on. */
  kept: ids,
});
export type Cut = z.infer<typeof cutSchema>;

/** `tie` scored as high as one that is `kept`; a `twin` repeats a state and did not compete. */
export type Placing = 'kept' | 'cut' | 'tie' | 'twin';

export interface CutResult {
  /** What the rule makes of each entrant, best first. A person's keep does not change it. */
  placings: Map<number, Placing>;
  /** The entrants that go on, best first, with those that a person keeps. */
  kept: number[];
  /** The entrant in the last place. A threshold has no places. */
  last?: number;
  /** Equals that straddle the last place, and how many of them fit. */
  tie?: { nodes: number[]; room: number };
  /** The rule puts that tie to a vote, and none has been held that fills its places. */
  needsVote: boolean;
}

/** Makes a cut, for a search and for any later trial of other scores. Unscored ranks last. */
export function makeCut(terms: CutTerms, judged: (id: number) => number | null): CutResult {
  const { rule, entrants } = terms;
  const [userScores, userKept] = [new Map(terms.userScores), new Set(terms.userKept)];
  const score = (id: number): number | null => userScores.get(id) ?? judged(id);
  const compare = (a: number, b: number): number =>
    (score(b) ?? -1) - (score(a) ?? -1) || +userScores.has(b) - +userScores.has(a);
  const order = entrants.toSorted(compare);
  const placings = new Map(order.map((id): [number, Placing] => [id, 'twin']));
  const ranked = withoutTwins(order, terms, userKept);
  const goingOn = (): number[] =>
    ranked.filter((id) => placings.get(id) === 'kept' || userKept.has(id));

  if ('threshold' in rule) {
    const { threshold } = rule;
    for (const id of ranked) placings.set(id, isBelow(score(id), threshold) ? 'cut' : 'kept');
    return { placings, kept: goingOn(), needsVote: false };
  }

  const last: number | undefined = ranked[Math.min(rule.width, ranked.length) - 1];
  const level = ranked.filter((id) => last !== undefined && score(id) === score(last));
  const tied = rule.ties === 'keep-all' ? level : level.filter((id) => compare(id, last) === 0);
  const above = Math.max(0, ranked.indexOf(tied[0]));
  const room = rule.ties === 'keep-all' ? tied.length : Math.min(tied.length, rule.width - above);
  const voted = new Set(rule.ties === 'vote' ? terms.voted : []);
  const winners = tied.toSorted((a, b) => +voted.has(b) - +voted.has(a)).slice(0, room);
  for (const id of ranked) placings.set(id, 'cut');
  for (const id of level) placings.set(id, 'tie');
  for (const id of [...ranked.slice(0, above), ...winners]) placings.set(id, 'kept');

  const tie = room < tied.length ? { nodes: tied, room } : undefined;
  const isSettled = !tie || tied.filter((id) => voted.has(id)).length === room;
  return { placings, kept: goingOn(), last, tie, needsVote: rule.ties === 'vote' && !isSettled };
}

/** What could not be scored is given the benefit of the doubt. */
export function isBelow(score: number | null, threshold: number): boolean {
  return (score ?? 1) < threshold;
}

function withoutTwins(order: number[], terms: CutTerms, userKept: Set<number>): number[] {
  if (!terms.twins && !terms.seen) return order;
  const groups = new Map(terms.twins?.flatMap((group) => group.map((id) => [id, group] as const)));
  const taken = new Set([...userKept].map((id) => groups.get(id)));
  const seen = new Set(terms.seen);
  return order.filter((id) => {
    const group = groups.get(id);
    const repeats = seen.has(id) || (group !== undefined && taken.has(group));
    taken.add(group);
    return userKept.has(id) || !repeats;
  });
}

/** The terms of a cut among these thoughts, with what a person has said of them. */
export function termsAmong(entrants: Thought[], rule: CutRule): CutTerms {
  const userScores = entrants
    .filter(({ userScore }) => userScore !== null)
    .map(({ id, userScore }): [number, number] => [id, userScore!]);
  const userKept = idsOf(entrants.filter(({ userMark }) => userMark?.mark === 'kept'));
  const terms: CutTerms = { rule, entrants: idsOf(entrants) };
  if (userScores.length > 0) terms.userScores = userScores;
  if (userKept.length > 0) terms.userKept = userKept;
  return terms;
}

/** Which of these thoughts have one state, and which have a state that is already `seen`. */
export function twinsAmong(
  thoughts: Thought[],
  seen: ReadonlySet<string | undefined>,
): Pick<Cut, 'twins' | 'seen'> {
  const keyed = thoughts.filter(({ key }) => key !== undefined);
  const twins = groupBy(keyed, ({ key }) => key).filter(({ length }) => length > 1);
  const repeats = keyed.filter(({ key }) => seen.has(key));
  return {
    ...(twins.length > 0 && { twins: twins.map(idsOf) }),
    ...(repeats.length > 0 && { seen: idsOf(repeats) }),
  };
}

/** The evaluator's own scores, as `makeCut` asks for them. */
export function judgedIn({ thoughts }: { thoughts: Thought[] }): (id: number) => number | null {
  return (id) => thoughts[id].judgement?.score ?? null;
}

/** Every thought that a cut names. */
export function idsInCut(cut: CutTerms & { kept?: number[] }): number[] {
  const { entrants, twins = [], seen = [], voted = [], userKept = [], kept = [] } = cut;
  const scored = cut.userScores?.map(([id]) => id) ?? [];
  return [entrants, twins.flat(), seen, voted, scored, userKept, kept].flat();
}
