import { PRACTICE_MODEL, type Continuation, type RolloutCount, type Tree } from '@/lib/core';
import { endOfTrace, type Trace } from '@/lib/thinking';
import { rate } from '@/lib/diagnosis/statistics';
import { worthOf } from './noise';
import { changeIn, type ChanceChange, type Counted, type TurnDirection } from './turn';

export interface ChancePoint {
  /** 0 is the bare problem, and 7 the end of sentence 7. */
  place: number;
  node: number;
  chance: number;
  /** Absent where a file gives the share alone. */
  count?: Omit<Counted, 'place'>;
  /** 95%, and wide enough for the unchecked rollouts to have ended either way. */
  interval?: [number, number];
}

/** The chance of ending right along one text, from one source. */
export interface ChanceCurve {
  /** Null for a file's own figures. */
  model: string | null;
  continuation?: Continuation;
  points: ChancePoint[];
  /** A trace that ended right can only have been won, and one that ended wrong lost. */
  ways: TurnDirection[];
  /** `node` is its first sentence. Null when no change stands out from the noise. */
  turn: (ChanceChange & { node: number }) | null;
  /** A file gives no counts: the noise was judged from its figures, or they are too few for that. */
  noise: 'counted' | 'judged' | 'unknown';
}

type Counts = Record<number, RolloutCount | undefined>;

/** The best evidence comes first: a real model's rollouts, a file's figures, then the simulator's. */
export function chancesAlong(tree: Tree, trace: Trace, counts: Counts = {}): ChanceCurve[] {
  const [own, recorded] = [ownChance(tree, trace, counts), recordedChance(tree, trace)];
  const both = own?.model === PRACTICE_MODEL ? [recorded, own] : [own, recorded];
  return both.filter((it) => it !== undefined);
}

/** The thought at each place. */
export function nodesOf({ sentences }: Trace): number[] {
  return [0, ...sentences.map(({ node }) => node)];
}

export function waysOf(tree: Tree, trace: Trace): TurnDirection[] {
  // On the page, a text may hold sentences that are still arriving.
  const isStored = (trace.sentences.at(-1)?.node ?? 0) < tree.thoughts.length;
  const right = (isStored ? endOfTrace(tree, trace)?.final?.right : null) ?? null;
  return right === null ? ['won', 'lost'] : [right ? 'won' : 'lost'];
}

export function countedAlong(trace: Trace, counts: Counts): Counted[] {
  return nodesOf(trace).flatMap((node, place) => {
    const { right = 0, total = 0, unchecked = 0 } = counts[node] ?? {};
    return total > 0 ? { place, right, total, unchecked } : [];
  });
}

function ownChance(tree: Tree, trace: Trace, counts: Counts): ChanceCurve | undefined {
  const [nodes, counted] = [nodesOf(trace), countedAlong(trace, counts)];
  if (counted.length === 0) return undefined;
  const used = counted.map(({ place }) => counts[nodes[place]]!);
  const ways = waysOf(tree, trace);
  const askedAgain = used.find(({ continuation }) => continuation === 'asked-again');
  return {
    model: [...new Set(used.map(({ model }) => model))].join(', '),
    continuation: (askedAgain ?? used[0]).continuation,
    points: counted.map((it) => pointOf(it, nodes[it.place])),
    ...{ ways, turn: withNode(changeIn(counted, ways), nodes), noise: 'counted' },
  };
}

function recordedChance(tree: Tree, trace: Trace): ChanceCurve | undefined {
  const nodes = nodesOf(trace);
  const points = nodes.flatMap((node, place): ChancePoint | [] => {
    const { successRate: chance, rollouts: total } = tree.thoughts[node]?.recorded ?? {};
    if (chance === undefined) return [];
    if (total === undefined) return { place, node, chance };
    return {
      ...pointOf({ place, right: Math.round(chance * total), total, unchecked: 0 }, node),
      chance,
    };
  });
  if (points.length === 0) return undefined;
  const ways = waysOf(tree, trace);
  const isCounted = points.every(({ count }) => count);
  const total = isCounted ? 0 : worthOf(points.map(({ chance }) => chance));
  if (total === undefined) return { model: null, points, ways, turn: null, noise: 'unknown' };

  const counted = points.map(({ place, chance, count }) => ({
    place,
    ...(count ?? { right: Math.round(chance * total), total, unchecked: 0 }),
  }));
  const change = changeIn(counted, ways);
  const turn = withNode(change && { ...change, ...figuresAround(change, points) }, nodes);
  return { model: null, points, ways, turn, noise: isCounted ? 'counted' : 'judged' };
}

/** The file's own figures, and not the counts that stood in for them. */
function figuresAround(
  { first, last }: ChanceChange,
  points: ChancePoint[],
): Pick<ChanceChange, 'before' | 'after'> {
  const [early, late] = [
    points.filter((it) => it.place < first),
    points.filter((it) => it.place >= last),
  ];
  const mean = (some: ChancePoint[]): number =>
    some.reduce((sum, it) => sum + it.chance, 0) / some.length;
  if (first === last) return { before: mean(early.slice(-1)), after: late[0].chance };
  return { before: mean(early), after: mean(late) };
}

function pointOf({ place, ...count }: Counted, node: number): ChancePoint {
  const { right, total, unchecked } = count;
  const [least, most] = [right, right + unchecked].map((it) => rate(it, total + unchecked));
  return { place, node, chance: right / total, count, interval: [least.low, most.high] };
}

function withNode(change: ChanceChange | null, nodes: number[]): ChanceCurve['turn'] {
  return change && { ...change, node: nodes[change.first] };
}
