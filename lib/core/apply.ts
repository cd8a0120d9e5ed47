import { applyAmendment } from './apply-amendment';
import type { CallRef, EventOf, RunEvent } from './events';
import { addVisits, applyMarks, hasCutAncestor } from './marks';
import { addRecorded } from './recorded-totals';
import { changedState } from './step-list';
import { addCall, emptyTally, TOOL_ROLE } from './tally';
import type { Birth } from './thought';
import { emptyTree, stateAt, type Tree } from './tree';
import { editOf } from './undo';

/** Folds a log, or its events up to `at`. */
export function fold(events: Iterable<RunEvent>, at = Infinity): Tree {
  const tree = emptyTree();
  for (const event of events) {
    if (event.seq > at) break;
    apply(tree, event);
  }
  return tree;
}

/** Applies the next event in place. An event from outside goes through `checkEvent` first. */
export function apply(tree: Tree, event: RunEvent): void {
  tree.seq = event.seq;
  tree.effect = event.effect ?? null;
  if (event.type === 'config' || event.calls) tree.refused = false;
  tree.workMs += event.took ?? 0;
  for (const call of event.calls ?? []) countCall(tree, call);
  if (event.by !== 'strategy') noteInterference(tree, event);
  if (event.slot !== undefined) noteActionDone(tree, event.slot);
  if (tree.end) reopen(tree);
  if (event.type !== 'step' && event.type !== 'prune') tree.changes += 1;

  switch (event.type) {
    case 'config':
      return applyConfig(tree, event);
    case 'step':
      return applyStep(tree, event);
    case 'expand':
      return applyExpand(tree, event);
    case 'score':
      return applyScore(tree, event);
    case 'prune':
      return applyMarks(tree, event.marks, event.by, event.seq);
    case 'backtrack':
      return applyBacktrack(tree, event);
    case 'visit':
      return applyVisit(tree, event);
    case 'end':
      return applyEnd(tree, event);
  }
}

function countCall(tree: Tree, call: CallRef): void {
  const reused = tree.calls.has(call.key);
  tree.calls.set(call.key, call);
  if (call.role === TOOL_ROLE) return;
  if (reused) return addCall(tree.spend.saved, call);
  addCall(tree.spend.total, call);
  addCall((tree.spend.byRole[call.role] ??= emptyTally()), call);
}

/** A person's edit drops the rest of the strategy's step, which is planned again from the tree. */
function noteInterference(tree: Tree, event: RunEvent): void {
  tree.revision += 1;
  if (event.by !== 'user') return;
  if (tree.pending?.by !== 'user') tree.pending = null;
  tree.simulated = null;
  const edit = editOf(tree, event);
  if (event.undoes !== undefined) tree.edits = tree.edits.filter(({ seq }) => seq !== event.undoes);
  else if (edit) tree.edits.push({ ...edit, intervention: event.intervention });

  // A backtrack or a new thought says where to go on, which outranks the edits before it.
  if (event.type === 'backtrack' || event.type === 'expand') tree.focusChosen = true;
  else if (edit) tree.focusChosen = false;
  if (event.type === 'score') tree.touched.push(...event.scores.map(({ node }) => node));
  if (event.type === 'expand') tree.touched.push(...event.thoughts.map(({ id }) => id));
  if (event.type === 'backtrack') tree.touched.push(event.to);
  if ('marks' in event) for (const { nodes } of event.marks ?? []) tree.touched.push(...nodes);
}

function noteActionDone(tree: Tree, slot: number): void {
  const { pending } = tree;
  if (!pending) return;
  pending.done = slot + 1;
  if (pending.done < pending.actions.length) return;
  tree.pending = null;
  if (pending.by === 'strategy') tree.touched = [];
}

function reopen(tree: Tree): void {
  if (tree.end?.node !== undefined) tree.thoughts[tree.end.node].won = false;
  tree.end = null;
}

function applyConfig(tree: Tree, event: EventOf<'config'>): void {
  if (event.spec.strategy !== tree.spec.strategy) {
    tree.focus = 0;
    tree.notes = {};
    tree.cuts = new Map();
  }
  tree.spec = event.spec;
  tree.source = event.source ?? tree.source;
  if (event.root) addThought(tree, event.root, event);
}

function applyStep(tree: Tree, event: EventOf<'step'>): void {
  tree.step = event;
  const { actions, by, focus = tree.focus, notes } = event;
  tree.pending = actions.length > 0 ? { by, actions, done: 0 } : null;
  if (focus !== tree.focus || notes) tree.changes += 1;
  if (actions.length === 0 && by === 'strategy') tree.touched = [];
  tree.focus = focus;
  if (notes) tree.notes = { ...tree.notes, ...notes };
  for (const cut of event.cuts ?? []) tree.cuts.set(cut.id, cut);
  for (const amendment of event.amends ?? []) applyAmendment(tree, amendment);
}

