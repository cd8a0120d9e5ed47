import { counted, groupBy, joinPhrases, say, type Phrase } from '@/lib/core';
import type { TrialBranch } from './merge';

/** Where the passing and the failing trials of a task went different ways. */
export interface Parting {
  /** The branch that does best there, and the one that does worst. Null if no action parts them. */
  passing: number | null;
  failing: number | null;
  says: Phrase;
}

export const ONLY_A_LEAD = say(
  'This is a lead and not a proof: with few trials, some branch always looks better than another.',
  '这只是线索，不是证据：试次不多时，总会有某条分支看起来比别的好。',
);

/**
 * The fork that explains most of the difference in outcomes, by the sum of squares between its
 * branches, and the earliest of equals. Null unless one trial passed and another failed.
 */
export function findParting(branches: TrialBranch[]): Parting | null {
  if (branches[0].passed === 0 || branches[0].failed === 0) return null;
  const judged = [...branches.keys()].filter((id) => id > 0 && sizeOf(branches[id]) > 0);
  let best = { gain: 1e-9, depth: 0, fork: [] as number[] };
  for (const fork of groupBy(judged, (id) => branches[id].parent)) {
    const { parent, depth } = branches[fork[0]];
    const mean = shareOf(branches[parent!]);
    const gain = fork
      .map((id) => sizeOf(branches[id]) * (shareOf(branches[id]) - mean) ** 2)
      .reduce((sum, it) => sum + it);
    const isEqual = Math.abs(gain - best.gain) < 1e-9;
    if (isEqual ? depth < best.depth : gain > best.gain) best = { gain, depth, fork };
  }
  if (best.fork.length === 0) return { passing: null, failing: null, says: SAME_ACTIONS };

  const extreme = (sign: number): number =>
    best.fork.reduce((a, b) => {
      const lead = sign * (shareOf(branches[b]) - shareOf(branches[a]));
      return (lead || sizeOf(branches[b]) - sizeOf(branches[a])) > 0 ? b : a;
    });
  const [passing, failing] = [extreme(1), extreme(-1)];
  return { passing, failing, says: describe(branches[passing], branches[failing]) };
}

const SAME_ACTIONS = say(
  'No action tells the passing trials from the failing ones. Look at what they said, or at the grader.',
  '没有哪个动作能区分通过和失败的试次。请查看它们说了什么，或者检查评分器。',
);

function sizeOf({ passed, failed }: TrialBranch): number {
  return passed + failed;
}

function shareOf(branch: TrialBranch): number {
  return branch.passed / sizeOf(branch);
}

function describe(passing: TrialBranch, failing: TrialBranch): Phrase {
  const { depth, tool } = passing;
  const where =
    depth === 0
      ? say('They part at the first action.', '它们从第一个动作起就不同。')
      : say(
          `They part after ${counted(depth, 'shared action')}.`,
          `它们在 ${depth} 个相同的动作之后分开。`,
        );
  const [good, bad] = [passing, failing].map((branch) => ({
    count: say(
      `${branch.passed} of ${sizeOf(branch)}`,
      `${sizeOf(branch)} 次中有 ${branch.passed} 次`,
    ),
    did: branch.tool
      ? say(`called ${branch.tool}`, `调用 ${branch.tool} `)
      : say('called nothing more', '不再调用工具'),
  }));
  if (tool !== null && tool === failing.tool) {
    return joinPhrases(
      where,
      say(
        `Both sides called ${tool}, with different arguments: ${good.count.en} passed one way, and ${bad.count.en} the other.`,
        `两边都调用了 ${tool}，但参数不同：一边 ${good.count.zh}通过，另一边 ${bad.count.zh}通过。`,
      ),
    );
  }
  return joinPhrases(
    where,
    say(
      `Of those that ${good.did.en}, ${good.count.en} passed; of those that ${bad.did.en}, ${bad.count.en}.`,
      `${good.did.zh}的 ${good.count.zh}通过；${bad.did.zh}的 ${bad.count.zh}通过。`,
    ),
  );
}
