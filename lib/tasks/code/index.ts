import {
  defineTask,
  inLanguage,
  pick,
  say,
  stepReducer,
  type Language,
  type OpenTask,
  type Problem,
} from '@/lib/core';
import { freeSteps, type FreeState } from '../free-steps';
import { readExercise, writeTest, type CodeExercise } from './input';
import { REPAIRS, type Repair } from './repairs';
import { runTests } from './run-tests';

const LANGUAGES: Language[] = ['en', 'zh'];

export const code = defineTask<FreeState>({
  id: 'code',
  title: say('Repair a function', '修复函数'),
  summary: say(
    'A faulty JavaScript function and its tests, which run in a sandbox.',
    '一个有错误的 JavaScript 函数及其测试，测试在沙箱中运行。',
  ),
  inputHelp: say(
    'The function, then a line "Tests:", then one test a line, such as add(1, 2) => 3.',
    '先写函数，再写一行“测试：”，之后每行一个测试，例如 add(1, 2) => 3。',
  ),
  strategies: ['reflexion', 'direct', 'cot', 'self-consistency', 'best-of-n'],
  evaluator: 'none',
  proposer: 'sample',
  examples: LANGUAGES.flatMap((language) =>
    REPAIRS.map((repair) => ({ title: repair.title, language, input: inputOf(repair, language) })),
  ),

  open(input, language) {
    const exercise = readExercise(input);
    const problem = problemOf(exercise, language);
    const versions = versionsOf(exercise, language);
    return versions ? { problem, ...practiceOn(versions) } : { problem };
  },
});

function inputOf({ purpose, code, tests }: Repair, language: Language): string {
  const heading = inLanguage(say('Tests:', '测试：'), language);
  return [`// ${inLanguage(purpose, language)}`, code, '', heading, ...tests].join('\n');
}

function problemOf(
  { description, code, tests }: CodeExercise,
  language: Language,
): Problem<FreeState> {
  const statement = [
    say(
      'Repair this JavaScript so that it does its job and passes the tests. Keep the names. It runs with no imports, files or network.',
      '修复下面的 JavaScript 代码，使它完成应有的功能并通过测试。不要改名。运行时不能导入模块，也不能访问文件或网络。',
    ),
    { en: [description ?? [], fenced(code)].flat().join('\n\n') },
    say('Tests:', '测试：'),
    { en: tests.map(writeTest).join('\n') },
  ].map((part) => inLanguage(part, language));
  const stepFormat = say(
    'One sentence on one line about what is wrong or how to mend it, with no code block.',
    '每步一行，用一句话说明哪里有错或如何修改，不要写代码块。',
  );
  const answerFormat = say(
    'the whole repaired code, in one ```js block',
    '修复后的完整代码，放在一个 ```js 代码块中',
  );
  const base = { title: code, statement: statement.join('\n\n'), language };
  return {
    // Only running the code can judge it, and that is `check`'s work.
    ...freeSteps({ ...base, judge: () => ({ right: null }) }),
    stepFormat: inLanguage(stepFormat, language),
    answerFormat: inLanguage(answerFormat, language),
    check: (answer, services) => runTests(answer, tests, services),
  };
}

interface Version {
  idea: string;
  code: string;
}

/** The versions that the practice model can write, the working one first. */
function versionsOf(
  { code, tests, solution }: CodeExercise,
  language: Language,
): Version[] | undefined {
  if (solution !== undefined) {
    const told = say(
      'As the practice model I cannot read code. I only know the solution that came with it.',
      '作为练习模型，我读不懂代码，只知道题目附带的解答。',
    );
    const unchanged = say('The function looks right as it is.', '这个函数看起来没有问题。');
    return [
      { idea: inLanguage(told, language), code: solution },
      { idea: inLanguage(unchanged, language), code },
    ];
  }
  const squeezed = (source: string): string => source.replace(/\/\/.*|\s/g, '');
  const repair = REPAIRS.find(
    (it) =>
      squeezed(it.code) === squeezed(code) &&
      tests.every((test) => it.tests.map(squeezed).includes(squeezed(writeTest(test)))),
  );
  return repair?.fixes.map(({ idea, change }) => ({
    idea: inLanguage(idea, language),
    code: repair.code.replace(...change),
  }));
}

/** It settles on one diagnosis, and writes the version that goes with it. */
function practiceOn(versions: Version[]): Omit<OpenTask<FreeState>, 'problem'> {
  const named = stepReducer<Version[]>(
    (soFar, step) => versions.filter((it) => it.idea === step || soFar.includes(it)),
    [],
  );
  const chosen = (state: FreeState): Version | undefined => named(state)[0];
  return {
    knowledge: {
      moves: (state) => (chosen(state) ? [] : versions.map(({ idea }) => idea)),
      slip: () => undefined,
      rates: () => ({ stray: 0.6 }),
      answer: (state, random) => fenced((chosen(state) ?? pick(versions, random)).code),
    },
    oracle: (state) => ((chosen(state) ?? versions[0]) === versions[0] ? 'yes' : 'no'),
  };
}

function fenced(code: string): string {
  return `\`\`\`js\n${code}\n\`\`\``;
}
