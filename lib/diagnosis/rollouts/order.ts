import { isRuledOut, markOf, scoreOf, type Thought } from '@/lib/core';
import type { Examination } from '../examine';
import { isHopeful } from '../truth';

/** A search with no width may have followed any number of thoughts at one depth. */
const MOST_RIVALS = 8;

/** What a run did at one depth. The lists hold what is worth trying, the best scored first. */
interface Level {
  /** The run went on from a thought here that is known to be viable. */
  viable: boolean;
  followed: Thought[];
  /** Cut, or never reached. */
  left: Thought[];
}

/**
 * The next thought to try in a run that has no cause yet. It bisects for the first depth where
 * nothing that the run followed is viable, as OmegaPRM (arXiv 2406.06592) does along one chain, and
 * then tries what the run left behind, there and above, until the cause is settled. It keeps no
 * state, so a restart changes nothing.
 */
export function nextInRun(examination: Examination, tried: Set<number>): Thought | undefined {
  const rival = rivalToCompare(examination, tried);
  if (rival) return rival;
  const levels = levelsOf(examination, tried);
  let [viable, lost] = [0, lastFollowed(examination) + 1];
  while (lost - viable > 1) {
    const depth = Math.floor((viable + lost) / 2);
    if (levels[depth].viable) viable = depth;
    else if (levels[depth].followed.length > 0) return levels[depth].followed[0];
    else lost = depth;
  }
  const unsettled = new Set(unsettledIn(examination));
  const candidates = levels.toReversed().flatMap(({ left, followed }) => [...left, ...followed]);
  return candidates.find((thought) => unsettled.has(thought));
}

/** The most thoughts that `nextInRun` can ask for; 0 if none could settle the run. */
export function mostInRun(examination: Examination): number {
  const { tree, strategy } = examination;
  if (!unsettledIn(examination).some((it) => isInDoubt(examination, it))) return 0;
  const all = tree.thoughts.filter((it) => isInDoubt(examination, it));
  // Its loss is the last in time, which may lie at any depth.
  if (strategy?.searches && !strategy.levelByLevel) return all.length;
  const levels = levelsOf(examination, new Set());
  const halvings = Math.ceil(Math.log2(lastFollowed(examination) + 1));
  const widths = levels.map(({ followed }) => followed.length).sort((a, b) => b - a);
  const bisection = widths.slice(0, halvings).reduce((sum, width) => sum + width, 0);
  const left = levels.flatMap((level) => level.left);
  const oneOfEach = levels.flatMap((level) => level.left.slice(0, 1));
  const rivals = Math.max(0, ...oneOfEach.map((it) => keptRivals(examination, it).length));
  return Math.min(all.length, bisection + left.length + rivals);
}

export function nextForThought(
  examination: Examination,
  node: number,
  tried: Set<number>,
): Thought | undefined {
  return tried.has(node) ? rivalToCompare(examination, tried) : examination.tree.thoughts[node];
}

export function mostForThought(examination: Examination, node: number): number {
  const thought = examination.tree.thoughts[node];
  return 1 + (wasFollowed(thought) ? 0 : keptRivals(examination, thought).length);
}

/** That a cut thought is viable counts against a judge only if what the judge preferred is not. */
function rivalToCompare(examination: Examination, tried: Set<number>): Thought | undefined {
  const { tree, viability } = examination;
  return [...tried]
    .map((id) => tree.thoughts[id])
    .filter((it) => viability[it.id] === 'viable' && !wasFollowed(it))
    .flatMap((it) => keptRivals(examination, it))
    .find(({ id }) => !tried.has(id));
}

function keptRivals(examination: Examination, { depth }: Thought): Thought[] {
  return examination.tree.thoughts
    .filter((it) => it.depth === depth && wasFollowed(it))
    .sort(bestFirst)
    .slice(0, MOST_RIVALS)
    .filter((it) => isInDoubt(examination, it));
}

/** Indexed by depth. What lies beneath a thought that is not viable is not worth trying. */
function levelsOf(examination: Examination, tried: Set<number>): Level[] {
  const { tree, viability } = examination;
  const levels: Level[] = [];
  const reached = new Set([0]);
  for (const thought of tree.thoughts) {
    const { id, depth, parents } = thought;
    const level = (levels[depth] ??= { viable: false, followed: [], left: [] });
    if (!reached.has(parents[0]) || !isHopeful(viability[id])) continue;
    reached.add(id);
    const followed = wasFollowed(thought);
    level.viable ||= followed && viability[id] === 'viable';
    if (!isInDoubt(examination, thought) || tried.has(id)) continue;
    if (followed) level.followed.push(thought);
    else if (!isRuledOut(thought) && markOf(thought)?.mark !== 'duplicate')
      level.left.push(thought);
  }
  for (const { followed, left } of levels) [followed, left].forEach((it) => it.sort(bestFirst));
  return levels;
}

function unsettledIn({ tree, finding }: Examination): Thought[] {
  const ids = finding.is === 'unknown' ? (finding.unsettled ?? []) : [];
  return ids.map((id) => tree.thoughts[id]);
}

function lastFollowed({ tree }: Examination): number {
  return tree.thoughts.reduce((most, it) => (wasFollowed(it) ? Math.max(most, it.depth) : most), 0);
}

function wasFollowed({ children, expansions }: Thought): boolean {
  return children.length + expansions.length > 0;
}

function isInDoubt({ viability }: Examination, { id, final }: Thought): boolean {
  return id > 0 && !final && viability[id] === 'unknown';
}

function bestFirst(a: Thought, b: Thought): number {
  return (scoreOf(b) ?? -1) - (scoreOf(a) ?? -1);
}
