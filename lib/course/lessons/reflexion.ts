import { say } from '@/lib/core';
import type { Lesson } from '../lesson';
import { PAPERS } from './papers';
import { example } from './problems';

const EGGS = { task: 'question', input: example('Eggs for the market'), strategy: 'reflexion' };

export const reflexionLesson: Lesson = {
  version: 1,
  id: 'reflexion',
  title: say('Reflexion', 'Reflexion：反思再试'),
  question: say(
    'Can a model learn from a mistake without being trained?',
    '不经过训练，模型能吃一堑长一智吗？',
  ),
  minutes: 6,
  scenes: [
    {
      id: 'checked',
      title: say('A true checker', '可靠的检验'),
      run: { ...EGGS, seed: { en: 24, zh: 42 } },
      groups: { attempt: { kind: 'attempt' }, critique: { kind: 'critique', contains: '“' } },
      pages: [
        {
          title: say('Try, and be marked', '先做，再批改'),
          say: say(
            'A farm’s eggs must be counted into boxes. The model writes a whole solution, and a **checker** marks it. Here that is code which knows the result, and says only right or wrong.',
            '农场的鸡蛋要算出能装几盒。模型写出完整的解答，由**检验器**批改。这里的检验器是一段知道结果的代码，它只说对或错。',
          ),
          until: 'check',
          saw: say(
            'The first attempt says {{attempt.answer}}. Wrong.',
            '第一次尝试的答案是 {{attempt.answer}}。错了。',
          ),
          claims: ['attempt.score == 0'],
        },
        {
          title: say('A note to self', '写给自己的便条'),
          say: say(
            'Before it tries again, the model reads its failure and writes a **criticism**. It is not shown the right answer.',
            '再试之前，模型先读一遍失败的解答，写下一条**批评**。正确答案不会给它看。',
          ),
          until: 'criticise',
          saw: say(
            'It points to a step, which you can find by selecting the attempt: {{critique}}',
            '它指出了一个步骤，选中那次尝试就能找到：{{critique}}',
          ),
          claims: ['critique.count == 1'],
        },
        {
          title: say('Once more, with the note', '带着便条再来'),
          say: say(
            'The next attempt starts afresh, with the criticism in its prompt. The dotted arrow will show that.',
            '下一次尝试从头开始，只是提示词里多了那条批评。点线箭头表示的就是这层关系。',
          ),
          predict: {
            ask: say('How many attempts will it need in all?', '它一共需要尝试几次？'),
            choices: [
              { text: say('No more than two', '不超过两次'), if: 'attempt.count <= 2' },
              { text: say('Three or more', '三次以上'), if: 'attempt.count > 2' },
            ],
          },
          until: 'end',
          saw: say(
            'Attempt {{attempt.count}} is right: {{answer}}, after {{calls}} calls.',
            '第 {{attempt.count}} 次答对了：{{answer}}，共 {{calls}} 次调用。',
          ),
          claims: ["outcome == 'solved'", 'attempt.count == 2'],
          point: say(
            'The model has not changed. All that it learned is in the prompt, and is gone when the run ends.',
            '模型本身毫无变化。它学到的一切都在提示词里，运行一结束就没了。',
          ),
        },
      ],
    },
    {
      id: 'selfMarked',
      title: say('Marking its own work', '自己批改自己'),
      run: { ...EGGS, options: { check: 'model' }, seed: { en: 3, zh: 1 } },
      groups: { passed: { kind: 'attempt', right: false, score: 1 }, attempt: { kind: 'attempt' } },
      pages: [
        {
          title: say('No answer key', '没有标准答案'),
          say: say(
            'In real work you seldom have the answer to check against. So let the model be the checker too. The loop stops as soon as it approves.',
            '实际工作中，很少有现成的答案可以对照。那就让模型兼任检验器。它一点头，循环就结束。',
          ),
          predict: {
            ask: say(
              'It has five attempts. Will it end on the right answer, 22?',
              '它有五次机会。最后会得到正确答案 22 吗？',
            ),
            choices: [
              { text: say('Yes', '会'), if: "outcome == 'solved'" },
              {
                text: say('Not if it likes a wrong one', '不会，它可能看中错的'),
                if: "outcome != 'solved'",
              },
            ],
          },
          until: 'end',
          saw: say(
            'It passed {{passed.answer}} and stopped, with attempts to spare. We know better only because this lesson has the key.',
            '它认可了 {{passed.answer}}，机会还没用完就停了。我们之所以知道不对，只因为这节课手里有答案。',
          ),
          claims: ["outcome != 'solved'", 'attempt.count < 3'],
          point: say(
            'A mistake that the checker misses is never reflected on.',
            '检验器漏掉的错误，永远不会得到反思。',
          ),
        },
        {
          title: say('Be a better checker', '当一个更好的检验器'),
          say: say(
            '13 hens lay 6 eggs a week for 4 weeks. Less 48, in boxes of 12, that is 22.',
            '13 只鸡，每周 6 个蛋，共 4 周；减去 48 个，每 12 个一盒，应该是 22 盒。',
          ),
          try: {
            ask: say(
              'Select the attempt that passed, type 0 as your score, and press **Re-score**.',
              '选中那次被认可的尝试，输入评分 0，然后按**重新评分**。',
            ),
            do: 'rescore',
            on: 'passed',
            score: 0,
          },
          until: 'end',
          saw: say(
            'One honest mark, and the loop woke up and found {{answer}}.',
            '只是一次如实的批改，循环就重新运转起来，得到了 {{answer}}。',
          ),
          claims: ["outcome == 'solved'"],
          published: {
            text: say(
              'On the Game of 24, letting GPT-4 revise its answer took it from 7.3% to 27%. It was told whether each try was right.',
              '在 24 点上，允许 GPT-4 反复修改答案，成绩从 7.3% 升到 27%。每次尝试是对是错都会告诉它。',
            ),
            ...PAPERS.treeOfThoughts,
          },
        },
      ],
    },
  ],
  takeaways: [
    say(
      'For the length of a run, yes: attempt, check, criticise, and try again with the note.',
      '在一次运行之内，能：尝试、检验、批评，再带着批评重来。',
    ),
    say(
      'It is **only as good as its checker**. Tests and compilers make good ones.',
      '它的上限**取决于检验器**。测试和编译器就是很好的检验器。',
    ),
    say(
      'When you read a result, ask who told the model that it was wrong.',
      '看到一项成绩时，先问一句：是谁告诉模型它错了？',
    ),
  ],
};
