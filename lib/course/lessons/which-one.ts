import { say } from '@/lib/core';
import type { Lesson } from '../lesson';
import { PAPERS } from './papers';

const task = 'game24';
const TREE = say('Tree of Thoughts, width 1 and 5', '思维树（宽度 1 和 5）');
const CHAIN_SEED = { en: 8, zh: 4 };
/** The learner trims the very search that they have just watched. */
const EASY_TREE = {
  task,
  input: '1 2 3 4',
  strategy: 'beam',
  options: { width: 3, maxChildren: 4 },
  seed: { en: 2, zh: 5 },
};

export const whichOne: Lesson = {
  version: 1,
  id: 'which-one',
  title: say('Which one should you use?', '到底该用哪一个？'),
  question: say('When is more thinking a waste of money?', '什么时候，多想就是浪费钱？'),
  minutes: 10,
  shape: 'best-first',
  scenes: [
    {
      id: 'chain',
      title: say('An easy hand', '一道简单题'),
      run: { task, input: '1 2 3 4', strategy: 'cot', seed: CHAIN_SEED },
      pages: [
        {
          title: say('Start with the cheap one', '先用便宜的'),
          say: say(
            'Make 24 from 1, 2, 3 and 4. You have probably done it already. Let one chain of thought try.',
            '用 1、2、3、4 算 24。你多半已经算出来了。让一条思维链试试。',
          ),
          until: 'end',
          saw: say(
            '{{answer}}, for one call and {{tokens}} tokens.',
            '{{answer}}，一次调用，{{tokens}} 个词元。',
          ),
          claims: ["outcome == 'solved'", 'calls == 1'],
        },
      ],
    },
    {
      id: 'tree',
      title: say('A sledgehammer', '杀鸡用牛刀'),
      run: EASY_TREE,
      speed: 2,
      pages: [
        {
          title: say('Now with a tree', '再用思维树'),
          say: say(
            'The same hand, searched breadth first, three thoughts wide.',
            '同一手牌，广度优先搜索，每层保留三个想法。',
          ),
          predict: {
            ask: say('The chain took one call. The tree?', '思维链用了一次调用。思维树呢？'),
            choices: [
              { text: say('Up to ten', '不超过十次'), if: 'calls <= 10' },
              { text: say('More than ten', '十次以上'), if: 'calls > 10' },
            ],
          },
          until: 'end',
          saw: say(
            '{{calls}} calls and {{tokens}} tokens, for an answer that is no more right than the chain’s.',
            '{{calls}} 次调用，{{tokens}} 个词元，答案并不比思维链的更正确。',
          ),
          claims: ["outcome == 'solved'", "chain.outcome == 'solved'"],
          point: say(
            'A search does not know that a problem is easy. It charges full price.',
            '搜索不知道题目简单，照样收全价。',
          ),
        },
      ],
    },
    {
      id: 'trimmed',
      title: say('Trimmed by you', '你来修剪'),
      run: EASY_TREE,
      speed: 2,
      groups: {
        best: { depth: 1, order: 'highest' },
        spare: { depth: 1, status: 'open', order: 'lowest', take: 2 },
        sure: { depth: 1, score: 1 },
      },
      pages: [
        {
          title: say('Stop at the first cut', '停在第一次剪枝'),
          say: say(
            'Once more, and this time we pause when it has chosen its three.',
            '再来一遍，这次在它选好三个想法时暂停。',
          ),
          until: 'cut',
          saw: say(
            'It already rates {{best.headline}} at {{best.score}}, and is about to pay for two more branches anyway.',
            '它已经给 {{best.headline}} 打了 {{best.score}} 分，却仍要为另外两个分支花钱。',
          ),
          claims: ['sure.count == 1', 'spare.count == 2'],
        },
        {
          title: say('Cancel the insurance', '退掉保险'),
          say: say(
            'When one thought looks safe, the others are only insurance.',
            '有一个想法已经十拿九稳时，其余的就只是保险。',
          ),
          try: {
            ask: say('**Prune** both of the ringed thoughts.', '把圈出的两个想法都**剪枝**。'),
            do: 'prune',
            on: 'spare',
            every: true,
          },
          until: 'end',
          saw: say(
            'Still solved, in {{calls}} calls where it took {{tree.calls}}.',
            '照样解出，调用从 {{tree.calls}} 次减到了 {{calls}} 次。',
          ),
          claims: ["outcome == 'solved'", 'calls < tree.calls'],
        },
      ],
    },
    {
      id: 'hard',
      title: say('Hard hands', '难题'),
      experiment: {
        inputs: [
          '4 9 10 13',
          '2 5 8 11',
          '3 4 4 13',
          '5 6 8 13',
          '1 8 10 11',
          '2 4 7 7',
          '6 7 8 9',
          '4 5 6 10',
        ],
        seeds: 2,
        arms: [
          { id: 'direct', label: say('Direct', '直接回答'), run: { task, strategy: 'direct' } },
          { id: 'cot', label: say('Chain of thought', '思维链'), run: { task, strategy: 'cot' } },
          {
            id: 'vote',
            label: say('Vote of 10', '十条链投票'),
            run: { task, strategy: 'self-consistency', options: { samples: 10 } },
          },
          { id: 'narrow', label: TREE, run: { task, strategy: 'beam', options: { width: 1 } } },
          { id: 'wide', label: TREE, run: { task, strategy: 'beam', options: { width: 5 } } },
        ],
      },
      pages: [
        {
          title: say('Where search earns its keep', '搜索在哪里才划算'),
          say: say(
            'Eight hard hands, and five ways to play them. Up is better and left is cheaper.',
            '八道难题，五种解法。图中越靠上越好，越靠左越便宜。',
          ),
          predict: {
            ask: say('Which solves more?', '哪个解出的更多？'),
            choices: [
              {
                text: say('Ten chains and a vote', '十条思维链投票'),
                if: 'vote.percent >= wide.percent',
              },
              {
                text: say('A tree, five wide', '宽度为 5 的思维树'),
                if: 'wide.percent > vote.percent',
              },
            ],
          },
          saw: say(
            'One chain solved {{cot.percent}}% at {{cot.tokens}} tokens a hand, the vote {{vote.percent}}%, and the wide tree {{wide.percent}}% at {{wide.tokens}}.',
            '单条思维链解出 {{cot.percent}}%，每题 {{cot.tokens}} 个词元；投票解出 {{vote.percent}}%；宽的思维树解出 {{wide.percent}}%，每题 {{wide.tokens}} 个词元。',
          ),
          claims: ['wide.percent > vote.percent', 'wide.tokens > cot.tokens'],
          point: say(
            'Search pays when one chain usually fails, and a half-finished answer can be judged.',
            '单条思维链多半会失败，而半成品又能被评判，这时搜索才划算。',
          ),
        },
        {
          title: say('The real bill', '真实的账单'),
          say: say(
            'A simulator’s plot shows how to compare, not what you will find. For real models, look at measurements, and compare at a similar cost.',
            '模拟器的图只能教你怎么比较，不能告诉你会得到什么结果。真实模型要看实测数据，而且要在花费相近时比较。',
          ),
          published: {
            text: say(
              'GPT-4, on 100 hard hands. The best of 100 direct answers: 33%, at $0.13 a hand. The best of 100 chains: 49%, at $0.47. The tree: 74%, at $0.74, and 69% when the authors ran it again.\nWith GPT-3.5 the same tree solved 19%.',
              'GPT-4，100 道难题。直接回答 100 次取最好：33%，每题 0.13 美元。思维链 100 次取最好：49%，0.47 美元。思维树：74%，0.74 美元；作者重跑时为 69%。\n换成 GPT-3.5，同样的思维树只解出 19%。',
            ),
            ...PAPERS.treeOfThoughts,
          },
        },
        {
          title: say('What reasoning models change', '推理模型改变了什么'),
          say: say(
            'Those figures date from 2023. A **reasoning model** is trained to try, doubt and go back within one long reply, so much of this course now happens inside a single call.\nYou still pay for that thinking, in tokens that you may never see. And unless the model shows its thinking and can go on from an edit, you cannot prune it.',
            '那些数字来自 2023 年。**推理模型**经过训练，能在一次很长的回复里尝试、怀疑、回头，这门课讲的许多事如今都发生在一次调用之内。\n这些思考仍然按词元计费，哪怕你看不到。而且，除非模型公开思考、又能从修改处续写，否则你没法给它剪枝。',
          ),
          point: say(
            'Make one call to a reasoning model your baseline. Build a search around it when you have what it lacks: a true checker, a tool, or a need to see and steer.',
            '先把“调用一次推理模型”当作基线。只有当你手里有它没有的东西，比如可靠的检验器、工具，或者需要看清并干预过程时，才值得在外面再搭一层搜索。',
          ),
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Whenever one **chain** would have done. Try that first, and measure.',
      '只要一条**思维链**就够用，多想就是浪费。先试它，再测量。',
    ),
    say(
      'Careless slips: **vote**. Missing facts: **ReAct**. A true checker: **Reflexion**.',
      '粗心出错，用**投票**；缺少事实，用 **ReAct**；有可靠的检验器，用 **Reflexion**。',
    ),
    say(
      'Early choices that can be judged: a **tree**. Work that splits: a **graph**.',
      '早期的选择很关键又能评判，用**思维树**；工作可以拆分，用**思维图**。',
    ),
    say(
      'Compare at equal cost, on your own problems, against a reasoning model on its own.',
      '在同等花费下，用你自己的题目，和单独使用推理模型比一比。',
    ),
  ],
};
