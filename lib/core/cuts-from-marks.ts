import { termsAmong, twinsAmong, type Cut } from './cut';
import { groupBy } from './group-by';
import { byScore, idsOf, isCut } from './status';
import type { Thought } from './thought';
import type { Tree } from './tree';

/**
 * The migration for logs of the first version, which hold marks and no cuts. The strategies that
 * could have written one are fixed, so only here may a cut be read from a strategy's name.
 */
export function cutsFromVersion1Marks(tree: Tree): Cut[] {
  const { strategy, options } = tree.spec;
  if (strategy === 'beam' || strategy === 'greedy') return levelCuts(tree);
  const { threshold } = options;
  return typeof threshold === 'number' ? thresholdCuts(tree, threshold) : cutsAmongSiblings(tree);
}

/** Where a source says only which thoughts it pruned, each family had as many places as it kept. */
export function cutsAmongSiblings(tree: Tree): Cut[] {
  const lost = (it: Thought): boolean => it.mark?.mark === 'pruned' && it.mark.cause === 'cut';
  return groupBy(contenders(tree), ({ parents }) => parents[0])
    .filter((family) => family.some(lost))
    .map((family) => {
      const kept = idsOf(family.filter((it) => !lost(it)));
      const id = `under ${family[0].parents[0]}`;
      return { id, rule: { width: kept.length }, entrants: idsOf(family), kept };
    });
}

function thresholdCuts(tree: Tree, threshold: number): Cut[] {
  const lost = (it: Thought): boolean => isCut(it) && it.mark?.cause === 'threshold';
  const entrants = contenders(tree).filter((it) => it.judgement || it.mark?.cause !== 'twin');
  return groupBy(entrants, ({ bornAt }) => bornAt)
    .filter((family) => wasDecided(tree, family))
    .map((family) => ({
      id: `born ${family[0].bornAt}`,
      ...termsAmong(family, { threshold }),
      kept: idsOf(family.filter((it) => !lost(it))),
    }));
}

function levelCuts(tree: Tree): Cut[] {
  const { strategy, options } = tree.spec;
  const { ties } = options;
  const seen = new Set<string | undefined>();
  let places = new Map([[0, 0]]);
  const awake = contenders(tree).filter(({ dormant }) => !dormant);
  return groupBy(awake, ({ depth }) => depth).flatMap((born): Cut[] => {
    if (!wasDecided(tree, born)) return [];
    // A log of someone else's lists a level in its own order, which is the order of birth.
    const place = ({ parents }: Thought): number => places.get(parents[0]) ?? 0;
    const level = tree.source ? born : born.toSorted((a, b) => place(a) - place(b));
    const kept = level.filter((it) => !isCut(it)).sort(byScore);
    // It may also change its width from level to level, so what it kept says more than its settings.
    const asLogged = tree.source !== null && kept.length < level.length;
    const given = strategy === 'greedy' ? 1 : options.width;
    const width = typeof given === 'number' && !asLogged ? given : kept.length;
    const merges = options.checks !== false;
    const cut: Cut = {
      id: `depth ${level[0].depth}`,
      level: true,
      ...termsAmong(level, { width, ...((ties === 'keep-all' || ties === 'vote') && { ties }) }),
      ...(merges && twinsAmong(level, seen)),
      voted: idsOf(level.filter(({ mark }) => mark?.mark === 'open' && mark.cause === 'tie')),
      kept: idsOf(kept),
    };
    places = new Map(kept.map(({ id }, index) => [id, index]));
    for (const { key, final } of kept) if (!final) seen.add(key);
    return [cut];
  });
}

/** A cut that drops nothing leaves no mark, so it shows only in that the search went on. */
function wasDecided(tree: Tree, thoughts: Thought[]): boolean {
  const isAnswer = (id: number): boolean => tree.end?.node === id && !tree.thoughts[id].ruling;
  return thoughts.some(
    ({ id, mark, expansions }) => mark !== null || expansions.length > 0 || isAnswer(id),
  );
}

function contenders(tree: Tree): Thought[] {
  const { source, spec } = tree;
  const scoresAll = !source && spec.evaluator.kind !== 'none';
  return tree.thoughts.filter((it) => {
    if (it.id === 0 || it.userMark?.mark === 'pruned') return false;
    if (it.mark?.mark === 'pruned' && it.mark.cause === 'depth') return false;
    if (it.judgement !== null) return true;
    // Our own searches cut nothing before it has its score.
    return it.ruling === undefined && (!scoresAll || it.userScore !== null);
  });
}
