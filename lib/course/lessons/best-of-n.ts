import { say } from '@/lib/core';
import { BOAST } from '@/lib/reasoning/practice/boast';
import type { ThoughtGroup, Lesson, LessonScene } from '../lesson';
import { PAPERS } from './papers';
import { ALL_WORD_PROBLEMS, example } from './problems';

const input = example('The night bus');
const SAMPLES = [1, 4, 16];
const PICKS = {
  best: say('The highest score', '取最高分'),
  weighted: say('A vote weighted by score', '按分数加权投票'),
};

/** A careless writer, one in ten of whose wrong chains boasts, and a judge that is otherwise good. */
function judged(
  samples: number,
  pick = 'best',
): Omit<NonNullable<LessonScene['run']>, 'input' | 'seed'> {
  return {
    task: 'question',
    strategy: 'best-of-n',
    options: { samples, pick, scoring: 'whole' },
    practice: { slips: 3, misjudgements: 0.3, boasts: 0.1 },
  };
}

const correct: ThoughtGroup = { kind: 'answer', right: true, order: 'highest' };
const wrong: ThoughtGroup = { kind: 'answer', right: false, order: 'highest' };

export const bestOfNLesson: Lesson = {
  version: 1,
  id: 'best-of-n',
  title: say('Best of N, and a judge that can be fooled', 'N 选一，与会上当的评判器'),
  question: say(
    'If five tries beat one, do fifty beat five?',
    '五次胜过一次，五十次就胜过五次吗？',
  ),
  minutes: 8,
  scenes: [
    {
      id: 'four',
      title: say('Best of four', '四选一'),
      run: { ...judged(4), input, seed: { en: 7, zh: 11 } },
      groups: { correct, wrong, last: { parentOf: 'wrong', take: 1 } },
      pages: [
        {
          title: say('Let a judge choose', '让评判器来挑'),
          say: say(
            'A vote needs the right answer to be common. **Best of N** needs it only once: write N chains, have a judge score each, and keep the highest.\nThe judge is a model too. It reads the working, and has no answer key.',
            '投票要求正确答案出现得够多，**N 选一**只要它出现一次：写出 N 条思维链，请评判器逐条打分，留下最高分的那条。\n评判器也是一个模型。它只看解题过程，手里没有标准答案。',
          ),
          predict: {
            ask: say(
              'Suppose only one chain in four is right. Will it be chosen?',
              '假如四条链里只有一条是对的，它会被选中吗？',
            ),
            choices: [
              { text: say('Yes, one is enough', '会，一条就够'), if: "outcome == 'solved'" },
              { text: say('No, it is outnumbered', '不会，寡不敌众'), if: "outcome != 'solved'" },
            ],
          },
          until: 'end',
          saw: say(
            'The one chain that reached {{correct.answer}} scored {{correct.score}}. The best of the {{wrong.count}} wrong ones scored {{wrong.score}}.',
            '唯一算出 {{correct.answer}} 的那条链得了 {{correct.score}} 分。另外 {{wrong.count}} 条算错的，最高只有 {{wrong.score}} 分。',
          ),
          claims: [
            "outcome == 'solved'",
            'correct.count == 1',
            'wrong.count == 3',
            'correct.score > 0.7',
          ],
          ring: 'correct',
          point: say(
            'It works when telling a good answer is easier than writing one.',
            '只要辨认好答案比写出好答案容易，这个办法就管用。',
          ),
        },
        {
          title: say('Now fool it', '现在来骗它'),
          say: say(
            'This simulated judge has a blind spot, planted on purpose: it believes a chain that says it has been checked. Leave a wrong chain’s sums as they are, and add some confidence.',
            '这个模拟的评判器有一个特意埋下的盲点：思维链只要自称检查过，它就相信。找一条算错的链，算式一个不改，只添一点自信。',
          ),
          try: {
            ask: say(
              `Select the ringed step, press **Add a thought**, and write \`${BOAST.en}\``,
              `选中圈出的那一步，按**添加想法**，写下 \`${BOAST.zh}\``,
            ),
            do: 'add',
            on: 'last',
            text: BOAST,
          },
          until: 'end',
          saw: say(
            'The wrong answer {{wrong.answer}} now scores {{wrong.score}}, and beats the right one’s {{correct.score}}. Not one sum has changed.',
            '错误答案 {{wrong.answer}} 现在得了 {{wrong.score}} 分，压过了正确答案的 {{correct.score}} 分，而算式一个也没变。',
          ),
          claims: ["outcome != 'solved'", 'wrong.score > correct.score', 'wrong.count == 4'],
          point: say(
            'A score measures what the judge likes. That is only mostly the same as being right.',
            '分数衡量的是评判器的喜好。它和“正确”只是大体一致。',
          ),
        },
      ],
    },
    {
      id: 'twelve',
      title: say('Best of twelve', '十二选一'),
      run: { ...judged(12), input, seed: { en: 6, zh: 7 } },
      speed: 4,
      groups: { correct, wrong: { ...wrong, take: 1 }, boast: { parentOf: 'wrong' } },
      pages: [
        {
          title: say('Nobody has to cheat', '不需要有人作弊'),
          say: say(
            'You fooled it on purpose. The writer knows nothing of the judge, but about one of its wrong chains in ten happens to boast in the same way. Now ask for three times as many.',
            '刚才你是故意骗它。写思维链的模型对评判器一无所知，不过它算错的链里，大约每十条就有一条碰巧也这样自夸。现在把样本数加到三倍。',
          ),
          predict: {
            ask: say(
              'Four chains were enough. What will twelve give?',
              '四条链就够了。十二条会怎样？',
            ),
            choices: [
              { text: say('The right answer again', '还是正确答案'), if: "outcome == 'solved'" },
              { text: say('A wrong answer', '一个错误答案'), if: "outcome != 'solved'" },
            ],
          },
          until: 'end',
          saw: say(
            '{{correct.count}} chains were right, and the judge gave them up to {{correct.score}}. It gave {{wrong.score}} to one that answers {{wrong.answer}} after saying: {{boast}}',
            '有 {{correct.count}} 条链算对了，评判器最高给了 {{correct.score}} 分。它却把 {{wrong.score}} 分给了答案是 {{wrong.answer}} 的那条，那条链写着：{{boast}}',
          ),
          claims: ["outcome != 'solved'", 'correct.count > 3', 'wrong.score > 0.95'],
          ring: 'wrong',
          point: say(
            'Every extra sample is another chance of a right answer, and another chance of the judge’s worst mistake.',
            '每多一个样本，就多一次答对的机会，也多一次撞上评判器盲点的机会。',
          ),
        },
        {
          title: say('Read the winner', '读一读冠军'),
          say: say(
            'The judge got nearly every chain right. But only the top score counts, so the top is where to look.',
            '评判器几乎把每条链都评对了。可起作用的只有最高分，所以该查的正是最高分。',
          ),
          try: {
            ask: say(
              'Select the ringed answer, press **Re-score**, and give it 0.',
              '选中圈出的答案，按**重新评分**，给它打 0 分。',
            ),
            do: 'rescore',
            on: 'wrong',
            score: 0,
          },
          until: 'end',
          saw: say(
            'The runner-up wins with {{answer}}, and it took no further call.',
            '第二名以 {{answer}} 胜出，而且没有再调用模型。',
          ),
          claims: ["outcome == 'solved'", 'calls == before.calls'],
          point: say(
            'Test a judge on the samples that it ranks first, and not on average ones.',
            '检验评判器，要看它排在第一的样本，而不是普通的样本。',
          ),
        },
      ],
    },
    {
      id: 'curve',
      title: say('How many is too many?', '多少算太多？'),
      experiment: {
        inputs: ALL_WORD_PROBLEMS,
        seeds: 2,
        axis: say('Samples (N)', '样本数（N）'),
        arms: Object.entries(PICKS).flatMap(([pick, label]) =>
          SAMPLES.map((x) => ({ id: `${pick}${x}`, label, x, run: judged(x, pick) })),
        ),
      },
      pages: [
        {
          title: say('Is more always better?', '更多，就更好吗'),
          say: say(
            'Ten word problems, and N from 1 to 16. One line keeps the highest score. The other has the same chains and the same judge, but adds up the scores of the chains that agree: a **weighted vote**.',
            '十道应用题，N 从 1 到 16。一条线只取最高分；另一条线用同样的思维链和同一个评判器，但把答案相同的链的分数加起来，这叫**加权投票**。',
          ),
          predict: {
            ask: say(
              'Keeping the highest score, which solves more?',
              '只取最高分时，哪个解出的更多？',
            ),
            choices: [
              { text: say('Best of 16', '16 选一'), if: 'best16.percent >= best4.percent' },
              { text: say('Best of 4', '4 选一'), if: 'best4.percent > best16.percent' },
            ],
          },
          saw: say(
            'One chain solved {{best1.percent}}%, and the best of four {{best4.percent}}%. The best of 16 fell to {{best16.percent}}%, for {{best16.tokens}} tokens a problem where four took {{best4.tokens}}. The weighted vote of 16 reached {{weighted16.percent}}%, since one boast cannot outweigh many honest chains.',
            '单条链解出 {{best1.percent}}%，四选一解出 {{best4.percent}}%。16 选一却跌到 {{best16.percent}}%，每题的词元还从 {{best4.tokens}} 涨到了 {{best16.tokens}}。16 条链加权投票达到 {{weighted16.percent}}%，因为一句自夸抵不过许多条老实的链。',
          ),
          claims: [
            'best4.percent > best1.percent',
            'best16.percent < best4.percent',
            'weighted16.percent > best4.percent',
          ],
          point: say(
            'The simulator’s blind spot is made large, so that it shows within 16 samples. Where a real judge’s curve turns, if it does, has to be measured.',
            '模拟器的盲点是特意放大的，好让它在 16 个样本之内显现。真实评判器的曲线会不会掉头、在哪里掉头，要实测才知道。',
          ),
          published: {
            text: say(
              'On the GSM8K word problems, a trained judge of 6 billion parameters did better with more samples up to 400, and worse beyond that.',
              '在 GSM8K 应用题上，一个 60 亿参数、经过训练的评判器，样本数在 400 以内越多越好，再多则开始变差。',
            ),
            ...PAPERS.verifiers,
          },
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Not always. More samples help until the search finds what the judge **overrates**.',
      '不一定。样本越多越好，直到搜索找到了评判器**高估**的东西。',
    ),
    say(
      'The highest score can be one fluke. A **weighted vote** asks for agreement too.',
      '最高分可能只是一次侥幸，**加权投票**还要求答案彼此一致。',
    ),
    say(
      'Choose N against an answer key, never against the judge’s own scores: those only rise.',
      '要对照标准答案来选 N，不能看评判器自己的分数：那个分数只会越来越高。',
    ),
  ],
};
