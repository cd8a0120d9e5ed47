import { say } from '@/lib/core';
import type { Lesson, LessonScene } from '../lesson';
import { PAPERS } from './papers';
import { ALL_WORD_PROBLEMS, example } from './problems';

const input = example('The night bus');
const TEMPERATURES = { cold: 0, warm: 0.7, hot: 1.4 };
const SAMPLES = [1, 5, 9];

/** The simulator slips twice as often as usual, so that there is something to outvote. */
function voting(
  temperature: number,
  samples: number,
): Omit<NonNullable<LessonScene['run']>, 'input' | 'seed'> {
  return {
    task: 'question',
    strategy: 'self-consistency',
    options: { samples },
    proposer: { temperature },
    practice: { slips: 2 },
  };
}

export const selfConsistencyLesson: Lesson = {
  version: 1,
  id: 'self-consistency',
  title: say('Temperature and self-consistency', '温度与自洽性'),
  question: say(
    'Can five unreliable answers make one reliable one?',
    '五个不可靠的答案，能凑出一个可靠的吗？',
  ),
  minutes: 7,
  scenes: [
    {
      id: 'frozen',
      title: say('Temperature 0', '温度为 0'),
      run: { ...voting(0, 5), input, seed: { en: 7, zh: 7 } },
      groups: { wrong: { kind: 'answer', right: false }, correct: { kind: 'answer', right: true } },
      pages: [
        {
          title: say('Ask five times', '问五遍'),
          say: say(
            'One chain can slip, so ask for five and take the commonest answer. That is **self-consistency**.\nFirst at **temperature** 0, where a model always picks its likeliest next token.',
            '一条思维链会出错，那就要五条，取出现最多的答案。这就是**自洽性**。\n先把**温度**设为 0：这时模型每次都选它认为最可能的下一个词元。',
          ),
          predict: {
            ask: say('Will the vote reach the right answer, 19?', '投票能得到正确答案 19 吗？'),
            choices: [
              {
                text: say('Yes, five tries are plenty', '能，五次足够了'),
                if: "outcome == 'solved'",
              },
              {
                text: say('Not if the first chain slips', '第一条错了就不能'),
                if: "outcome != 'solved'",
              },
            ],
          },
          until: 'end',
          saw: say(
            'Five votes for {{wrong.answer}}: unanimous, and wrong.',
            '五票全投给了 {{wrong.answer}}：意见一致，全都错了。',
          ),
          claims: ['wrong.count == 5', 'wrong.answers == 1'],
          point: say(
            'Five copies of one opinion are still one opinion.',
            '同一个意见复印五份，仍然只是一个意见。',
          ),
        },
      ],
    },
    {
      id: 'warmed',
      title: say('Turn up the heat', '升温'),
      run: { ...voting(0.7, 5), input, seed: { en: 1, zh: 3 } },
      groups: {
        wrong: { kind: 'answer', right: false },
        correct: { kind: 'answer', right: true, status: 'open' },
        tally: { kind: 'tally', order: 'newest' },
      },
      pages: [
        {
          title: say('Let them disagree', '让它们各抒己见'),
          say: say(
            'At temperature 0.7 the model sometimes takes a less likely token, so the five chains can part ways.',
            '温度为 0.7 时，模型有时会选不那么可能的词元，五条链于是可以分道扬镳。',
          ),
          predict: {
            ask: say(
              'Suppose most of the chains go wrong. Can 19 still win?',
              '假如多数链都算错了，19 还能胜出吗？',
            ),
            choices: [
              {
                text: say('No, the wrong ones outnumber it', '不能，错的更多'),
                if: "outcome != 'solved'",
              },
              { text: say('Yes, it can', '能'), if: "outcome == 'solved'" },
            ],
          },
          until: 'end',
          saw: say(
            'Only {{correct.count}} chains of five were right, and that was enough. The other {{wrong.count}} each went wrong in their own way.',
            '五条链里只有 {{correct.count}} 条算对，却已经够了。另外 {{wrong.count}} 条各有各的错法。',
          ),
          claims: ["outcome == 'solved'", 'correct.count == 2', 'wrong.answers == 3'],
          point: say(
            'Right answers agree with each other. Careless ones scatter.',
            '正确的答案彼此相同，粗心的错误各不相同。',
          ),
        },
        {
          title: say('How safe was that win?', '这场胜利有多稳？'),
          say: say(
            'A narrow vote is a warning. Take one voter away and count again.',
            '险胜本身就是警告。拿掉一张选票，再数一遍。',
          ),
          try: {
            ask: say(
              'Select one of the right answers and press **Prune**.',
              '选中一个正确的答案，然后按**剪枝**。',
            ),
            do: 'prune',
            on: 'correct',
          },
          until: 'end',
          saw: say('The new count: {{tally}}', '重新计票：{{tally}}'),
          claims: ['tally.count == 2', 'correct.count == 1'],
          point: say(
            'Report the margin with the answer. It is the cheapest measure of doubt that you will get.',
            '给出答案时，把票数也一并给出。这是最便宜的可信度指标。',
          ),
        },
      ],
    },
    {
      id: 'curve',
      title: say('How many, how hot?', '要几条，要多热？'),
      experiment: {
        inputs: ALL_WORD_PROBLEMS,
        seeds: 2,
        axis: say('Chains in the vote', '参与投票的链数'),
        arms: Object.entries(TEMPERATURES).flatMap(([name, temperature]) =>
          SAMPLES.map((samples) => ({
            id: `${name}${samples}`,
            label: say(`Temperature ${temperature}`, `温度 ${temperature}`),
            x: samples,
            run: voting(temperature, samples),
          })),
        ),
      },
      pages: [
        {
          title: say('One run is an anecdote', '一次运行只是个例'),
          say: say(
            'So here is an experiment: ten word problems, three temperatures, and votes of one to nine chains.',
            '所以来做个实验：十道应用题，三种温度，投票的链数从一条到九条。',
          ),
          predict: {
            ask: say('Which gains more from extra chains?', '增加链数，哪种温度受益更大？'),
            choices: [
              { text: say('Temperature 0', '温度 0'), if: 'cold9.percent > cold1.percent' },
              { text: say('Temperature 0.7', '温度 0.7'), if: 'warm9.percent > warm1.percent' },
            ],
          },
          saw: say(
            'At 0 the line is flat at {{cold1.percent}}%. At 0.7 it climbs from {{warm1.percent}}% to {{warm9.percent}}%, while the tokens for one problem go from {{warm1.tokens}} to {{warm9.tokens}}. At 1.4 the voters are sloppier, and nine reach {{hot9.percent}}%.',
            '温度为 0 时是一条平线，停在 {{cold1.percent}}%。0.7 时从 {{warm1.percent}}% 升到 {{warm9.percent}}%，每道题的词元也从 {{warm1.tokens}} 涨到 {{warm9.tokens}}。1.4 时每条链都更马虎，九条链得到 {{hot9.percent}}%。',
          ),
          claims: [
            'cold9.percent == cold1.percent',
            'warm9.percent > warm1.percent',
            'hot1.percent < warm1.percent',
          ],
          point: say(
            'The simulator is built to slip more when hot, so its curve shows the mechanism and no more. Measure your own model’s.',
            '模拟器被设计成温度越高越容易出错，它的曲线只能说明原理。你的模型如何，要自己测。',
          ),
          published: {
            text: say(
              'On the GSM8K word problems, voting added 17.9 points to a single chain.',
              '在 GSM8K 应用题上，投票比单条思维链高出 17.9 个百分点。',
            ),
            ...PAPERS.selfConsistency,
          },
        },
      ],
    },
  ],
  takeaways: [
    say(
      'Yes, if they differ. Temperature is what makes them differ.',
      '能，前提是它们彼此不同，而温度正是差异的来源。',
    ),
    say(
      'A vote cures careless slips. It cannot cure a mistake that every chain shares.',
      '投票能纠正粗心的失误，却纠正不了每条链都犯的错。',
    ),
    say(
      'It needs answers that can be compared, and you pay for every chain.',
      '它要求答案可以相互比较，而且每条链都要付费。',
    ),
  ],
};
