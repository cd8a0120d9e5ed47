import { say } from '@/lib/core';

/** Said again here, so that the first screen need not load the course. A test keeps them the same. */
export const FIRST_LESSONS = [
  {
    id: 'tree-of-thoughts',
    question: say(
      'What if a model could try a step before it commits?',
      '如果模型可以先试一步再做决定呢？',
    ),
  },
  {
    id: 'be-the-evaluator',
    question: say(
      'Can you tell a good step from a bad one before you finish?',
      '还没算完，你能看出一步是好是坏吗？',
    ),
  },
  {
    id: 'overthinking',
    question: say('Can a model think itself out of a right answer?', '模型会把正确答案想没了吗？'),
  },
];
