import { say } from '@/lib/core';
import type { Lesson } from '../lesson';

const GREEDY = { task: 'game24', strategy: 'greedy', options: { maxChildren: 4 } };
/** The last three scenes get the same proposals, so that only the evaluator differs. */
const EASY = {
  task: 'game24',
  input: '1 2 3 4',
  strategy: 'dfs',
  options: { maxChildren: 4 },
  seed: { en: 3, zh: 3 },
};

export const beTheEvaluator: Lesson = {
  version: 1,
  id: 'be-the-evaluator',
  title: say('Be the evaluator', '你来当评估器'),
  question: say(
    'Can you tell a good step from a bad one before you finish?',
    '还没算完，你能看出一步是好是坏吗？',
  ),
  minutes: 10,
  scenes: [
    {
      id: 'you',
      title: say('Your scores', '你的评分'),
      run: { ...GREEDY, input: '4 9 10 13', evaluator: { kind: 'human' }, seed: { en: 4, zh: 3 } },
      groups: {
        first: { depth: 1, truth: ['viable', 'dead'] },
        good: { depth: 1, truth: ['viable'] },
        kept: { depth: 1, status: 'open' },
      },
      pages: [
        {
          title: say('The evaluator’s chair is empty', '评估器的位子空着'),
          say: say(
            'A search is only as good as its scores. This one has no evaluator but you. The numbers are 4, 9, 10 and 13, and the model will offer some first steps towards 24.',
            '搜索的好坏取决于分数。这一次，唯一的评估器就是你。数字是 4、9、10、13，模型会给出几种通向 24 的第一步。',
          ),
          until: 'expand',
          saw: say(
            '{{first.count}} candidates, and the search will keep only one.',
            '{{first.count}} 个候选，搜索只会留下一个。',
          ),
          claims: ['first.count == 4'],
        },
        {
          title: say('Score them', '给它们打分'),
          say: say(
            'Give each a few seconds, as a model would. Then you will meet the truth.',
            '像模型那样，每个只想几秒钟。然后揭晓真值。',
          ),
          try: {
            ask: say('Can the numbers that are left still make 24?', '剩下的数还能算出 24 吗？'),
            do: 'rescore',
            on: 'first',
            every: true,
            score: 0.5,
          },
          until: 'cut',
          truth: true,
          saw: say(
            'An exact solver has now marked the cards. Only {{good.headline}} can reach 24, and you gave it {{good.score}}. On your scores, the search kept {{kept.headline}}.',
            '精确求解器已经在卡片上做了标记。只有 {{good.headline}} 能算出 24，你给了它 {{good.score}} 分。按你的评分，搜索留下了 {{kept.headline}}。',
          ),
          claims: ['good.count == 1', 'good.id > 1'],
          point: say(
            'To be sure of a step, you nearly have to solve the puzzle. A model is in the same fix.',
            '要对一步有把握，几乎得把整道题解出来。模型面对的是同样的难处。',
          ),
        },
      ],
    },
    {
      id: 'tie',
      title: say('A tie', '平分'),
      run: { ...GREEDY, input: '2 5 8 11', seed: { en: 40, zh: 7 } },
      groups: {
        good: { depth: 1, truth: ['viable'] },
        lost: { depth: 1, truth: ['viable'], cause: 'tie' },
        kept: { depth: 1, status: 'open' },
        keptGood: { depth: 1, status: 'open', truth: ['viable'] },
      },
      pages: [
        {
          title: say('When everything is “likely”', '当一切都是“可能”'),
          say: say(
            'A new hand, and the model takes the chair. When it cannot see the end, it hedges.',
            '换一手牌，请模型来当评估器。看不到结局时，它就含糊其辞。',
          ),
          predict: {
            ask: say(
              'Will the step that it keeps be one that can reach 24?',
              '它留下的那一步，能算出 24 吗？',
            ),
            choices: [
              { text: say('Yes', '能'), if: 'keptGood.count > 0' },
              { text: say('No', '不能'), if: 'keptGood.count == 0' },
            ],
          },
          until: 'cut',
          truth: true,
          saw: say(
            '{{lost.headline}} leads to 24, and {{kept.headline}} does not. Both scored {{kept.score}}, so the one that was written first won.',
            '{{lost.headline}} 能算出 24，{{kept.headline}} 不能。两者都是 {{kept.score}} 分，于是先写出来的那个赢了。',
          ),
          claims: ['keptGood.count == 0', 'lost.score == kept.score'],
          point: say(
            'In a tie, the order of the list does the judging.',
            '分数打平时，真正做决定的是排列顺序。',
          ),
        },
        {
          title: say('Break the tie', '打破平局'),
          say: say(
            'The answer was on the table, and one number lost it. Change that number.',
            '答案明明就在眼前，却因为一个分数丢了。把这个分数改过来。',
          ),
          try: {
            ask: say(
              'Select {{lost.headline}}, type 1 as your score, and press **Re-score**.',
              '选中 {{lost.headline}}，输入评分 1，然后按**重新评分**。',
            ),
            do: 'rescore',
            on: 'lost',
          },
          until: 'end',
          saw: say(
            'The cut was made again, and the search went on to {{answer}}.',
            '搜索重新做了取舍，一路算出了 {{answer}}。',
          ),
          claims: ["outcome == 'solved'"],
        },
      ],
    },
    {
      id: 'judged',
      title: say('With an evaluator', '有评估器'),
      run: EASY,
      speed: 2,
      pages: [
        {
          title: say('Is the evaluator worth the fee?', '评估器值这个价吗？'),
          say: say(
            'Here is a kind hand, 1, 2, 3 and 4, where many roads lead to 24. First we search it depth first, with the model judging each thought.',
            '这是一手好牌：1、2、3、4，通向 24 的路很多。先做深度优先搜索，由模型评估每个想法。',
          ),
          until: 'end',
          saw: say(
            'Solved in {{calls}} calls, {{evaluatorCalls}} of them for judging.',
            '{{calls}} 次调用解出，其中 {{evaluatorCalls}} 次用于评估。',
          ),
          claims: ["outcome == 'solved'"],
        },
      ],
    },
    {
      id: 'blind',
      title: say('With no evaluator', '没有评估器'),
      run: { ...EASY, evaluator: { kind: 'none' } },
      speed: 2,
      pages: [
        {
          title: say('Sack the evaluator', '辞退评估器'),
          say: say(
            'The same search with no scores at all. It tries thoughts in the order they come, and the rules say when it has won.',
            '同样的搜索，完全不打分。想法按出现的顺序挨个试，是否成功由规则判定。',
          ),
          predict: {
            ask: say(
              'With an evaluator it took {{judged.calls}} calls. And blind?',
              '有评估器时用了 {{judged.calls}} 次调用。盲目搜索呢？',
            ),
            choices: [
              { text: say('More: it will wander', '更多：它会乱走'), if: 'calls >= judged.calls' },
              { text: say('Fewer', '更少'), if: 'calls < judged.calls' },
            ],
          },
          until: 'end',
          saw: say(
            'It did wander, and still needed only {{calls}} calls.',
            '它确实走了弯路，但仍然只用了 {{calls}} 次调用。',
          ),
          claims: ["outcome == 'solved'", 'backtracks > 0', 'calls < judged.calls'],
          point: say(
            'Judging a thought costs a call, and so does trying it. In a shallow tree whose end can be checked, just try.',
            '评估一个想法要一次调用，直接试一试也是一次。树不深、结果又能检验时，不如直接试。',
          ),
        },
      ],
    },
    {
      id: 'misread',
      title: say('A misread evaluator', '被误读的评估器'),
      run: {
        ...EASY,
        evaluator: { kind: 'value', weights: { sure: 1, likely: 1, impossible: 1 } },
      },
      speed: 2,
      groups: { doomed: { truth: ['dead'], score: 1 }, top: { score: 1 } },
      pages: [
        {
          title: say('“Not promising” contains “promising”', '“没有希望”里也有“有希望”'),
          say: say(
            'A verdict is text, and code must read it. The tempting line is `if "promising" in reply`, which also passes “not promising”.\nThe reader here understands “not”, so we stage the bug by counting every verdict as a yes.',
            '评判是一段文字，得由代码来读。最顺手的写法是 `if "有希望" in reply`，可“没有希望”也能通过。\n这里的解析器读得懂否定，所以我们把每种评判都算作肯定，来重现这个错误。',
          ),
          predict: {
            ask: say('What will the search do?', '搜索会怎样？'),
            choices: [
              {
                text: say('Fail, so that somebody notices', '失败，于是有人发现问题'),
                if: "outcome != 'solved'",
              },
              {
                text: say('Succeed, and look healthy', '成功，看起来一切正常'),
                if: "outcome == 'solved'",
              },
            ],
          },
          until: 'end',
          truth: true,
          saw: say(
            '{{doomed.count}} hopeless thoughts got full marks. It grew as many thoughts as the blind search, for {{calls}} calls in place of {{blind.calls}}.',
            '{{doomed.count}} 个毫无希望的想法得了满分。它产生的想法和盲目搜索一样多，却用了 {{calls}} 次调用，而不是 {{blind.calls}} 次。',
          ),
          claims: ['doomed.count > 1', 'thoughts == blind.thoughts', 'calls > blind.calls'],
          point: say(
            'A broken evaluator raises no error. Read the replies behind your scores.',
            '坏掉的评估器不会报错。一定要读一读分数背后的原始回复。',
          ),
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Often not, and nor can a model. Early steps are the hardest to judge.',
      '常常看不出，模型也一样。越靠前的步骤越难评判。',
    ),
    say(
      'Count your ties, and check how verdicts are read. Both lose answers in silence.',
      '数一数有多少平分，查一查评判是怎么被解析的。两者都会悄悄弄丢答案。',
    ),
    say(
      'Run the search with **no evaluator** too. That is the price yours has to beat.',
      '也试试**不用评估器**。你的评估器至少得比它划算。',
    ),
  ],
};
