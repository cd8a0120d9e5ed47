import { checkAnswer, letterAt } from '@/lib/answers';
import { defineTask, inLanguage, say, type Example, type Language } from '@/lib/core';
import { calculator, SAMPLE_ARTICLE_TOOLS, SHOP_TOOLS, toolIn, TRAVEL_TOOLS } from '@/lib/tools';
import { freeSteps, judgeAgainst, knownAnswer, type FreeState } from '../free-steps';
import { puzzleStrategies } from '../puzzle-strategies';
import { readQuestion } from './input';
import { questionWording } from './prompts';
import type { Script } from './script';
import { TOOL_QUESTIONS } from './tool-questions';
import { WORD_PROBLEMS } from './word-problems';
import { worked } from './worked';

const SCRIPTS = [...WORD_PROBLEMS, ...TOOL_QUESTIONS];
const LANGUAGES: Language[] = ['en', 'zh'];
const BY_LETTERS = new Map(
  SCRIPTS.flatMap((script) =>
    LANGUAGES.map(
      (language) => [lettersOf(inLanguage(script.question, language)), script] as const,
    ),
  ),
);
const TOOLS = [calculator, ...TRAVEL_TOOLS, ...SHOP_TOOLS];

export const question = defineTask<FreeState>({
  id: 'question',
  title: say('Question', '问答'),
  summary: say(
    'Any question, worked in free text. An expected answer is compared by meaning.',
    '任意问题，用自由文本逐步求解。预期答案按含义比较。',
  ),
  inputHelp: say(
    'A question. To have it checked, add a last line such as "Answer: 6".',
    '输入一个问题。如需检验，在最后一行写上“答案：6”这样的预期答案。',
  ),
  strategies: puzzleStrategies('cot'),
  evaluator: 'score',
  proposer: 'propose',
  examples: LANGUAGES.flatMap((language) =>
    SCRIPTS.map(({ title, question }): Example => ({
      title,
      language,
      input: inLanguage(question, language),
    })),
  ),

  open(input, language) {
    const asked = readQuestion(input);
    const script = scriptFor(asked.question, asked.accepted[0]);
    const expected = asked.accepted[0] ?? script?.answer;
    // An example brings sample articles, so that it never needs the network.
    const isExample = BY_LETTERS.has(lettersOf(asked.question));
    const tools = isExample ? [...TOOLS, ...SAMPLE_ARTICLE_TOOLS] : TOOLS;
    const rules = freeSteps({
      title: asked.question,
      statement: asked.question,
      language,
      judge: judgeAgainst(expected, ...asked.accepted.slice(1)),
      choices: asked.choices,
      tools: tools.map((tool) => toolIn(language, tool)),
    });
    const problem = { ...rules, ...questionWording(language), checksByKey: true };
    if (script) return { problem, ...worked(script, tools, language) };
    if (expected === undefined) return { problem };
    const letters = asked.choices.map((_, i) => letterAt(i));
    return { problem, ...knownAnswer(problem, expected, language, letters) };
  },
});

/** The example with this question, however it is spaced, unless another answer is expected. */
function scriptFor(asked: string, expected: string | undefined): Script | undefined {
  const script = BY_LETTERS.get(lettersOf(asked));
  if (!script || expected === undefined) return script;
  return checkAnswer(script.answer, expected).verdict === 'same' ? script : undefined;
}

function lettersOf(text: string): string {
  const plain = text.normalize('NFKC').toLowerCase();
  return plain.replace(/[^\p{L}\p{N}.]+|(?<!\d)\.|\.(?!\d)/gu, '');
}
