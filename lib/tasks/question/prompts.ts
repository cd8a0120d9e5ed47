import type { Language, Problem } from '@/lib/core';
import { LINE } from '@/lib/reasoning';
import type { FreeState } from '../free-steps';

type Wording = Pick<Problem<FreeState>, 'prompts' | 'variables' | 'stepGrammar'>;

// Proposing and judging start with the same words, so a server can reuse what it has read.
const ENGLISH = {
  opening:
    'Problem: {{problem}}\n\n{{soFar}}\n\nA step is one short sentence on one line that works out one new thing, with its calculation. ',
  soFar: 'Steps so far:',
  first: 'We will solve it in several steps, and none has been taken yet.',
  ending: 'If these steps have settled the question, the next one is "Answer: " and the answer.',
  propose:
    'List up to five different choices for the next step, one on each line, and nothing else.',
  sample: 'Write the next step, and nothing else.',
  lastStep:
    'Problem: {{problem}}\n\nSteps so far:\n{{state}}\n\nNow finish: write "Answer: " and the answer alone.',
  judge:
    'Problem: {{problem}}\n\nSomeone has begun to solve it. Check their work briefly, and judge whether it leads to the right answer.\n{{format}}\n\nTheir work:\n{{state}}',
  confidence:
    'Problem: {{problem}}\n\nSteps so far:\n{{state}}\n\nAre all of these steps correct? {{format}}',
  direct: '{{problem}}\n\n{{notes}}Show no working. Write "Answer: " and the answer alone.',
  thinking:
    '{{problem}}\n\n{{notes}}On the last line of your reply, write "Answer: " and the answer alone.',
  cot: '{{examples}}{{problem}}\n\n{{notes}}Solve it step by step, with one short sentence on each line. On the last line, write "Answer: " and the answer alone.',
};

const CHINESE: typeof ENGLISH = {
  opening: '题目：{{problem}}\n\n{{soFar}}\n\n每一步是一行简短的话，得出一个新的结果，并写出算式。',
  soFar: '已有的步骤：',
  first: '我们分几步来解，现在要写第一步。',
  ending: '如果这些步骤已经解决了问题，下一步就写“答案：”，后面只写答案。',
  propose: '请列出下一步的最多五种不同选择，每行一种，不要写其他内容。',
  sample: '请写出下一步，不要写其他内容。',
  lastStep:
    '题目：{{problem}}\n\n已有的步骤：\n{{state}}\n\n现在请收尾：写“答案：”，后面只写答案。',
  judge:
    '题目：{{problem}}\n\n有人已经开始解这道题。请简要检查他的过程，判断它能否得出正确答案。\n{{format}}\n\n他的过程：\n{{state}}',
  confidence: '题目：{{problem}}\n\n已有的步骤：\n{{state}}\n\n这些步骤全都正确吗？{{format}}',
  direct: '{{problem}}\n\n{{notes}}不要写过程。请写“答案：”，后面只写答案。',
  thinking: '{{problem}}\n\n{{notes}}请在回复的最后一行写“答案：”，后面只写答案。',
  cot: '{{examples}}{{problem}}\n\n{{notes}}请一步一步地求解，每行写一句简短的话。最后一行写“答案：”，后面只写答案。',
};

/** They have no example and no placeholder, because a small model copies either into its reply. */
export function questionWording(language: Language): Wording {
  const { opening, soFar, first, ending, propose, sample, ...whole } =
    language === 'zh' ? CHINESE : ENGLISH;
  return {
    prompts: {
      ...whole,
      propose: opening + propose,
      sample: opening + sample,
      attempt: whole.cot.replace('{{examples}}', ''),
    },
    // Told of the answer before any step, a small model guesses it, and there is nothing to search.
    variables: ({ steps }) => ({
      soFar: steps.length > 0 ? [soFar, ...steps, '', ending].join('\n') : first,
    }),
    // A line that ends in a colon is a heading, and would not be read as a step.
    stepGrammar: () => ({ line: String.raw`${LINE} [^:：\n]`, most: 5 }),
  };
}
