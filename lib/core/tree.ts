import { completeSpec } from './complete-spec';
import type { Cut } from './cut';
import type { Effect } from './effect';
import type { Action, Author, CallRef, Envelope, EventBody, EventOf, Source } from './events';
import type { Phrase } from './phrase';
import { emptyRecordedTotals, type RecordedTotals } from './recorded-totals';
import type { RunSpec } from './spec';
import { scoreOf, statusOf, type ThoughtStatus } from './status';
import { emptyTally, type Tally } from './tally';
import type { Thought } from './thought';
import type { Json } from './validate';

export interface Backtrack {
  seq: number;
  from: number;
  to: number;
  by: Author;
  why?: Phrase;
  calls: string[];
}

/** A person's edit that has not been taken back, with the event that would do so. */
export interface Edit {
  seq: number;
  node: number;
  inverse: EventBody;
  intervention?: Envelope['intervention'];
}

/** A run at one moment. It is a fold of the log, and `apply` changes it in place. */
export interface Tree {
  seq: number;
  spec: RunSpec;
  source: Source | null;
  /** Indexed by id, which is the order of birth. The root is 0. */
  thoughts: Thought[];
  focus: number;
  /** The latest step, and what is left of its work. */
  step: EventOf<'step'> | null;
  pending: { by: Author; actions: Action[]; done: number } | null;
  notes: Record<string, Json>;
  /** The latest record of each cut. `cutsOf` gives those that stand. */
  cuts: Map<string, Cut>;
  end: EventOf<'end'> | null;
  /** The budget turned a call away, and neither it nor what is spent has changed since. */
  refused: boolean;
  backtracks: Backtrack[];
  /** How many expansions and simulations there have been. */
  expansions: number;
  simulations: number;
  /** The thought whose simulation has not been backed up yet. */
  simulated: number | null;
  /** For each state, the shallowest thought that was expanded with it. */
  expandedByKey: Map<string, number>;
  edits: Edit[];
  /** What will come of the latest event, if that is a person's edit. */
  effect: Effect | null;
  /** Thoughts whose score or mark a person changed since the strategy last finished a step. */
  touched: number[];
  /** The last of those edits chose the focus: it was a backtrack or a new thought. */
  focusChosen: boolean;
  /** Rises with each event that is not the strategy's own, which makes derived caches stale. */
  revision: number;
  /** Rises with each event that changes something. */
  changes: number;
  calls: Map<string, CallRef>;
  /** `saved` is what answers reused from the journal would have cost. */
  spend: { total: Tally; saved: Tally; byRole: Record<string, Tally> };
  workMs: number;
  recorded: RecordedTotals;
}

export function emptyTree(): Tree {
  return {
    seq: 0,
    spec: completeSpec({ task: '', input: '', strategy: '', model: '' }),
    source: null,
    thoughts: [],
    focus: 0,
    step: null,
    pending: null,
    notes: {},
    cuts: new Map(),
    end: null,
    refused: false,
    backtracks: [],
    expansions: 0,
    simulations: 0,
    simulated: null,
    expandedByKey: new Map(),
    edits: [],
    effect: null,
    touched: [],
    focusChosen: false,
    revision: 0,
    changes: 0,
    calls: new Map(),
    spend: { total: emptyTally(), saved: emptyTally(), byRole: Object.create(null) },
    workMs: 0,
    recorded: emptyRecordedTotals(),
  };
}

export function childrenOf(tree: Tree, thought: Thought): Thought[] {
  return thought.children.map((id) => tree.thoughts[id]);
}

/** The first parent; undefined for the root. */
export function parentOf(tree: Tree, thought: Thought): Thought | undefined {
  return tree.thoughts[thought.parents[0]];
}

/** The thought's state, or that of its nearest ancestor that has one. */
export function stateAt(tree: Tree, id: number): Json | undefined {
  let at: Thought | undefined = tree.thoughts[id];
  while (at && at.state === undefined) at = parentOf(tree, at);
  return at?.state;
}

/** From the root to the thought, by first parents. */
export function pathTo(tree: Tree, id: number): Thought[] {
  const path: Thought[] = [];
  for (let at: Thought | undefined = tree.thoughts[id]; at; at = parentOf(tree, at)) path.push(at);
  return path.reverse();
}

/** The thoughts and all of their ancestors through every parent, in order of birth. */
export function lineageOf(tree: Tree, from: number | number[]): Thought[] {
  const ids = new Set([from].flat());
  for (const at of ids) for (const parent of tree.thoughts[at].parents) ids.add(parent);
  return [...ids].sort((a, b) => a - b).map((at) => tree.thoughts[at]);
}

/** The thoughts that led to the run's answer; empty when it has none. */
export function winningPath(tree: Tree): Thought[] {
  const { end } = tree;
  const found = end?.outcome === 'solved' || end?.outcome === 'answered';
  if (!found || end.node === undefined) return [];
  const last = tree.thoughts[end.node];
  if (last.kind !== 'tally') return lineageOf(tree, end.node);
  // A tally descends from every chain, but only those that voted for its answer led to it.
  const voters =
    (last.meta?.voters as number[] | undefined) ??
    last.parents.filter((id) => tree.thoughts[id].meaning === last.meaning);
  return [...lineageOf(tree, voters.length > 0 ? voters : last.parents), last];
}

/** The tree as `GET /api/runs/:id/tree` gives it. */
export interface TreeView {
  seq: number;
  focus: number;
  thoughts: (Details & {
    id: number;
    parents: number[];
    depth: number;
    text: string;
    score: number | null;
    status: ThoughtStatus;
  })[];
}

/** Given when asked for. `raw` is a score before it was scaled. */
type Details = Partial<
  Pick<Thought, 'kind' | 'speaker' | 'duration' | 'usage' | 'error' | 'tool'>
> & {
  raw?: number;
};

export function viewOf(tree: Tree, details = false): TreeView {
  const thoughts = tree.thoughts.map((thought) => {
    const { id, parents, depth, text } = thought;
    const view = { id, parents, depth, text, score: scoreOf(thought), status: statusOf(thought) };
    if (!details) return view;
    const { kind, speaker, duration, usage, error, tool, judgement } = thought;
    return { ...view, kind, raw: judgement?.raw, speaker, duration, usage, error, tool };
  });
  return { seq: tree.seq, focus: tree.focus, thoughts };
}
