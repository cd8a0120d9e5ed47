import { counted, say, type Step, type Strategy, type Thought } from '@/lib/core';
import { readAddedStep } from '../lines/chain';
import { markStep, type LineGuide } from '../lines/guide';
import { expandVia } from '../lines/prompting';
import { answerStep, endStep, type WantedMark } from '../steps';
import { ballotOf, type Vote } from './tally';

const RECOUNTED: WantedMark = {
  mark: 'pruned',
  cause: 'abandoned',
  why: say('The votes have changed since this count.', '这次计票之后，选票有了变化。'),
};
const NO_VOTES = say('No chain has an answer to count.', '没有一条思维链给出可计票的答案。');

/** Nothing follows a count, so what is added to one starts another chain. */
export const readAddedToChains: Strategy['readAdded'] = (tree, problem, parent, text) => {
  if (parent.kind !== 'tally') return readAddedStep(tree, problem, parent, text);
  return { ...readAddedStep(tree, problem, tree.thoughts[0], text), parents: [0] };
};

/** More chains are drawn each time that a person returns to the problem or turns a count down. */
export function sampleStep(
  guide: LineGuide,
  tallies: Thought[],
  samples: number,
): Step | undefined {
  const { tree } = guide;
  const [root] = tree.thoughts;
  const refused = tallies.filter((it) => it.userMark?.mark === 'pruned' || guide.isRejected(it));
  const returned = guide.returnedTo(root) > (root.expansions.at(-1)?.seq ?? 0);
  const drawnSince = (tally: Thought): boolean =>
    root.expansions.some(({ seq }) => seq > tally.bornAt);
  if (root.expansions.length > 0 && !returned && refused.every(drawnSince)) return undefined;
  const why = say(
    `Sample ${counted(samples, 'chain')} of thought from one prompt.`,
    `用同一个提示词采样 ${samples} 条思维链。`,
  );
  return { line: 'sample', why, focus: 0, actions: [expandVia(tree, 'ask', root, { samples })] };
}

/** Counts the votes, unless a count of just these stands already, and then ends on its answer. */
export function tallyStep(guide: LineGuide, tallies: Thought[], votes: Vote[]): Step {
  const { tree } = guide;
  const isCurrent = (tally: Thought): boolean => tally.meta?.ballot === ballotOf(votes);
  const marks = markStep(tallies, (it) => (isCurrent(it) ? guide.wantedMark(it) : RECOUNTED));
  if (marks) return marks;
  if (votes.length === 0) return endStep({ outcome: 'exhausted', why: NO_VOTES });
  const tally = tallies.find((it) => isCurrent(it) && guide.isUsable(it));
  if (tally) return answerStep(tally);
  const why = say(
    `Count ${counted(votes.length, 'answer')}, taking those that mean the same together.`,
    `统计 ${votes.length} 个答案，含义相同的算作一类。`,
  );
  const action = expandVia(tree, 'tally', tree.thoughts[votes[0][0]], { votes });
  return { line: 'tally', why, actions: [action] };
}
