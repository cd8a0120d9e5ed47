import type { Language, Problem } from '@/lib/core';
import type { Hand } from './input';

type Wording = Pick<Problem, 'statement' | 'stepFormat' | 'answerFormat' | 'prompts'>;

// No prompt about a state names the path or the hand, so equal states are asked about once.
const ENGLISH = {
  rules:
    'We are playing a number game. The aim is to make {{target}} with + - * /, using each remaining number exactly once. Fractions and negative results are allowed.',
  step: 'A step combines two of the remaining numbers, and their result takes their place. Write it as "a op b = result (left: every number that then remains)", with fractions as 8/3. From 3 7 20, for instance, one step is: 20 - 3 = 17 (left: 7 17)',
  move: 'A step combines two of the remaining numbers, and their result takes their place.',
  answer:
    'Write one expression that uses each of the given numbers exactly once, with only + - * / and brackets, in the style of (9 - 2) * 3 + 1.',
  propose:
    'List up to ten different steps from these numbers, the most promising first. Each starts from the same numbers. Write one on each line, and nothing else. From 3 7 20, for instance:\n20 - 3 = 17\n3 * 7 = 21\n20 + 7 = 27\n7 / 3 = 7/3',
  sample: 'Write the one step that you think is best, and nothing else.',
  judge:
    'Can these numbers still make {{target}}? One number must already equal it. With two, try every operation in both orders. With more, try a few combinations, working back from {{target}} by its factors and differences; if none works, judge by whether it seems within reach. Keep the working short.',
  confidence: 'Can these numbers still make {{target}}? {{format}}',
  numbers: 'Remaining numbers: {{state}}',
};

const CHINESE: typeof ENGLISH = {
  rules:
    '我们在玩一个算数游戏：用 + - * / 把剩下的数各用一次，算出 {{target}}。中间结果可以是分数或负数。',
  step: '每一步从剩下的数中取两个做一次运算，用结果代替它们。写成“a 运算符 b = 结果 (left: 此后剩下的所有数)”，分数写作 8/3。例如从 3 7 20 出发，可以写：20 - 3 = 17 (left: 7 17)',
  move: '每一步从剩下的数中取两个做一次运算，用结果代替它们。',
  answer: '写出一个算式，把给定的数各用一次，只用 + - * / 和括号，形如 (9 - 2) * 3 + 1。',
  propose:
    '请列出最多十种不同的下一步，最有希望的排在前面。每一种都从这同一组数出发。每行写一种，不要写其他内容。例如从 3 7 20 出发：\n20 - 3 = 17\n3 * 7 = 21\n20 + 7 = 27\n7 / 3 = 7/3',
  sample: '请写出你认为最好的下一步，只写这一步，不要写其他内容。',
  judge:
    '下面这些数还能算出 {{target}} 吗？只剩一个数时，它必须正好等于目标。剩两个数时，把每种运算的两种顺序都试一遍。更多时，从 {{target}} 的因数和差倒推，试几种组合；都不成，就看它是否还在够得着的范围内。推演要简短。',
  confidence: '下面这些数还能算出 {{target}} 吗？{{format}}',
  numbers: '剩下的数：{{state}}',
};

export function game24Wording({ numbers, target }: Hand, language: Language): Wording {
  const words = language === 'zh' ? CHINESE : ENGLISH;
  const hand = numbers.join(' ');
  return {
    statement:
      language === 'zh'
        ? `用 + - * / 和括号，把 ${hand} 这几个数各用一次，算出 ${target}。中间结果可以是分数或负数。`
        : `Make ${target} from the numbers ${hand}, using each exactly once, with + - * / and brackets. Fractions and negative results are allowed on the way.`,
    stepFormat: words.step,
    answerFormat: words.answer,
    prompts: {
      propose: `${words.rules}\n${words.move}\n\n${words.propose}\n\n${words.numbers}`,
      sample: `${words.rules}\n{{stepFormat}}\n\n${words.sample}\n\n${words.numbers}`,
      judge: `${words.rules}\n\n${words.judge}\n{{format}}\n\n${words.numbers}`,
      confidence: `${words.rules}\n\n${words.confidence}\n\n${words.numbers}`,
    },
  };
}
