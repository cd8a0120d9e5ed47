import { say, type Phrase, type Thought, type Tree } from '@/lib/core';

/** How the samples that pass through a thought ended. */
export interface SampleEnds {
  total: number;
  right: number;
  wrong: number;
  /** The last thought of the earliest of them. */
  first: Thought;
}

const counted = new WeakMap<Tree, { thoughts: number; ends: Map<number, SampleEnds> }>();

/** Empty unless the run has several samples. */
export function sampleEndsOf(tree: Tree): ReadonlyMap<number, SampleEnds> {
  const { thoughts } = tree;
  const known = counted.get(tree);
  if (known?.thoughts === thoughts.length) return known.ends;
  const ends = new Map<number, SampleEnds>();
  const add = (id: number, more: SampleEnds): void => {
    const { total = 0, right = 0, wrong = 0 } = ends.get(id) ?? {};
    const sums = {
      total: total + more.total,
      right: right + more.right,
      wrong: wrong + more.wrong,
    };
    ends.set(id, { ...sums, first: more.first });
  };
  // A parent is older than its children, so one pass from the newest adds everything up.
  for (let id = thoughts.length - 1; id > 0; id--) {
    const { solution, final, parents } = thoughts[id];
    if (solution) {
      const [right, wrong] = [final?.right === true, final?.right === false].map(Number);
      add(id, { total: 1, right, wrong, first: thoughts[id] });
    }
    const below = ends.size > 0 && ends.get(id);
    if (below) add(parents[0], below);
  }
  if ((ends.get(0)?.total ?? 0) < 2) ends.clear();
  counted.set(tree, { thoughts: thoughts.length, ends });
  return ends;
}

export function sampleName({ solution }: Thought): Phrase {
  const number = (solution?.index ?? 0) + 1;
  return say(`Sample ${number}`, `样本 ${number}`);
}
