import {
  childrenOf,
  stateKeysOf,
  pathTo,
  say,
  withStateChanges,
  type Birth,
  type Draft,
  type Phrase,
  type Problem,
  type Tree,
} from '@/lib/core';

/** Gives drafts their ids and parents. */
export function birthsFrom(tree: Tree, node: number, drafts: Draft[]): Birth[] {
  const first = tree.thoughts.length;
  const births = drafts.map((draft, index): Birth => {
    if (!('after' in draft || 'parents' in draft)) {
      return Object.assign({ id: first + index, parents: [node] }, draft);
    }
    const { after = [], parents = [], ...fields } = draft;
    const named = [...after.map((earlier) => first + earlier), ...parents];
    return { id: first + index, parents: named.length > 0 ? named : [node], ...fields };
  });
  return withStateChanges(births, (id) => births[id - first] ?? tree.thoughts[id]);
}

/**
 * Rules out a child that repeats a sibling or returns to an ancestor's state. These never stop
 * being repeats. Equal states under different parents are merged by the strategy, as it selects.
 */
export function ruleOutRepeats(
  tree: Tree,
  problem: Problem,
  node: number,
  drafts: Draft[],
): Draft[] {
  const checks = tree.spec.options.checks !== false;
  const siblings = childrenOf(tree, tree.thoughts[node]).filter((it) => it.ruling !== 'illegal');
  const [keys, texts] = [new Set(checks ? stateKeysOf(problem, siblings) : []), new Set<string>()];
  const isKeyed = ({ key }: Pick<Draft, 'key'>): boolean => checks && key !== undefined;
  for (const sibling of siblings) if (!isKeyed(sibling)) texts.add(sibling.text);
  const repeatsSibling = (draft: Draft): boolean => {
    const [seen, identity] = isKeyed(draft) ? [keys, draft.key!] : [texts, draft.text];
    const isRepeat = seen.has(identity);
    seen.add(identity);
    return isRepeat;
  };
  const loops = ({ key }: Draft): boolean =>
    checks &&
    key !== undefined &&
    (tree.expandedByKey.has(key) || tree.thoughts[node].key === key) &&
    pathTo(tree, node).some((ancestor) => ancestor.key === key);

  const repeats = new Set<number>();
  const ruled = drafts.map((draft, index): Draft => {
    if (draft.after || draft.ruling === 'illegal') return draft;
    const remark = repeatsSibling(draft) ? SIBLING : loops(draft) ? LOOP : undefined;
    if (!remark) return draft;
    repeats.add(index);
    return { ...draft, ruling: 'duplicate', remark, final: undefined };
  });
  if (repeats.size === 0) return ruled;
  // A move that the rules added follows every child, so dropping one shifts no index.
  return ruled.filter((draft) => !draft.after?.some((index) => repeats.has(index)));
}

const SIBLING: Phrase = say(
  'An earlier sibling already reaches this state.',
  '前面的兄弟节点已经到达这个状态。',
);
const LOOP: Phrase = say(
  'This returns to a state that is already on its path.',
  '这一步回到了路径上已经出现过的状态。',
);
