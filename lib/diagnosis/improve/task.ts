import { z } from 'zod';
import { defineTask, inLanguage, say, type Evaluator, type Phrase } from '@/lib/core';
import { diffOf } from './diff';
import { describeTuning } from './drafts';
import { GOOD_AND_BAD, readSetup, TASK, type CandidateJudge, type ImproveSetup } from './setup';

/** Only `improve` makes its input, so no form offers it. */
export const judgeTask = defineTask<CandidateJudge>({
  id: TASK,
  title: say('Improving a judge', '改进评判器'),
  summary: say('Each thought is a judge.', '每个想法都是一个评判器。'),
  inputHelp: say('"thoughtscope improve" writes it.', '由“thoughtscope improve”生成。'),
  strategies: ['improve', 'tune'],
  evaluator: 'balanced-accuracy',
  proposer: 'propose',
  examples: [],
  open(input, language) {
    const setup = readSetup(input);
    const { original, prompt, target } = setup;
    const title = inLanguage(titleOf(setup), language);
    const shown = prompt?.template ?? describeTuning(original.scoring, target === 'solutions');
    const flaw = say(
      'Only this task’s own strategies work on it.',
      '只有这个任务自己的策略才能处理它。',
    );
    return {
      problem: {
        ...{ title, statement: title, stepFormat: '', answerFormat: '' },
        start: { ...(prompt && { prompt: prompt.template }), tuning: original.scoring },
        maxDepth: 1000,
        longSteps: true,
        show: (state) => state.prompt ?? '',
        key: (state) => JSON.stringify(state),
        picture: () => diffOf(shown, shown),
        facts: () => factsOf(setup),
        isStep: () => true,
        advance: () => ({ legal: false, why: flaw }),
        standing: () => ({ is: 'open' }),
        check: (answer) => ({ answer, meaning: answer, right: null }),
      },
    };
  },
});

function titleOf({ name, recorded, original }: ImproveSetup): Phrase {
  const kind = original.evaluator?.kind;
  return recorded
    ? say(`The recorded scores of ${name}`, `${name} 记录的分数`)
    : say(`The ${kind} judge on ${name}`, `${name} 上的 ${kind} 评估器`);
}

function factsOf({
  target,
  training,
  heldOut,
  original,
}: ImproveSetup): { label: Phrase; value: string }[] {
  return [
    ...(original.model ? [{ label: say('Judge’s model', '评估模型'), value: original.model }] : []),
    {
      label: say('Must tell apart', '要区分'),
      value: GOOD_AND_BAD[target].map(({ en }) => en).join(', '),
    },
    { label: say('Training problems', '训练题目'), value: String(training.problems) },
    { label: say('Held-out problems', '留出题目'), value: String(heldOut.problems) },
  ];
}

/** The host gives it `judge`, which needs the stored problems. */
export const accuracyEvaluator: Omit<Evaluator, 'judge'> = {
  id: 'balanced-accuracy',
  title: say('Balanced accuracy', '平衡准确率'),
  summary: say(
    'The mean of the shares of good examples passed and of bad ones caught, on the training problems.',
    '在训练题目上，好例子通过率与坏例子检出率的平均值。',
  ),
  options: z.strictObject({}),
  asksModel: true,
};
