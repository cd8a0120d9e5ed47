import { isRecord } from '@/lib/formats/text/parse-json';

export interface LoggedOperation {
  name: string;
  thoughts: ListedThought[];
}

/** A thought as one operation lists it. One that is scored or kept is listed again there. */
export interface ListedThought {
  state: unknown;
  score?: number;
  solved?: boolean;
  /** None for a child of the problem. */
  parents: ListedThought[];
  /** Whether its edge comes from an equal state, and not only from the order of the operations. */
  matched: boolean;
  /** What a `keep` operation that chose this thought left behind. */
  beat: ListedThought[];
}

const MAKES_THOUGHTS = new Set(['generate', 'aggregate', 'improve']);

/** Fills in each entry's parents, which Graph of Thoughts does not write out. */
export function inferEdges(operations: LoggedOperation[]): void {
  /** For each state, its entries that no later operation has taken up. */
  const free = new Map<string, ListedThought[]>();
  const latest = new Map<string, ListedThought>();
  const used = new Set<ListedThought>();
  /** The results that wait to be merged, oldest first. */
  let lanes: ListedThought[][] = [];
  let previous: ListedThought[] = [];

  for (const { name, thoughts } of operations) {
    if (thoughts.length === 0) continue;
    lanes = lanes.filter((lane) => !lane.some((entry) => used.has(entry)));
    const merged = lanes.length > 0 ? lanes.slice(0, 2).flat() : previous;
    thoughts.forEach((entry, index) => {
      const key = keyOf(entry);
      const original = MAKES_THOUGHTS.has(name) ? undefined : take(free.get(key) ?? [], entry);
      const copied = original ?? (MAKES_THOUGHTS.has(name) ? undefined : latest.get(key));
      entry.matched = copied !== undefined;
      if (copied) entry.parents = [copied];
      else if (name === 'aggregate') entry.parents = merged;
      else entry.parents = likeliest(previous, entry, index / thoughts.length);
      for (const parent of entry.parents) used.add(parent);
    });

    if (name.startsWith('keep')) {
      const choseAmongThem = previous.includes(thoughts[0].parents[0]);
      if (choseAmongThem) thoughts[0].beat = previous.filter((entry) => !used.has(entry));
      lanes.push(thoughts);
    }
    // Stacked so that the newest operation is drawn on first, and its thoughts in their order.
    for (const entry of thoughts.toReversed()) {
      const key = keyOf(entry);
      latest.set(key, entry);
      if (!free.has(key)) free.set(key, []);
      free.get(key)?.push(entry);
    }
    previous = thoughts;
  }
}

function keyOf({ state }: ListedThought): string {
  return JSON.stringify(state);
}

function take(stack: ListedThought[], { score }: ListedThought): ListedThought | undefined {
  const index = stack.findLastIndex((it) => it.score === undefined || it.score === score);
  return index < 0 ? stack.pop() : stack.splice(index, 1)[0];
}

/** A new state inherits its parent's other fields. Where those do not tell, its place does. */
function likeliest(
  candidates: ListedThought[],
  { state }: ListedThought,
  place: number,
): ListedThought[] {
  if (candidates.length <= 1) return candidates;
  const shared = candidates.map((candidate) => fieldsShared(candidate.state, state));
  const most = shared.reduce((a, b) => Math.max(a, b));
  const best = candidates.filter((_, index) => shared[index] === most);
  return [best[Math.floor(place * best.length)]];
}

function fieldsShared(a: unknown, b: unknown): number {
  if (!isRecord(a) || !isRecord(b)) return 0;
  return Object.keys(a).filter((name) => name !== 'current' && a[name] === b[name]).length;
}
