import Fraction from 'fraction.js';
import {
  defineTask,
  say,
  type Oracle,
  type Problem,
  type Standing,
  type StepGrammar,
} from '@/lib/core';
import { oneOf, WHOLE_NUMBER } from '@/lib/reasoning';
import { puzzleStrategies } from '../puzzle-strategies';
import { checkGame24 } from './check';
import { readHand, type Hand } from './input';
import { game24Knowledge } from './knowledge';
import { game24Wording } from './prompts';
import { readClaim } from './read-step';
import { createSolver } from './solver';
import { advanceGame24, movesFrom, writeMove, writeSum } from './steps';
import { given, OPERATORS, showTable, remainingOf, termValue, type Remaining } from './terms';

export const game24 = defineTask<Remaining>({
  id: 'game24',
  title: say('Game of 24', '24 点'),
  summary: say(
    'Make 24 from a few numbers, using each once, with + − × ÷.',
    '用加减乘除把几个数各用一次，算出 24。',
  ),
  inputHelp: say(
    '2 to 6 numbers, or the cards A J Q K. For another target, add “= 36”.',
    '2 到 6 个数字，或扑克牌 A J Q K。想换目标，就在后面加上“= 36”。',
  ),
  strategies: puzzleStrategies('beam'),
  evaluator: 'value',
  proposer: 'propose',
  examples: [
    { title: say('A first hand', '入门'), input: '4 5 6 10' },
    { title: say('Only one good first move', '第一步只有一种走法'), input: '4 7 9 13' },
    { title: say('Needs a fraction', '要用到分数'), input: '1 5 5 5' },
    { title: say('The famous hard one', '著名的难题'), input: '3 3 8 8' },
    { title: say('Five numbers, another target', '五个数，换个目标'), input: '2 3 5 7 11 = 100' },
    { title: say('No solution', '无解'), input: '1 1 1 1' },
  ],

  open(input, language) {
    const hand = readHand(input);
    const target = new Fraction(hand.target);
    const numbers = hand.numbers.join(' ');
    const problem: Problem<Remaining> = {
      title: hand.target === '24' ? numbers : `${numbers} = ${hand.target}`,
      ...game24Wording(hand, language),
      variables: () => ({ target: hand.target }),
      start: remainingOf(hand.numbers.map((number) => given(new Fraction(number), number))),
      maxDepth: hand.numbers.length - 1,
      show: showTable,
      key: showTable,
      family: hand.target,
      picture: ({ terms, fresh }) => ({ kind: 'tiles', tiles: terms.map((it) => it.value), fresh }),
      stepGrammar,
      isStep: (line) => readClaim(line) !== undefined,
      advance: advanceGame24,
      standing: (table) => standingOf(hand, table),
      check: (answer) => checkGame24(hand, answer),
      lastMove: (table) => lastMove(table, target),
      heuristic: (table) => closeness(table, target),
    };
    return { problem, oracle: oracleFor(target), knowledge: game24Knowledge };
  },
});

function standingOf(hand: Hand, { terms }: Remaining): Standing {
  if (terms.length > 1) return { is: 'open' };
  const [last] = terms;
  if (!termValue(last).equals(new Fraction(hand.target))) {
    const why = say(
      `It ends at ${last.value}, not ${hand.target}.`,
      `最后得到 ${last.value}，不是 ${hand.target}。`,
    );
    return { is: 'dead-end', why };
  }
  // Checked again from its text, because a line that was only believed may also end here.
  const { right, why } = checkGame24(hand, last.expression);
  return { is: 'final', answer: last.expression, right, why };
}

/** Any two of the numbers, and a result that is the model's own. The rules work out what is left. */
function stepGrammar({ terms }: Remaining): StepGrammar {
  const sums = terms.flatMap((a, i) =>
    terms
      .toSpliced(i, 1)
      .flatMap((b) => OPERATORS.map((operator) => `${writeSum({ a, operator, b })} = `)),
  );
  return { line: `${oneOf(sums)} ${WHOLE_NUMBER} ([./] [0-9]{1,6})?`, most: sums.length };
}

function lastMove(table: Remaining, target: Fraction): string | null | undefined {
  if (table.terms.length !== 2) return undefined;
  const move = movesFrom(table).find(({ result }) => result.equals(target));
  return move ? writeMove(move) : null;
}

/** Looks one move ahead for the target or a factor of it. It is a guess, and can be wrong. */
function closeness(table: Remaining, target: Fraction): number {
  const values = table.terms.map(termValue);
  if (values.length === 1) return values[0].equals(target) ? 1 : 0;
  const results = movesFrom(table).map(({ result }) => result);
  const gap = Math.min(...results.map((result) => result.sub(target).abs().valueOf()));
  if (values.length === 2) return gap === 0 ? 1 : 0.3 / (1 + gap);
  const factors = values.filter(
    (value) => value.gt(1) && value.d === 1n && target.divisible(value),
  );
  return 0.4 + (0.3 * factors.length) / values.length + 0.2 / (1 + gap);
}

function oracleFor(target: Fraction): Oracle<Remaining> {
  const canMake = createSolver();
  const known = new Map<string, boolean>();
  return (table) => {
    const key = showTable(table);
    if (!known.has(key)) known.set(key, canMake(table.terms.map(termValue), target));
    return known.get(key) ? 'yes' : 'no';
  };
}
