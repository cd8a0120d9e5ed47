import {
  clip,
  defineTask,
  say,
  type Language,
  type Picture,
  type Problem,
  type CheckVerdict,
} from '@/lib/core';
import { finalAnswer, oneOf, reachability, replyLines, rulesKnowledge } from '@/lib/reasoning';
import { puzzleStrategies } from '../puzzle-strategies';
import { replaySteps } from '../replay-steps';
import {
  advanceRiver,
  afterCrossing,
  conflictIn,
  itemsOn,
  loadsFrom,
  writeCrossing,
  writeTrail,
  type Banks,
} from './crossings';
import { readPuzzle, type Puzzle } from './input';
import { riverWording } from './prompts';
import { readCrossing } from './read-crossing';

/** A line has no room for error, so the practice model is steadier here than elsewhere. */
const RATES = { slip: 0.15, miss: 0.01, stray: 0.1, viable: { likely: 0.3, impossible: 0.01 } };

export const river = defineTask<Banks>({
  id: 'river',
  title: say('River crossing', '过河'),
  summary: say(
    'Ferry everything across, never leaving the wolf with the goat or the goat with the cabbage.',
    '把所有东西运过河，不能让狼和羊、羊和白菜单独在一起。',
  ),
  inputHelp: say(
    '“classic”, or your own: “cat, mouse, cheese; cat eats mouse; mouse eats cheese; boat 1”.',
    '“经典”，或自己出题：“猫、老鼠、奶酪；猫吃老鼠；老鼠吃奶酪；容量 1”。',
  ),
  strategies: puzzleStrategies('dfs'),
  evaluator: 'value',
  proposer: 'propose',
  examples: [
    { title: say('The classic', '经典问题'), input: 'wolf, goat, cabbage', language: 'en' },
    {
      title: say('Five items, a larger boat', '五样东西，船更大'),
      input:
        'dog, cat, mouse, cheese, hat\ndog chases cat\ncat eats mouse\nmouse eats cheese\nboat 2',
      language: 'en',
    },
    {
      title: say('No solution', '无解'),
      input: 'wolf, goat, rabbit, cabbage\nwolf eats goat, wolf eats rabbit\ngoat eats cabbage',
      language: 'en',
    },
    {
      title: say('The classic, in Chinese', '狼、羊和白菜'),
      input: '狼、羊、白菜',
      language: 'zh',
    },
    {
      title: say('A larger boat, in Chinese', '四样东西，船更大'),
      input: '狗、猫、老鼠、奶酪\n狗追猫\n猫吃老鼠\n老鼠吃奶酪\n容量 2',
      language: 'zh',
    },
  ],

  open(input, asked) {
    const puzzle = readPuzzle(input);
    // Steps are made of the items' names, and "Take the 羊 across" helps nobody.
    const language = /\p{Script=Han}/u.test(puzzle.items.join('')) ? 'zh' : asked;
    const problem = problemFor(puzzle, language, asked);
    const oracle = reachability<Banks>({
      key: problem.key,
      next: (banks) => safeCrossings(puzzle, { ...banks, trail: [] }),
      isGoal: (banks) => isDone(puzzle, banks),
    });
    const knowledge = rulesKnowledge(problem, {
      candidates: (banks) =>
        loadsFrom(puzzle, banks).map((load) => writeCrossing(load, banks.boat, language)),
      answer: ({ trail }) => writeTrail(trail, language),
      rates: () => RATES,
    });
    return { problem, oracle, knowledge };
  },
});

function problemFor(puzzle: Puzzle, language: Language, promptLanguage: Language): Problem<Banks> {
  const { items } = puzzle;
  const problem: Problem<Banks> = {
    title: items.join(language === 'zh' ? '、' : ', '),
    ...riverWording(puzzle, promptLanguage),
    start: { across: [], boat: 'left', trail: [] },
    // The classic takes 2n + 1 crossings; the rest is room for two wasted round trips.
    maxDepth: 2 * items.length + 5,
    key: ({ across, boat }) => `${boat}: ${across.join(', ')}`,
    picture: (banks) => pictureOf(puzzle, banks),
    stepGrammar(banks) {
      const all = loadsFrom(puzzle, banks).map((it) => writeCrossing(it, banks.boat, language));
      return { line: oneOf(all), most: all.length };
    },
    isStep: (line) => readCrossing(items, line) !== undefined,
    advance: (banks, line) => advanceRiver(puzzle, language, banks, line),
    standing(banks) {
      if (!isDone(puzzle, banks)) return { is: 'open' };
      const { answer, right, why } = checkPlan(writeTrail(banks.trail, language));
      return { is: 'final', answer, right, why };
    },
    check: checkPlan,
    lastMove(banks) {
      const rest = itemsOn(puzzle, banks, 'left');
      const fits = banks.boat === 'left' && rest.length <= puzzle.capacity;
      return fits ? writeCrossing(rest, 'left', language) : undefined;
    },
    heuristic: ({ across }) => (across.length + 1) / (items.length + 1),
  };

  function checkPlan(reply: string): CheckVerdict {
    const steps = crossingsIn(problem, reply);
    const { state, fault } = replaySteps(problem, steps);
    const stranded = itemsOn(puzzle, state, 'left').join(', ');
    const unfinished = say(`Still on the left bank: ${stranded}.`, `还留在左岸：${stranded}。`);
    const why = fault ?? (stranded ? unfinished : undefined);
    const answer =
      fault || steps.length === 0
        ? steps.join('; ') || clip(reply, 200)
        : writeTrail(state.trail, language);
    return { answer, right: !why, why, meaning: answer, picture: pictureOf(puzzle, state) };
  }
  return problem;
}

/** The crossings of a plan: a line each, or in one line with separators. */
function crossingsIn(problem: Problem<Banks>, reply: string): string[] {
  const stepsIn = (text: string, separator: RegExp): string[] =>
    replyLines(text).flatMap((line) => line.text.split(separator).filter(problem.isStep));
  const readings = [finalAnswer(reply)?.text ?? '', reply].map((text) => {
    const steps = stepsIn(text, /[;；]|\bthen\b|然后/);
    return steps.length === 1 ? stepsIn(text, /[,，、;；。.→]|->|\bthen\b|然后/) : steps;
  });
  return readings.find((steps) => steps.length > 0) ?? [];
}

function isDone({ items }: Puzzle, { across }: Banks): boolean {
  return across.length === items.length;
}

function safeCrossings(puzzle: Puzzle, banks: Banks): Banks[] {
  const reached = loadsFrom(puzzle, banks).map((load) => afterCrossing(puzzle, banks, load));
  return reached.filter((next) => !conflictIn(puzzle, next));
}

function pictureOf(puzzle: Puzzle, banks: Banks): Picture {
  return {
    kind: 'banks',
    left: itemsOn(puzzle, banks, 'left'),
    right: banks.across,
    boat: banks.boat,
  };
}
