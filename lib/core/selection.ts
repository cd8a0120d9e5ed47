/** One of a problem's samples, as a way of choosing sees it: never with the answer key. */
export interface SampleEntry {
  /** Equal for answers that mean the same. Null when it gave no answer, so it casts no vote. */
  group: number | null;
  score: number | null;
}

export interface VoteCount {
  /** The places of its samples, in order. */
  voters: number[];
  weight: number;
}

/** What rounding can add to a sum or a product, as a share of it: 0.1 + 0.2 ties with 0.3. */
const ROUNDING = 1e-14;

export function isTied(a: number, b: number): boolean {
  return Math.abs(a - b) <= ROUNDING * Math.max(a, b);
}

/** The place of the highest figure, and of the earliest in a tie. Null ranks below any figure. */
export function placeOfBest(figures: readonly (number | null)[]): number | undefined {
  const most = figures.reduce<number>((top, it) => Math.max(top, it ?? -1), -1);
  if (figures.length === 0) return undefined;
  return most < 0 ? 0 : figures.findIndex((it) => it !== null && isTied(it, most));
}

/** Numbers the answers by meaning, in order of first appearance. */
export function groupAnswers(
  meanings: readonly (string | null)[],
  same?: (a: string, b: string) => boolean,
): (number | null)[] {
  const groups: string[][] = [];
  const known = new Map<string, number>();
  return meanings.map((meaning) => {
    if (meaning === null) return null;
    if (!known.has(meaning)) {
      // "3" is the same as "3 apples" and as "3 pears", so an answer must match all of its group.
      const found = same ? groups.findIndex((all) => all.every((it) => same(meaning, it))) : -1;
      const group = found >= 0 ? found : groups.push([]) - 1;
      groups[group].push(meaning);
      known.set(meaning, group);
    }
    return known.get(meaning)!;
  });
}

/** Each answer's summed scores, in order of first appearance. An unscored sample adds nothing. */
export function countWeights(entries: readonly SampleEntry[]): VoteCount[] {
  const counts = new Map<number, VoteCount>();
  entries.forEach(({ group, score }, place) => {
    if (group === null) return;
    const count = counts.get(group) ?? { voters: [], weight: 0 };
    count.voters.push(place);
    count.weight += score ?? 0;
    counts.set(group, count);
  });
  return [...counts.values()];
}

function byVote(entries: readonly SampleEntry[]): number | undefined {
  const counts = countWeights(entries);
  const winner = placeOfBest(counts.map(({ weight }) => weight));
  return winner === undefined ? undefined : counts[winner].voters[0];
}

/** Each gives the place of the sample that it chooses. A vote gives its answer's first sample. */
export const PICKS = {
  first: (entries) => (entries.length > 0 ? 0 : undefined),
  majority: (entries) => byVote(entries.map(({ group }) => ({ group, score: 1 }))),
  best: (entries) => placeOfBest(entries.map(({ score }) => score)),
  weighted: byVote,
} satisfies Record<string, (entries: readonly SampleEntry[]) => number | undefined>;
