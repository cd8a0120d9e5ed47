import {
  annotationsOf,
  type Annotations,
  type Catalogue,
  type Run,
  type Tally,
  type Tree,
} from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { candidatesOf, type Candidate } from './candidates';
import { findLoss, type Evidence, type Finding } from './loss';
import { samplesOf, type Samples } from './selection/samples';
import { taskOf, truthsOf } from './truth';

/** A run with its truth worked out. */
export interface Examination extends Evidence {
  finding: Finding;
  /** Whether its strategy draws whole solutions, and chooses among them. */
  sampled: boolean;
}

export function examine(tree: Tree, catalogue: Catalogue, known: Annotations = {}): Examination {
  const task = taskOf(tree.spec, catalogue);
  const strategy = catalogue.strategies.find(({ id }) => id === tree.spec.strategy);
  const searches = strategy?.searches ?? false;
  const evidence = { tree, task, ...truthsOf(tree, task, known), searches };
  return { ...evidence, finding: findLoss(evidence), sampled: strategy?.samples ?? false };
}

/** A stored run with its labels and rollouts. The tree may be the live one, so never change it. */
export function examineRun(workspace: Workspace, id: string, at?: number): Examination {
  const { store, environment } = workspace;
  return examine(workspace.tree(id, at), environment.catalogue, annotationsOf(store, id));
}

/** What a batch's report needs of one run. It holds no tree, so a large batch fits in memory. */
export interface RunRecord {
  run: Run;
  finding: Finding;
  candidates: Candidate[];
  samples: Samples | null;
  byRole: Record<string, Tally>;
}

export function recordOf(run: Run, examination: Examination): RunRecord {
  const { tree, finding } = examination;
  const candidates = candidatesOf(run.id, examination);
  const samples = samplesOf(examination, examination.sampled);
  return { run, finding, candidates, samples, byRole: structuredClone({ ...tree.spend.byRole }) };
}
