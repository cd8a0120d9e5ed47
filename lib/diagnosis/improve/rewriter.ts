import {
  clip,
  formatScore,
  isSmallModel,
  modelFor,
  type Context,
  type Draft,
  type Language,
  type Thought,
} from '@/lib/core';
import { replyBody } from '@/lib/reasoning';
import { candidateIn, rewriteDraft } from './drafts';
import type { Misjudged } from './misjudged';
import { readRewrite, type RewriteKind } from './read-rewrite';
import { setupOf, type ImproveTarget } from './setup';
import { attemptsIn } from './strategy';

/** A small model loses its way in a long request, and copies any template that it is shown. */
const SIZES = {
  prompt: { mistakes: 6, problem: 600, step: 400, earlier: 2, reason: 300, maxTokens: undefined },
  advice: { mistakes: 2, problem: 240, step: 240, earlier: 0, reason: 120, maxTokens: 80 },
};

const ENGLISH = {
  opening: 'A judge scores work on problems from 0 (bad) to 1 (good). It got these wrong.',
  none: 'A judge scores work on problems from 0 (bad) to 1 (good).',
  problem: 'Problem: ',
  work: 'Work: ',
  score: 'The judge gave ',
  said: 'It said: ',
  truth: {
    correct: ['In truth the last step is wrong.', 'In truth the last step is correct.'],
    viable: [
      'In truth this leads to a wrong answer.',
      'In truth this can lead to the right answer.',
    ],
    solutions: ['In truth this solution is wrong.', 'In truth this solution is right.'],
  } satisfies Record<ImproveTarget, string[]>,
  current: 'This is the judge’s prompt:',
  tried: 'These changes were tried, and did not help enough:',
  prompt:
    'Find what these mistakes have in common, and rewrite the prompt so that the judge avoids them on other problems. Do not quote these problems. Keep every variable in double braces, and the form of the reply. Put the whole new prompt between <prompt> and </prompt>.',
  advice:
    'Write one sentence of general advice that would help the judge on other problems. Begin with "Check", and do not solve these problems.',
  grammar: String.raw`root ::= "Check " [^\n.{}0-9]{20,200} "."`,
};

const CHINESE: typeof ENGLISH = {
  opening: '一个评估器给解题过程打分，0 为差，1 为好。下面这些它判错了。',
  none: '一个评估器给解题过程打分，0 为差，1 为好。',
  problem: '题目：',
  work: '过程：',
  score: '评估器给了 ',
  said: '它的理由：',
  truth: {
    correct: ['实际上最后一步是错的。', '实际上最后一步是对的。'],
    viable: ['实际上这会得出错误的答案。', '实际上这能得出正确的答案。'],
    solutions: ['实际上这个解答是错的。', '实际上这个解答是对的。'],
  },
  current: '这是评估器的提示词：',
  tried: '下面的改动已经试过，效果不够好：',
  prompt:
    '请找出这些错误的共同点，改写提示词，让评估器在别的题目上不再犯。不要引用这些题目。保留所有双花括号中的变量，也不要改变回复的格式。把完整的新提示词放在 <prompt> 和 </prompt> 之间。',
  advice: '请写一句通用的建议，帮助评估器判断别的题目。以“检查”开头，不要解答这些题目。',
  grammar: String.raw`root ::= "检查" [^\n。{}0-9]{6,80} "。"`,
};
const WORDING: Record<Language, typeof ENGLISH> = { en: ENGLISH, zh: CHINESE };

const TEMPERATURE = 0.9;
const MOST_TRIED = 4;

/** Asks for one child of a prompt. `mistake` gives the parent's mistakes in training, by rank. */
export async function rewrite(
  context: Context,
  parent: Thought,
  attempt: number,
  mistakes: { count: number; at(rank: number): Misjudged },
): Promise<Draft> {
  const { tree, spec } = context;
  const { prompt: rules, target } = setupOf(spec);
  const { prompt = rules!.template } = candidateIn(parent);
  const words = WORDING[spec.language];
  const small = isSmallModel(modelFor(spec, 'proposer'));
  const failed = attemptsIn(tree)
    .slice(0, attempt)
    .filter(({ ruling }) => ruling).length;
  // A model that cannot write a whole prompt may still have advice.
  const asked: RewriteKind = small || failed % 3 === 2 ? 'advice' : 'prompt';
  const size = SIZES[small ? 'advice' : 'prompt'];

  // Each try from one parent sees other mistakes.
  const tries = parent.expansions.filter(({ via }) => via === 'rewrite').length;
  const shown = Array.from({ length: Math.min(size.mistakes, mistakes.count) }, (_, i) => {
    const { problem, work, good, score, reason } = mistakes.at(
      (tries * size.mistakes + i) % mistakes.count,
    );
    return [
      words.problem + clip(problem, size.problem),
      words.work +
        work
          .slice(-1 - size.earlier)
          .map((it) => clip(it, size.step))
          .join('\n'),
      `${words.score}${formatScore(score)}. ${words.truth[target][Number(good)]}`,
      ...(reason ? [words.said + clip(reason, size.reason)] : []),
    ].join('\n');
  });
  const tried = parent.children.flatMap((id) => {
    const { picture, kind } = tree.thoughts[id];
    const parts = kind === 'revision' && picture?.kind === 'diff' ? picture.parts : [];
    const added = parts.filter(({ change }) => change === 'added').map(({ text }) => text.trim());
    return added.length > 0 ? [`- ${clip(added.join(' … '), 240)}`] : [];
  });
  const content = [
    shown.length > 0 ? words.opening : words.none,
    ...shown,
    ...(asked === 'prompt' ? [`${words.current}\n<prompt>\n${prompt}\n</prompt>`] : []),
    ...(tried.length > 0 && !small ? [[words.tried, ...tried.slice(-MOST_TRIED)].join('\n')] : []),
    words[asked],
  ].join('\n\n');

  const [reply] = await context.ask({
    role: 'proposer',
    messages: [{ role: 'user', content }],
    ...{ temperature: TEMPERATURE, maxTokens: size.maxTokens, round: attempt },
    ...(small && { replyGrammar: words.grammar }),
  });
  const origin = { ...reply.origin, span: replyBody(reply.text).span };
  return { ...rewriteDraft(tree, parent, readRewrite(reply, asked, prompt, rules!)), origin };
}
