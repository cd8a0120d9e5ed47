import { say } from '@/lib/core';
import type { ThoughtGroup, Lesson } from '../lesson';
import { PAPERS } from './papers';
import { ALL_WORD_PROBLEMS, example } from './problems';

const task = 'question';
const thinking = { task, strategy: 'thinking', input: example('The night bus') };
const SLIP = say('Off at the first stop: 36 ÷ 3 = 13.', '第一站下车的人数：36 ÷ 3 = 13。');
const LEVELS = [
  {
    id: 'easy',
    label: say('It never slips', '从不算错'),
    practice: { slips: 0, misses: 0, misjudgements: 2 },
  },
  { id: 'hard', label: say('It often slips', '经常算错'), practice: { slips: 5 } },
];

const good: ThoughtGroup = { candidate: 'right' };
const bad: ThoughtGroup = { candidate: 'wrong' };
const stated: ThoughtGroup = { ...bad, contains: say('answer is', '答案是') };
const first: ThoughtGroup = { ...stated, take: 1 };
const caught: ThoughtGroup = { contains: say('I made a mistake', '算错了'), order: 'newest' };

export const overthinking: Lesson = {
  version: 1,
  id: 'overthinking',
  title: say('Reasoning models and overthinking', '推理模型与过度思考'),
  question: say('Can a model think itself out of a right answer?', '模型会把正确答案想没了吗？'),
  minutes: 10,
  scenes: [
    {
      id: 'aloud',
      title: say('Thinking aloud', '边想边说'),
      run: { ...thinking, practice: { slips: 2 }, seed: { en: 3, zh: 20 } },
      groups: { good, bad, caught, first, stated },
      pages: [
        {
          title: say('A search inside one reply', '一次回复里的搜索'),
          say: say(
            'A **reasoning model** writes its **thinking** before it answers: it plans, works, doubts and goes back, all in one call. We read that text as a tree, and colour each sentence by its move.\nThe simulator’s traces are short. A real model’s run for pages.',
            '**推理模型**在作答之前先写下**思考**：规划、推导、怀疑、回头，全在一次调用之内。我们把这段文字读成一棵树，按动作给每个句子上色。\n模拟器的思考记录很短，真实模型的往往长达数页。',
          ),
          predict: {
            ask: say(
              'Suppose it slips early on. Is the answer lost, as in a chain?',
              '假如它一开始就算错了，答案会像思维链那样就此丢掉吗？',
            ),
            choices: [
              {
                text: say('Yes, nothing prunes the slip', '会，没人替它剪掉错误'),
                if: "outcome != 'solved'",
              },
              {
                text: say('No, it can catch itself', '不会，它能自己发现'),
                if: "outcome == 'solved'",
              },
            ],
          },
          until: 'end',
          saw: say(
            'At sentence {{bad.sentence}} it had {{bad.answer}}. Then it said “Wait”, found its slip at sentence {{caught.sentence}}, and came to {{good.answer}} at sentence {{good.sentence}}.',
            '第 {{bad.sentence}} 句时它的答案是 {{bad.answer}}。接着它说“等等”，在第 {{caught.sentence}} 句发现算错了，到第 {{good.sentence}} 句得出 {{good.answer}}。',
          ),
          claims: [
            "outcome == 'solved'",
            'stated.count == 1',
            'caught.count == 1',
            'bad.id < caught.id',
            'caught.id < good.id',
            'sentences < 24',
          ],
          ring: 'caught',
          point: say(
            'Propose, evaluate and backtrack are all still there. One model plays every part.',
            '提议、评估、回溯都还在，只是全由一个模型扮演。',
          ),
        },
        {
          title: say('Was the check needed?', '那次检查有必要吗？'),
          say: say(
            'Thinking is only text, so you can change it and let the model go on. Find out what it would have said with no time to check.',
            '思考只是文字，所以你可以改动它，再让模型接着写。看看不给它时间检查，它会怎么答。',
          ),
          try: {
            ask: say(
              'Select the ringed sentence and press **Answer now**.',
              '选中圈出的句子，按**现在作答**。',
            ),
            do: 'answer',
            on: 'first',
          },
          until: 'end',
          saw: say(
            'It answers {{answer}}, which is wrong. The first text is still there, beside this branch.',
            '它回答 {{answer}}，错了。原来的那份思考还在，就在这个分支旁边。',
          ),
          claims: ["outcome != 'solved'", 'answer == first.answer'],
          point: say(
            'A limit on thinking saves tokens, and loses the answers that were about to be mended.',
            '限制思考长度能省下词元，也会丢掉那些差一点就改对的答案。',
          ),
        },
      ],
    },
    {
      id: 'hasty',
      title: say('One more word', '再加一个词'),
      run: { ...thinking, practice: { slips: 2 }, seed: { en: 350, zh: 16 } },
      groups: { good, bad, caught, first, stated, start: { contains: '36 ÷ 3 = 12', take: 1 } },
      pages: [
        {
          title: say('Too sure, too soon', '太早下了结论'),
          say: say('The same problem, and another sample.', '同一道题，再采样一次。'),
          until: 'end',
          saw: say(
            'It settles on {{bad.answer}} after {{sentences}} sentences, and never looks back.',
            '它只想了 {{sentences}} 句就认定是 {{bad.answer}}，没有回头看一眼。',
          ),
          claims: [
            "outcome != 'solved'",
            'stated.count == 1',
            'good.count == 0',
            'sentences <= 10',
          ],
        },
        {
          title: say('Put a word in its mouth', '替它说一个词'),
          say: say(
            'A model goes on from whatever stands in its text, as if it had written that itself. You need not know where the mistake is.',
            '文字里写着什么，模型就接着什么往下写，好像那是它自己写的一样。你不必知道错在哪里。',
          ),
          try: {
            ask: say(
              'Select the ringed sentence and press **Add “Wait”**.',
              '选中圈出的句子，按**加一句“等等”**。',
            ),
            do: 'wait',
            on: 'first',
          },
          until: 'end',
          saw: say(
            'One word from you, and it went over its work and ended on {{answer}}.',
            '你只加了一个词，它就把过程查了一遍，最后得出 {{answer}}。',
          ),
          claims: ["outcome == 'solved'", 'caught.count == 1'],
          point: say(
            '“Wait” buys another look. It does not buy a better one.',
            '“等等”换来的是再看一遍，而不是看得更准。',
          ),
        },
        {
          title: say('Plant a slip', '埋一个错误'),
          say: say(
            'Does the answer really come from the thinking? Change one figure and see.',
            '答案真的来自这些思考吗？改一个数试试。',
          ),
          try: {
            ask: say(
              'Select the ringed sentence, press **Rewrite**, and change 12 to 13.',
              '选中圈出的句子，按**改写**，把 12 改成 13。',
            ),
            do: 'rewrite',
            on: 'start',
            text: SLIP,
          },
          until: 'end',
          saw: say(
            'It took your 13 for its own and worked on from it, until a check caught it: {{caught}}',
            '它把你写的 13 当成自己的，接着往下算，直到一次检查发现了问题：{{caught}}',
          ),
          claims: ["outcome == 'solved'", 'caught.count == 2', 'stated.count == 2'],
          point: say(
            'The simulator follows its text by design. A real model may not, and an edit is how you find out.',
            '模拟器被设计成照着文字走。真实模型未必如此，改一改才知道。',
          ),
        },
      ],
    },
    {
      id: 'doubting',
      title: say('Talked out of it', '把自己说服错了'),
      run: { ...thinking, practice: { misjudgements: 3 }, seed: { en: 17, zh: 12 } },
      groups: {
        good,
        bad,
        doubt: { contains: say('not what the problem means', '不是题目的意思'), take: 1 },
      },
      pages: [
        {
          title: say('Right, and not done', '算对了，还没完'),
          say: say(
            'This time its first answer will be right. But it has no answer key, so it cannot know that. Watch the strip of candidate answers along the timeline.',
            '这一次，它的第一个答案就是对的。可它没有标准答案，无从知道这一点。留意时间轴上那条候选答案。',
          ),
          predict: {
            ask: say(
              'What can more thinking do to a right answer?',
              '答案已经对了，再想下去会怎样？',
            ),
            choices: [
              { text: say('Only confirm it', '只会再确认一遍'), if: "outcome == 'solved'" },
              { text: say('It can lose it', '可能把它丢掉'), if: "outcome != 'solved'" },
            ],
          },
          until: 'end',
          saw: say(
            'It had {{good.answer}} at sentence {{good.sentence}}, and {{percentAfterRight}}% of its thinking came after that. At sentence {{doubt.sentence}} it doubted a sound step, and it ended on {{answer}}.',
            '第 {{good.sentence}} 句它就得出了 {{good.answer}}，而 {{percentAfterRight}}% 的思考都花在这之后。到第 {{doubt.sentence}} 句，它怀疑起一个本来没错的步骤，最后答了 {{answer}}。',
          ),
          claims: [
            "outcome != 'solved'",
            'good.id < doubt.id',
            'doubt.id < bad.id',
            'percentAfterRight > 50',
            'sentences < 30',
          ],
          ring: 'doubt',
          point: say(
            'That is **overthinking**. A check is a judgement too, and can be wrong.',
            '这就是**过度思考**。检查也是一次判断，同样可能出错。',
          ),
        },
        {
          title: say('Cut the doubt out', '剪掉那次怀疑'),
          say: say(
            'Was that sentence to blame? Take it out, with all that followed, and let the model go on from the one before.',
            '该怪那句话吗？把它连同后面的内容一起去掉，让模型从前一句接着想。',
          ),
          try: {
            ask: say(
              'Select the ringed sentence and press **Cut out**.',
              '选中圈出的句子，按**剪掉**。',
            ),
            do: 'cut',
            on: 'doubt',
          },
          until: 'end',
          saw: say(
            'Without it, the model ends on {{answer}}.',
            '没有了它，模型最后答的是 {{answer}}。',
          ),
          claims: ["outcome == 'solved'"],
          point: say(
            'One branch may be luck. **Rollouts** go on many times from before and after a sentence, and count how often each ends right.',
            '一个分支可能只是运气。**推演**会从一句话的前后各续写许多次，再数一数各有几次答对。',
          ),
        },
      ],
    },
    {
      id: 'worth',
      title: say('When is it worth it?', '什么时候值得？'),
      experiment: {
        inputs: ALL_WORD_PROBLEMS,
        seeds: 2,
        arms: LEVELS.flatMap(({ id, label, practice }) => [
          { id: `${id}Chain`, label, run: { task, strategy: 'cot', practice } },
          { id: `${id}Thinking`, label, run: { task, strategy: 'thinking', practice } },
        ]),
      },
      pages: [
        {
          title: say('The price of second thoughts', '三思的代价'),
          say: say(
            'Ten word problems, for a simulator that often slips and one that never does. Each line runs from a plain chain, on the left, to thinking with all its checks.',
            '十道应用题，两个模拟器：一个经常算错，一个从不算错。每条线的左端是普通的思维链，右端是带着各种检查的思考。',
          ),
          predict: {
            ask: say('Which of them gains by thinking?', '谁能从思考中受益？'),
            choices: [
              { text: say('Both', '两个都能'), if: 'easyThinking.percent > easyChain.percent' },
              {
                text: say('Only the one that slips', '只有经常算错的那个'),
                if: 'easyThinking.percent <= easyChain.percent',
              },
            ],
          },
          saw: say(
            'The one that slips went from {{hardChain.percent}}% to {{hardThinking.percent}}%. The other had nothing to gain. It solved {{easyChain.percent}}% by a chain and {{easyThinking.percent}}% by thinking, and paid {{easyThinking.tokens}} tokens a problem where its chain took {{easyChain.tokens}}.',
            '经常算错的那个从 {{hardChain.percent}}% 升到 {{hardThinking.percent}}%。另一个本来就没有提升的余地：思维链解出 {{easyChain.percent}}%，思考之后是 {{easyThinking.percent}}%，每题的词元却从 {{easyChain.tokens}} 涨到了 {{easyThinking.tokens}}。',
          ),
          claims: [
            'hardThinking.percent > hardChain.percent',
            'easyThinking.percent <= easyChain.percent',
            'easyThinking.tokens > easyChain.tokens',
          ],
          point: say(
            'The simulator’s doubts are invented, so this shows the trade and not its size. Drop your own model’s traces on the first screen to measure that.',
            '模拟器的怀疑是编出来的，这里只说明得失何在，不说明大小。想知道大小，把你自己模型的思考记录拖到首页去测。',
          ),
          published: {
            text: say(
              'Asked for 2 plus 3, reasoning models of 2024 spent 1,953% more tokens than ordinary ones to reach the same answer.',
              '问“2 加 3 等于几”，2024 年的推理模型得出同样的答案，却比普通模型多花了 1,953% 的词元。',
            ),
            ...PAPERS.overthinking,
          },
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Yes. A check can mend a wrong answer, and it can spoil a right one.',
      '会。检查能改对错误的答案，也能改错正确的答案。',
    ),
    say(
      'Thinking pays where first tries often fail. On easy problems it is mostly **cost**.',
      '第一次常常做错时，思考才划算；简单的题上，它多半只是**开销**。',
    ),
    say(
      'Thinking is text. To learn what a sentence does, **edit** it and let the model go on, more than once.',
      '思考就是文字。想知道一句话起了什么作用，就**改动**它，让模型接着写，而且不止一次。',
    ),
  ],
};
