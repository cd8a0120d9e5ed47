import { defineTask, InputError, say, type Language, type OpenTask } from '@/lib/core';
import { puzzleStrategies } from '../puzzle-strategies';
import { stagedProblem, type StagedState } from '../stages';
import { expectedBy, judgeBy, wantsShortAnswer } from './checker';
import { readDefinition, type Definition } from './definition';
import { CUSTOM_EXAMPLES } from './examples';
import { faultsIn } from './faults';
import { withKnownAnswer } from './practice';

export const custom = defineTask<StagedState>({
  id: 'custom',
  title: say('Your own problem', '自定义题目'),
  summary: say(
    'Your problem, with your own stages, prompts and checker. Every strategy runs on it.',
    '你自己的题目，可以自定阶段、提示词和检验方式。所有策略都适用。',
  ),
  inputHelp: say(
    'A problem in plain words, or the JSON of a saved task.',
    '直接写下题目，或粘贴已保存任务的 JSON。',
  ),
  strategies: [...puzzleStrategies('beam'), 'got'],
  proposer: 'sample',
  evaluator: 'score',
  options: { beam: { width: 2 } },
  examples: CUSTOM_EXAMPLES,
  open(input, language) {
    const definition = readDefinition(input);
    const [fault] = faultsIn(definition);
    if (!fault) return openDefinition(definition, language);
    const { place, why } = fault;
    throw new InputError(say(`${place}: ${why.en}`, `${place}：${why.zh}`));
  },
});

function openDefinition(definition: Definition, language: Language): OpenTask<StagedState> {
  const { stages = [], prompts, checker, result = 'all-stages' } = definition;
  const statement = definition.problem.trim();
  const long = result === 'last-stage' ? 'last' : 'all';
  const staged = stagedProblem({
    title: definition.title?.trim() ? `${definition.title.trim()}\n${statement}` : statement,
    statement,
    language,
    stages,
    prompts,
    answer: wantsShortAnswer(checker) ? 'short' : long,
    judge: checker && judgeBy(checker),
  });
  const problem = { ...staged, checksByKey: true };
  return checker ? withKnownAnswer(problem, stages, expectedBy(checker), language) : { problem };
}
