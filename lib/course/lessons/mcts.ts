import { say } from '@/lib/core';
import type { Lesson, LessonScene } from '../lesson';
import { PAPERS } from './papers';

const HAND = { task: 'game24', input: '2 5 8 11', strategy: 'mcts' };
const FIRST_STEPS: LessonScene['groups'] = {
  first: { depth: 1, truth: ['viable', 'dead'] },
  tried: { depth: 1, visited: true },
  favourite: { depth: 1, order: 'visits' },
};
const FIRST_SEED = { en: 2, zh: 2 };
/** The two extremes get the same replies, so that only the weight differs. */
const SHARED_SEED = { en: 3, zh: 30 };

export const mctsLesson: Lesson = {
  version: 1,
  id: 'mcts',
  title: say('Monte Carlo tree search', '蒙特卡洛树搜索'),
  question: say(
    'Back to your favourite restaurant, or try the new one?',
    '去常去的那家餐馆，还是试试新开的？',
  ),
  minutes: 8,
  scenes: [
    {
      id: 'round',
      title: say('One round', '一轮搜索'),
      run: { ...HAND, options: { maxChildren: 4 }, seed: FIRST_SEED },
      groups: {
        ...FIRST_STEPS,
        neglected: { depth: 1, visited: false, status: 'open', order: 'newest', take: 1 },
        best: { depth: 1, order: 'highest' },
        chosen: { focus: true, edited: true },
      },
      pages: [
        {
          title: say('Select, expand, simulate', '选择、展开、模拟'),
          say: say(
            'Other searches trust a score. MCTS wants experience. Each round it **selects** a thought, **expands** it, and then **simulates**: it plays one child quickly to the end, just to see how that goes.',
            '别的搜索相信分数，MCTS 相信经验。每一轮，它先**选择**一个想法，把它**展开**，再做**模拟**：挑一个子想法飞快地走到底，看看结果如何。',
          ),
          until: 'simulate',
          saw: say(
            '{{first.count}} first steps towards 24, and one quick game played from the most promising, {{best.headline}}.',
            '有了 {{first.count}} 种通向 24 的第一步，并从最有希望的 {{best.headline}} 出发快速试了一局。',
          ),
          claims: ['first.count == 4', 'best.score > 0.3', 'best.reward >= 0', "outcome == 'open'"],
        },
        {
          title: say('Back up', '回传'),
          say: say(
            'The game’s reward is **backed up** to every thought above it. Each card keeps two numbers: its **mean** reward, and a **bonus** that is large while it has had few visits. The next round goes where their sum is highest. That rule is called UCT.',
            '这一局的回报会**回传**给上方的每个想法。每张卡片记着两个数：**平均**回报，以及一项**探索奖励**，访问越少，奖励越高。下一轮就走向两者之和最大的地方。这条规则叫 UCT。',
          ),
          until: 'backup',
          saw: say(
            '{{tried.headline}} now has a mean of {{tried.mean}} and a bonus of {{tried.bonus}}. Nobody has visited {{neglected.headline}}, so its bonus is {{neglected.bonus}}.',
            '{{tried.headline}} 现在的均值是 {{tried.mean}}，探索奖励是 {{tried.bonus}}。{{neglected.headline}} 还没被访问过，探索奖励是 {{neglected.bonus}}。',
          ),
          claims: ['tried.count == 1', 'neglected.bonus > tried.bonus', 'tried.mean < 1'],
        },
        {
          title: say('Give it a tip', '给它透个口风'),
          say: say(
            'Your score takes the place of a thought’s mean. See whether the search listens.',
            '你的评分会取代一个想法的均值。看看搜索听不听你的。',
          ),
          try: {
            ask: say(
              'Select {{neglected.headline}}, type 1 as your score, and press **Re-score**.',
              '选中 {{neglected.headline}}，输入评分 1，然后按**重新评分**。',
            ),
            do: 'rescore',
            on: 'neglected',
          },
          until: 'select',
          saw: say(
            'It went straight there: {{chosen.mean}} plus {{chosen.bonus}} beats every other sum.',
            '它径直走了过去：{{chosen.mean}} 加 {{chosen.bonus}}，比其他的和都大。',
          ),
          claims: ['chosen.id == before.neglected.id'],
        },
      ],
    },
    {
      id: 'exploit',
      title: say('Only exploit', '只利用'),
      run: { ...HAND, options: { maxChildren: 4, exploration: 0 }, seed: SHARED_SEED },
      speed: 4,
      groups: FIRST_STEPS,
      pages: [
        {
          title: say('The regular', '老主顾'),
          say: say(
            'One weight sets the size of the bonus. At 0 the search only **exploits**: it goes wherever the mean is best so far.',
            '探索奖励的大小由一个权重决定。权重为 0 时，搜索只会**利用**：哪里目前的均值最高，就去哪里。',
          ),
          predict: {
            ask: say(
              'In four rounds, how many of the first steps will it visit?',
              '四轮之内，它会访问几种第一步？',
            ),
            choices: [
              { text: say('One or two', '一两种'), if: 'tried.count <= 2' },
              { text: say('Three or more', '三种以上'), if: 'tried.count > 2' },
            ],
          },
          until: 'backup',
          times: 4,
          ring: 'tried',
          saw: say(
            'It visited {{tried.count}} of {{first.count}}, and spent {{favourite.visits}} rounds on {{favourite.headline}}.',
            '{{first.count}} 种里它只访问了 {{tried.count}} 种，其中 {{favourite.visits}} 轮都花在 {{favourite.headline}} 上。',
          ),
          claims: ['simulations == 4', 'tried.count <= 2', 'favourite.visits >= 3'],
          point: say(
            'With no bonus, a first impression is hard to shift.',
            '没有探索奖励，第一印象就很难被推翻。',
          ),
        },
      ],
    },
    {
      id: 'explore',
      title: say('Mostly explore', '多探索'),
      run: { ...HAND, options: { maxChildren: 4, exploration: 5 }, seed: SHARED_SEED },
      speed: 4,
      groups: FIRST_STEPS,
      pages: [
        {
          title: say('The tourist', '观光客'),
          say: say(
            'The same hand and the same replies, with the weight at 5. Now the bonus drowns the mean, and the search **explores**.',
            '同一手牌，同样的回复，权重改为 5。探索奖励盖过了均值，搜索开始四处**探索**。',
          ),
          predict: {
            ask: say('And now, in four rounds?', '这回四轮之内会访问几种？'),
            choices: [
              { text: say('One or two', '一两种'), if: 'tried.count <= 2' },
              { text: say('Three or more', '三种以上'), if: 'tried.count > 2' },
            ],
          },
          until: 'backup',
          times: 4,
          ring: 'tried',
          saw: say(
            'It visited all {{tried.count}}, once each, and knows little about any.',
            '{{tried.count}} 种它各访问了一次，对哪一种都所知甚少。',
          ),
          claims: ['simulations == 4', 'tried.count == first.count', 'favourite.visits == 1'],
          point: say(
            'The useful weights lie between: mostly the favourite, and now and then the new place.',
            '好用的权重在两者之间：多数时候去老地方，偶尔尝尝新。',
          ),
          published: {
            text: say(
              'LATS, which joins MCTS with reflection, scored 0.63 on HotpotQA against ReAct’s 0.32. It was told whether each answer was right.',
              'LATS 把 MCTS 与反思结合，在 HotpotQA 上得分 0.63，ReAct 为 0.32。不过，每个答案是对是错都会告诉它。',
            ),
            ...PAPERS.lats,
          },
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Both, by a rule: go where the mean plus a bonus for novelty is highest.',
      '两家都去，但有章法：哪里的均值加探索奖励最高，就去哪里。',
    ),
    say(
      'A low score is not the end of a thought, as it is in a beam. Its bonus keeps growing.',
      '在束搜索里，低分就意味着出局；在这里不会，它的探索奖励会不断增长。',
    ),
    say(
      'Every simulation costs calls, and is worth only as much as its reward can be trusted.',
      '每次模拟都要花调用，而它的价值取决于回报有多可信。',
    ),
  ],
};
