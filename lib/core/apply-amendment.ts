import type { Amendment } from './amendment';
import { addRecorded } from './recorded-totals';
import type { Tree } from './tree';

export function applyAmendment(tree: Tree, { node, ...fields }: Amendment): void {
  const before = tree.thoughts[node];
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  // A new object, since views keep what they worked out from a thought under the thought itself.
  const after = {
    ...before,
    ...Object.fromEntries(given.map(([name, it]) => [name, it ?? undefined])),
  };
  addRecorded(tree.recorded, before, -1);
  addRecorded(tree.recorded, after);
  tree.thoughts[node] = after;
  tree.changes += 1;
}
