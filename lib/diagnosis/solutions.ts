import { isOwnStep, mainLineOf, pathTo, type Thought, type Tree } from '@/lib/core';

/** A whole attempt at a problem: a sample, a labelled chain, or any line that ends in an answer. */
export interface Solution {
  /** Without the root. The last one has `final` if the solution gave an answer. */
  steps: Thought[];
  /** What its source or its run scored it. Only when there is one for each step are they by step. */
  scores: (number | null)[];
  /** Whether its answer passed the check; null when nothing can tell. */
  right: boolean | null;
}

function endsIn(tree: Tree): Thought[] {
  const marked = tree.thoughts.filter(({ solution }) => solution);
  return marked.length > 0
    ? marked.toSorted((a, b) => (a.solution?.index ?? 0) - (b.solution?.index ?? 0))
    : tree.thoughts.filter(({ final, kind }) => final && kind !== 'tally');
}

/** An agent's whole run is one solution, of its own steps, and its trial says whether it is right. */
export function solutionOfAgent(tree: Tree): Solution[] {
  const steps = mainLineOf(tree).filter(isOwnStep);
  const right = tree.source?.trial?.passed ?? steps.at(-1)?.final?.right ?? null;
  const scores = steps.map(({ judgement }) => judgement?.score ?? null);
  return steps.length > 0 && tree.end ? [{ steps, scores, right }] : [];
}

/** In the order in which they were sampled. */
export function solutionsOf(tree: Tree, ends = endsIn(tree)): Solution[] {
  // A sample that its source left unscored must not borrow the scores of steps that it shares.
  const recorded = ends.some(({ solution }) => solution?.scores);
  return ends.map(({ id, solution, final }) => {
    const steps = pathTo(tree, id).slice(1);
    const scores =
      solution?.scores ??
      steps.map(({ judgement }) => (recorded ? null : (judgement?.score ?? null)));
    return { steps, scores, right: final?.right ?? null };
  });
}

/** The model's samples, those that break off too. What a person wrote says nothing of the model. */
export function drawnSamples(tree: Tree): Solution[] {
  if (tree.thoughts.some(({ solution }) => solution)) return solutionsOf(tree);
  const ends = tree.thoughts.filter(
    ({ id, kind, final, children }) =>
      id > 0 && kind !== 'tally' && (final || children.length === 0),
  );
  return solutionsOf(tree, ends).filter(({ steps }) => !steps.some(({ byUser }) => byUser));
}
