import {
  formatScore,
  isLive,
  judgedIn,
  lineageOf,
  makeCut,
  say,
  scoreOf,
  termsAmong,
} from '@/lib/core';
import type { Action, Phrase, Thought } from '@/lib/core';
import { lostTie, needsScore, scoresAreRelative, scoreStep } from '../steps';
import { inTieOrder, type Lane, type Passage, type Walk } from './lanes';

export function score({ tree }: Walk, lanes: Lane[]): Passage {
  const isNew = (it: Thought): boolean => needsScore(tree, it);
  const relative = scoresAreRelative(tree);
  const actions = lanes.flatMap((lane, contest) => {
    const again = relative && lane.some(isNew);
    return lane
      .filter((it) => isNew(it) || (again && isLive(it)))
      .map(
        ({ id }) => ({ do: 'score', nodes: [id], round: 0, args: { contest } }) satisfies Action,
      );
  });
  if (actions.length === 0) return lanes;
  const uses = actions.map(({ nodes }) => tree.thoughts[nodes[0]]);
  return { step: { ...scoreStep(uses), actions }, uses };
}

/** Keeps the best of each lane, and beside them whatever a person kept. */
export function keepBest(
  { tree, verdicts, cuts }: Walk,
  { index, count }: { index: number; count: number },
  lanes: Lane[],
): Lane[] {
  return lanes.map((lane, part) => {
    const terms = termsAmong(inTieOrder(lane), { width: count });
    const { kept, placings } = makeCut(terms, judgedIn(tree));
    // The winner of one operation often passes through the next alone, which decides nothing.
    const id = `operation ${index}, part ${part}`;
    cuts.push(
      lane.length > 1 ? { id, ...terms, kept } : { id, rule: terms.rule, entrants: [], kept: [] },
    );
    const chosen = kept.map((id) => tree.thoughts[id]);
    const best = chosen.filter(({ id }) => placings.get(id) === 'kept');
    // A thought that lost to its own refinement stays open: cutting it would cut the winner too.
    const sources = new Set(chosen.flatMap(({ id }) => lineageOf(tree, id).slice(0, -1)));
    for (const thought of lane) {
      const stays = chosen.includes(thought) || sources.has(thought);
      verdicts.set(thought, stays ? null : beaten(thought, best[best.length - 1]));
    }
    return chosen.filter((thought) => best.includes(thought) || !sources.has(thought));
  });
}

function beaten(thought: Thought, lastKept: Thought): Phrase {
  const [own, cut] = [thought, lastKept].map((it) => formatScore(scoreOf(it)));
  if (scoreOf(thought) === scoreOf(lastKept)) {
    const lost = lostTie(thought, lastKept);
    return say(
      `It tied with thought ${lastKept.id}, and ${lost.en}.`,
      `与想法 ${lastKept.id} 并列，${lost.zh}。`,
    );
  }
  return say(
    `It scored ${own}, against ${cut} for thought ${lastKept.id}, which was kept.`,
    `得分 ${own}，低于被保留的想法 ${lastKept.id}（${cut}）。`,
  );
}
