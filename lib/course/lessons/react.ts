import { say } from '@/lib/core';
import type { Lesson } from '../lesson';
import { example } from './problems';

const AGENT = { task: 'question', strategy: 'react' };
const SHOPPING = { ...AGENT, input: example('Shop: a kettle and four mugs') };

export const reactLesson: Lesson = {
  version: 1,
  id: 'react',
  title: say('ReAct: thinking with tools', 'ReAct：边想边用工具'),
  question: say(
    'What happens when a model can look things up?',
    '模型能自己查资料以后，会发生什么？',
  ),
  minutes: 8,
  scenes: [
    {
      id: 'text',
      title: say('Calls as text', '用文本调用'),
      run: { ...SHOPPING, options: { calling: 'text' }, seed: { en: 1, zh: 3 } },
      groups: { action: { kind: 'action' }, observation: { kind: 'observation' } },
      pages: [
        {
          title: say('Think, act, observe', '思考、行动、观察'),
          say: say(
            'What do a kettle and four mugs cost in this shop? No amount of thinking will tell you.\nIn **ReAct** the model writes a thought and an **action**, and stops. Our code reads the action, runs the tool, and pastes the result back as an **observation**.',
            '这家店里，一个水壶加四个杯子要多少钱？光靠想是想不出来的。\n在 **ReAct** 里，模型写下一个想法和一个**行动**就停笔。我们的代码读出行动、运行工具，再把结果作为**观察**贴回去。',
          ),
          until: 'act',
          saw: say(
            'It asked for {{action}}, and was told: {{observation}}',
            '它请求了 {{action}}，得到的回答是：{{observation}}',
          ),
          claims: ['observation.count == 1'],
          point: say(
            'The model never runs anything. It only writes down what it would like to have run.',
            '模型从不亲自运行任何东西，它只是写下希望运行什么。',
          ),
        },
        {
          title: say('Until it knows enough', '直到心里有数'),
          say: say(
            'Each turn sends the whole story so far, and gets one more action back.',
            '每一轮都把此前的全部经过发给模型，换回下一个行动。',
          ),
          until: 'end',
          saw: say(
            '{{action.count}} actions and {{calls}} calls to the model, and the bill is {{answer}}.',
            '{{action.count}} 次行动，{{calls}} 次模型调用，算出总价是 {{answer}}。',
          ),
          claims: ["outcome == 'solved'", 'action.count == 4', 'calls == 5'],
        },
      ],
    },
    {
      id: 'functions',
      title: say('Function calling', '函数调用'),
      run: { ...SHOPPING, options: { calling: 'functions' }, seed: { en: 1, zh: 1 } },
      groups: { both: { branches: true }, together: { childOf: 'both' } },
      pages: [
        {
          title: say('A form in place of a letter', '用表格代替书信'),
          say: say(
            'Actions in free text must be fished out of the reply, and a stray word can spoil one. With **function calling**, the tools are declared to the API and the calls come back as data, several at once if the model likes.',
            '写在文本里的行动得从回复中捞出来，多一个字都可能读错。用**函数调用**时，工具事先向 API 声明，调用以数据形式返回，还可以一次返回好几个。',
          ),
          predict: {
            ask: say(
              'The same errand took {{text.calls}} calls. And now?',
              '同一件事刚才用了 {{text.calls}} 次调用。现在呢？',
            ),
            choices: [
              { text: say('Fewer', '更少'), if: 'calls < text.calls' },
              { text: say('As many, or more', '一样多，或者更多'), if: 'calls >= text.calls' },
            ],
          },
          until: 'end',
          ring: 'together',
          saw: say(
            '{{calls}} calls. Where the line forks, it asked for {{together.count}} things in one turn.',
            '{{calls}} 次。在线条分叉的地方，它一轮就查了 {{together.count}} 样东西。',
          ),
          claims: ["outcome == 'solved'", 'calls < text.calls', 'together.count == 2'],
        },
      ],
    },
    {
      id: 'liar',
      title: say('A tool that lies', '会撒谎的工具'),
      run: {
        ...AGENT,
        input: example('Time travel: there and back'),
        options: { brokenTool: true },
        seed: { en: 1, zh: 2 },
      },
      groups: { lie: { kind: 'observation', flawed: true } },
      pages: [
        {
          title: say('We have bent the time machine', '我们对时间机器动了手脚'),
          say: say(
            'From 2025, go back 137 years and forward 48: that is 1936. But the first tool that the model uses will be ten years out, and nobody tells it.',
            '从 2025 年倒退 137 年，再前进 48 年，应该是 1936 年。但模型用到的第一个工具会差十年，而且没人告诉它。',
          ),
          predict: {
            ask: say('The sum is easy. Will it notice?', '这道题很简单。它会察觉吗？'),
            choices: [
              { text: say('Yes, and answer 1936', '会，并答出 1936'), if: "outcome == 'solved'" },
              {
                text: say('No, it will believe the tool', '不会，它会相信工具'),
                if: "outcome != 'solved'",
              },
            ],
          },
          until: 'end',
          ring: 'lie',
          saw: say(
            'The tool said {{lie}}. The model built on that and answered {{answer}}.',
            '工具说是 {{lie}}。模型在此基础上接着算，答了 {{answer}}。',
          ),
          claims: ["answer == '1946'"],
          point: say(
            'Nothing in the loop checks an observation. The simulator always believes one; a real model may or may not.',
            '这个循环里没有任何环节核实观察结果。模拟器总是照单全收，真实模型则未必，但你不能指望它。',
          ),
        },
      ],
    },
    {
      id: 'loop',
      title: say('A loop without end', '停不下来的循环'),
      run: { ...AGENT, input: example('Shop: something it does not sell'), seed: { en: 1, zh: 1 } },
      speed: 2,
      groups: {
        action: { kind: 'action' },
        answers: { kind: 'answer' },
        last: { kind: 'observation', order: 'newest', take: 1 },
      },
      pages: [
        {
          title: say('Any umbrellas?', '有雨伞吗？'),
          say: say(
            'The shop sells none. The loop ends when the model gives an answer, and the model would rather find something.',
            '这家店不卖雨伞。模型给出答案，循环才会结束，可它总想找到点什么。',
          ),
          predict: {
            ask: say('Who will end this?', '最后是谁叫停？'),
            choices: [
              {
                text: say('The model, with an answer', '模型，它会给出答案'),
                if: 'answers.count == 1',
              },
              { text: say('Our code, by force', '我们的代码，强行停止'), if: 'answers.count == 0' },
            ],
          },
          until: 'end',
          saw: say(
            'It searched {{action.count}} times, and then a guard stepped in. {{ending}}',
            '它搜索了 {{action.count}} 次，然后保护机制出手了。{{ending}}',
          ),
          claims: ["outcome == 'exhausted'", 'answers.count == 0', 'action.count >= 3'],
          point: say(
            'Every agent needs a limit on turns, and a test for going in circles.',
            '每个智能体都需要轮数上限，也需要能发现自己在原地打转。',
          ),
        },
        {
          title: say('Finding nothing is a finding', '没找到，也是一种结果'),
          say: say(
            'It had the answer after the first search. Write its next turn for it.',
            '第一次搜索之后，答案其实就有了。替它写下一轮吧。',
          ),
          try: {
            ask: say(
              'Select the last observation, press **Add a thought**, and write `Final Answer: 0`.',
              '选中最后一次观察，按**添加想法**，写下 `Final Answer: 0`。',
            ),
            do: 'add',
            on: 'last',
            text: 'Final Answer: 0',
          },
          until: 'end',
          saw: say(
            'Solved, with no further call. In your own prompts, say that “there is none” is an answer.',
            '解决了，而且没有再调用模型。你自己写提示词时，记得说明“没有”也是一种答案。',
          ),
          claims: ["outcome == 'solved'", 'calls == before.calls'],
        },
      ],
    },
  ],
  takeaways: [
    say(
      'It can answer what it never knew, by a loop of thought, action and observation.',
      '靠思考、行动、观察的循环，它能回答自己原本不知道的问题。',
    ),
    say(
      'Text works with any model. Function calling is tidier, and can ask for several things at once.',
      '文本方式适用于任何模型；函数调用更规整，还能一次查好几样。',
    ),
    say(
      'An agent is only as honest as its tools, and it is your code that must stop it.',
      '工具有多可靠，智能体才有多可靠；而让它停下来，是你的代码的责任。',
    ),
  ],
};
