import type { Language } from '@/lib/core';

function english(situation: string): Record<string, string> {
  const opening = `{{problem}}\n\n${situation}\n\n`;
  return {
    propose: `${opening}List up to eight different next steps, the most promising first. Each is an alternative from the current state, not a continuation of the one before. Put each on a line of its own, and write nothing else.\n{{stepFormat}}`,
    sample: `${opening}Write the one next step that you think is best, and nothing else.\n{{stepFormat}}`,
    judge: `{{problem}}\n\nJudge whether the attempt below can still lead to a good solution. Look ahead briefly before you decide.\n{{format}}\n\n${situation}`,
    confidence: `${opening}Can this still lead to a good solution? {{format}}`,
  };
}

function chinese(situation: string): Record<string, string> {
  const opening = `{{problem}}\n\n${situation}\n\n`;
  return {
    propose: `${opening}请列出最多八种不同的下一步，最有希望的排在前面。每一种都从当前状态出发，彼此并列，不要前后衔接。每行写一种，不要写其他内容。\n{{stepFormat}}`,
    sample: `${opening}请写出你认为最好的下一步，只写这一步，不要写其他内容。\n{{stepFormat}}`,
    judge: `{{problem}}\n\n请判断从下面的状态出发还能否得到好的解答。先简要地往后推演，再下结论。\n{{format}}\n\n${situation}`,
    confidence: `${opening}从这里出发还能得到好的解答吗？{{format}}`,
  };
}

/** Prompts that leave out the path, so that equal states are answered once, from the journal. */
export function statePrompts(language: Language): Record<string, string> {
  return language === 'zh'
    ? chinese('当前状态：\n{{state}}')
    : english('Current state:\n{{state}}');
}

/** The prompts for a task that brings none of its own. What siblings share comes first. */
export const GENERAL_PROMPTS: Record<Language, Record<string, string>> = {
  en: {
    ...english('Steps so far:\n{{path}}\n\nCurrent state:\n{{state}}'),
    answer:
      '{{problem}}\n\nThese steps were taken:\n{{path}}\n\nWrite the final answer that they lead to, after "Answer:".\n{{answerFormat}}',
    judgeAnswer:
      '{{problem}}\n\nA proposed answer:\n{{step}}\n\nCheck it against every rule, and judge whether it is right.\n{{format}}',
    together:
      '{{problem}}\n\nHere are several attempts in progress:\n\n{{candidates}}\n\nJudge each one on its own: can it still lead to a good solution?\n{{format}}',
    vote: '{{problem}}\n\nHere are several attempts:\n\n{{candidates}}\n\nWeigh each briefly, then choose the one most likely to end in a good solution. Their order means nothing.\n{{format}}',
    pairwise:
      '{{problem}}\n\nHere are two attempts:\n\n{{candidates}}\n\nCompare them briefly, then choose the one more likely to end in a good solution. Their order means nothing.\n{{format}}',
  },
  zh: {
    ...chinese('已有的步骤：\n{{path}}\n\n当前状态：\n{{state}}'),
    answer:
      '{{problem}}\n\n已经走过的步骤：\n{{path}}\n\n请在“答案：”之后写出这些步骤得到的最终答案。\n{{answerFormat}}',
    judgeAnswer:
      '{{problem}}\n\n有人给出的答案：\n{{step}}\n\n请逐条对照规则，判断它是否正确。\n{{format}}',
    together:
      '{{problem}}\n\n下面是几个进行中的尝试：\n\n{{candidates}}\n\n请分别判断每一个还能否得到好的解答。\n{{format}}',
    vote: '{{problem}}\n\n下面是几个尝试：\n\n{{candidates}}\n\n请逐个简要分析，再选出最可能得到好解答的一个。排列顺序没有含义。\n{{format}}',
    pairwise:
      '{{problem}}\n\n下面是两个尝试：\n\n{{candidates}}\n\n请简要比较，再选出更可能得到好解答的一个。排列顺序没有含义。\n{{format}}',
  },
};
