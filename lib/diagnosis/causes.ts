import { z } from 'zod';
import { say, type Phrase } from '@/lib/core';

export const causeSchema = z.enum([
  'generator',
  'format',
  'tie',
  'evaluator',
  'answer',
  'budget',
  'user',
  'unsolvable',
]);
export type Cause = z.infer<typeof causeSchema>;

/** The causes that another evaluator could mend. */
export function isAboutScores(cause: Cause): boolean {
  return cause === 'tie' || cause === 'evaluator';
}

interface CauseWords {
  title: Phrase;
  /** Follows a count of runs: "14 because …". */
  because: Phrase;
  /** What is worth trying. */
  advice: Phrase;
}

export const CAUSES: Record<Cause, CauseWords> = {
  generator: {
    title: say('Never proposed', '没有被提出'),
    because: say('no viable step was proposed', '没有提出可行的步骤'),
    advice: say(
      'No evaluator can save these. Ask for more steps, or use a stronger proposer.',
      '换评估器救不了这些运行。请让模型多提一些步骤，或换用更强的提议器。',
    ),
  },
  format: {
    title: say('Unreadable reply', '回复无法解析'),
    because: say('the reply could not be read as steps', '回复无法解析为步骤'),
    advice: say(
      'Tighten the format that the prompt asks for, and drop lines that are not steps.',
      '请在提示词中收紧格式要求，并丢弃不是步骤的行。',
    ),
  },
  tie: {
    title: say('Lost on a tie', '输在平分'),
    because: say('a viable thought lost a tie', '可行的想法在平分时落选'),
    advice: say(
      'The scores are too coarse. Try finer scores, more samples, or keeping all ties.',
      '分数太粗。可以试试更细的分数、更多采样，或保留全部平分的想法。',
    ),
  },
  evaluator: {
    title: say('Scored too low', '评分过低'),
    because: say('the evaluator scored the viable thoughts too low', '评估器给可行想法的分数过低'),
    advice: say(
      'Try another prompt or model on the same candidates.',
      '可以在同一批候选上试试别的提示词或模型。',
    ),
  },
  answer: {
    title: say('Wrong final answer', '最终答案有误'),
    because: say('the goal was reached but the answer was wrong', '已到达目标但答案有误'),
    advice: say(
      'The search had succeeded. Write the answer from the path by rule.',
      '搜索其实已经成功。请按规则从路径写出答案。',
    ),
  },
  budget: {
    title: say('Hit a limit', '达到上限'),
    because: say('a limit ended the search', '搜索达到了上限'),
    advice: say('Raise the limit, and go on.', '调高上限后继续。'),
  },
  user: {
    title: say('A person’s edit', '人为修改'),
    because: say('a person pruned or stopped it', '被人剪枝或停止'),
    advice: say('Take the edit back, and go on.', '撤销修改后继续。'),
  },
  unsolvable: {
    title: say('No solution exists', '本来就无解'),
    because: say('the problem has no solution', '题目本身无解'),
    advice: say('Nothing could have solved these.', '任何搜索都解不出这些问题。'),
  },
};
