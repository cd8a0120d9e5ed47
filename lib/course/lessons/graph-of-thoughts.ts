import { say } from '@/lib/core';
import type { Lesson } from '../lesson';
import { PAPERS } from './papers';

const LIST = { task: 'sorting', input: '7 2 9 4 1 8 3 7 5 1 6 9 2 8 4 3' };

export const graphOfThoughtsLesson: Lesson = {
  version: 1,
  id: 'graph-of-thoughts',
  title: say('Graph of Thoughts', '思维图'),
  question: say(
    'What if two half-answers are better than any whole one?',
    '如果两个半成品胜过任何一个成品呢？',
  ),
  minutes: 7,
  shape: 'got',
  scenes: [
    {
      id: 'whole',
      title: say('All at once', '一口气做完'),
      run: { ...LIST, strategy: 'direct', seed: { en: 1, zh: 1 } },
      groups: { reply: { right: false } },
      pages: [
        {
          title: say('Sixteen digits', '十六个数字'),
          say: say(
            'Nobody needs a model to sort. But sorting is a fine stand-in for long, fiddly work, because every mistake can be counted.',
            '排序当然用不着模型。但它很适合代表那些又长又琐碎的工作，因为每个错误都数得清。',
          ),
          predict: {
            ask: say('Will it sort all sixteen in one go?', '它能一次把十六个数全排对吗？'),
            choices: [
              { text: say('Yes', '能'), if: "outcome == 'solved'" },
              {
                text: say('No, something will go astray', '不能，总会出点岔子'),
                if: "outcome != 'solved'",
              },
            ],
          },
          until: 'end',
          saw: say(
            'Close, but a count gives it away. {{reply.remark}}',
            '差不多，可一数就露馅了。{{reply.remark}}',
          ),
          claims: ["outcome == 'exhausted'"],
        },
      ],
    },
    {
      id: 'graph',
      title: say('Split and merge', '拆分与合并'),
      run: { ...LIST, strategy: 'got', seed: { en: 5, zh: 10 } },
      groups: {
        parts: { depth: 1 },
        drafts: { depth: 2 },
        perfect: { depth: 2, score: 1 },
        kept: { depth: 2, status: 'open' },
        merges: { kind: 'merge', order: 'highest' },
        stale: { kind: 'merge', status: 'dormant' },
        refined: { kind: 'refine', winning: true },
      },
      pages: [
        {
          title: say('Make it small', '化整为零'),
          say: say(
            'Short lists are easier. So cut this one in half, sort each half three times, and keep the best try. Counting errors takes no model, so the scores are free.',
            '列表越短越好排。那就一分为二，每一半排三次，留下最好的一次。数错误用不着模型，所以评分不花钱。',
          ),
          until: 'keep-best',
          saw: say(
            '{{perfect.count}} of the {{drafts.count}} tries are perfect, and each half keeps one. So far, this is a tree.',
            '{{drafts.count}} 次尝试里有 {{perfect.count}} 次完全正确，每一半各留一个。到目前为止，这还是一棵树。',
          ),
          claims: [
            'parts.count == 2',
            'kept.count == 2',
            'perfect.count > 3',
            'perfect.count < drafts.count',
          ],
        },
        {
          title: say('Two parents', '两个父节点'),
          say: say(
            'A tree can only choose between branches. Here we need both. A **merge** is a thought with two parents, and that makes this a graph.',
            '树只能在分支之间做取舍，这里却两个都要。**合并**是有两个父节点的想法，树由此变成了图。',
          ),
          predict: {
            ask: say(
              'Will the best of three merges be perfect?',
              '三次合并里最好的那次，会完全正确吗？',
            ),
            choices: [
              {
                text: say('Yes, the hard part is over', '会，难的部分已经过去了'),
                if: 'merges.score == 1',
              },
              {
                text: say('No, merging can slip too', '不会，合并也会出错'),
                if: 'merges.score < 1',
              },
            ],
          },
          until: 'keep-best',
          saw: say(
            'The best scores {{merges.score}}. {{merges.remark}}',
            '最好的一次得了 {{merges.score}} 分。{{merges.remark}}',
          ),
          claims: ['merges.score < 1'],
        },
        {
          title: say('Mend it', '修一修'),
          say: say(
            'Nearly right is worth keeping. To **refine** is to hand the model its own work and ask for a better version. The original stays in the contest, so the score cannot fall.',
            '差一点就对的结果值得留着。**改进**就是把模型自己的成果交还给它，请它改得更好。原稿也参与评比，所以分数不会变低。',
          ),
          until: 'end',
          saw: say(
            'Sorted, in {{calls}} calls and {{tokens}} tokens. The single try took {{whole.tokens}}.',
            '排好了，共 {{calls}} 次调用、{{tokens}} 个词元。一口气做完只用了 {{whole.tokens}} 个。',
          ),
          claims: ["outcome == 'solved'", 'refined.count > 0'],
        },
        {
          title: say('Pull out a brick', '抽掉一块砖'),
          say: say(
            'The edges say what was made from what. Take away something early, and see how much has to be done again.',
            '连线记录着谁由谁而来。拿掉靠前的一个想法，看看有多少工作得重做。',
          ),
          try: {
            ask: say(
              'Select one of the two sorted halves that were kept, and press **Prune**.',
              '在留下的两个已排序的半段里选中一个，然后按**剪枝**。',
            ),
            do: 'prune',
            on: 'kept',
          },
          until: 'end',
          saw: say(
            'The {{stale.count}} merges that were built on it went dormant. The runner-up stepped in, and neither half had to be sorted again.',
            '建立在它之上的 {{stale.count}} 次合并都休眠了。第二名顶了上来，两个半段都不必重排。',
          ),
          claims: [
            'stale.count == 3',
            'drafts.count == before.drafts.count',
            "outcome == 'solved'",
          ],
          published: {
            text: say(
              'On sorting, the authors report results 62% better than a tree’s, at over 31% less cost.',
              '作者报告，在排序任务上，质量比思维树高 62%，成本低 31% 以上。',
            ),
            ...PAPERS.graphOfThoughts,
          },
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Then **merge** them. A thought with several parents is what a tree cannot have.',
      '那就把它们**合并**。一个想法有多个父节点，这是树做不到的。',
    ),
    say(
      '**Refine** what is nearly right, and let the original compete.',
      '差一点就对的结果拿去**改进**，并让原稿一起参与评比。',
    ),
    say(
      'You write the plan, so it suits work that you know how to split: long lists, reports, many documents.',
      '计划要由你来写，所以它适合你知道怎么拆分的工作：长列表、报告、成批的文档。',
    ),
  ],
};