function addThought(tree: Tree, birth: Birth, event: RunEvent): void {
  let depth = 0;
  for (const id of birth.parents) {
    const parent = tree.thoughts[id];
    parent.children.push(birth.id);
    depth = Math.max(depth, parent.depth + 1);
  }
  addRecorded(tree.recorded, birth);
  // Every field is named, so that all thoughts share one shape and stay fast and small.
  tree.thoughts.push({
    id: birth.id,
    parents: birth.parents,
    refs: birth.refs,
    kind: birth.kind,
    text: birth.text,
    headline: birth.headline,
    picture: birth.picture,
    state: birth.stateChange
      ? changedState(stateAt(tree, birth.parents[0]), birth.stateChange, birth.text)
      : birth.state,
    key: birth.key,
    ruling: birth.ruling,
    remark: birth.remark,
    final: birth.final,
    meaning: meaningOf(birth),
    recorded: birth.recorded,
    solution: birth.solution,
    sentence: birth.sentence,
    thinking: birth.thinking,
    branch: birth.branch,
    speaker: birth.speaker,
    duration: birth.duration,
    usage: birth.usage,
    error: birth.error,
    tool: birth.tool,
    origin: birth.origin,
    facts: birth.facts,
    meta: birth.meta,
    depth,
    children: [],
    bornAt: event.seq,
    byUser: event.by === 'user' && event.type === 'expand',
    expansions: [],
    retry: false,
    judgement: null,
    judgedBy: [],
    timesJudged: 0,
    userScore: null,
    mark: null,
    userMark: null,
    dormant: hasCutAncestor(tree, birth.parents),
    won: false,
    simulation: null,
    visits: 0,
    reward: 0,
  });
}

/** Older logs have it in `meta`. */
function meaningOf({ meaning, meta }: Birth): Birth['meaning'] {
  const given = meaning === undefined ? meta?.meaning : meaning;
  return typeof given === 'string' || given === null ? given : undefined;
}

function callKeys(event: RunEvent): string[] {
  return event.calls?.map((call) => call.key) ?? [];
}

function applyExpand(tree: Tree, event: EventOf<'expand'>): void {
  for (const birth of event.thoughts) addThought(tree, birth, event);
  applyMarks(tree, event.marks ?? [], event.by, event.seq);
  const born = event.thoughts.map(({ id }) => id);
  if (event.by === 'user') {
    const usable = event.thoughts.findLast(({ ruling }) => !ruling || ruling === 'solved');
    tree.focus = usable?.id ?? tree.focus;
    return;
  }
  const thought = tree.thoughts[event.node];
  const { seq, via, ignored = [], why } = event;
  thought.expansions.push({ seq, via, born, ignored, calls: callKeys(event), why });
  thought.retry = false;
  tree.expansions += 1;
  if (thought.key === undefined) return;
  const twin = tree.expandedByKey.get(thought.key);
  if (twin === undefined || tree.thoughts[twin].depth > thought.depth) {
    tree.expandedByKey.set(thought.key, thought.id);
  }
}

function applyScore(tree: Tree, event: EventOf<'score'>): void {
  addRecorded(tree.recorded, event);
  for (const { node, judgement, byHand } of event.scores) {
    const thought = tree.thoughts[node];
    if (byHand !== undefined) thought.userScore = byHand;
    if (judgement === undefined) continue;
    thought.judgement = judgement;
    thought.judgedBy = event.calls
      ? callKeys(event)
      : [...new Set(judgement?.readings?.flatMap(({ origin }) => origin?.call ?? []))];
    thought.timesJudged += 1;
  }
}

function applyBacktrack(tree: Tree, event: EventOf<'backtrack'>): void {
  const { seq, from, to, by, why, undoes } = event;
  applyMarks(tree, event.marks, by, seq);
  tree.focus = to;
  if (undoes === undefined) {
    if (event.retry) tree.thoughts[to].retry = true;
    tree.backtracks.push({ seq, from, to, by, why, calls: callKeys(event) });
  } else {
    tree.thoughts[from].retry = false;
    tree.backtracks = tree.backtracks.filter((backtrack) => backtrack.seq !== undoes);
  }
}

function applyVisit(tree: Tree, event: EventOf<'visit'>): void {
  const thought = tree.thoughts[event.node];
  const { reward, rollout, why } = event;
  tree.simulated = rollout ? thought.id : null;
  if (rollout) {
    thought.simulation = { reward, rollout, why, calls: callKeys(event) };
    return;
  }
  addVisits(tree, thought, 1, reward);
  tree.simulations += 1;
}

function applyEnd(tree: Tree, event: EventOf<'end'>): void {
  tree.end = event;
  // A strategy's own ending answers an action, and the runner's does not.
  tree.refused ||=
    event.outcome === 'budget' && event.by === 'strategy' && event.slot === undefined;
  tree.pending = null;
  if (event.node === undefined) return;
  tree.focus = event.node;
  tree.thoughts[event.node].won = event.outcome === 'solved';
}
