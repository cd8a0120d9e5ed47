import {
  defineTask,
  LIMITS,
  pick,
  say,
  type Knowledge,
  type Language,
  type Oracle,
  type Problem,
} from '@/lib/core';
import { oneOf, reachability, statePrompts, WHOLE_NUMBER } from '@/lib/reasoning';
import { puzzleStrategies } from '../puzzle-strategies';
import { checkJumps } from './check';
import { readJourney, type Journey } from './input';
import { readLeap } from './read-jump';
import {
  advanceJumps,
  canApproach,
  jumpsStanding,
  writeJumps,
  writeJump,
  type Position,
} from './steps';

/** Where jumps go both ways a line may wander, by this many steps more than it needs. */
const SPARE_STEPS = 4;

export const jumps = defineTask<Position>({
  id: 'jumps',
  title: say('Time jumps', '时间跳跃'),
  summary: say(
    'Reach a year exactly, with a time machine that makes only certain jumps.',
    '时光机只能按固定的年数跳跃，要恰好到达目标年份。',
  ),
  inputHelp: say(
    'The start year, the goal year, then the allowed jumps: 2025 1795 -100 -30.',
    '依次写起始年份、目标年份和允许的跳跃：2025 1795 -100 -30。',
  ),
  strategies: puzzleStrategies('dfs'),
  evaluator: 'value',
  proposer: 'propose',
  examples: [
    { title: say('Back to 1795', '回到 1795 年'), input: '2025 1795 -100 -30' },
    { title: say('Past the goal and back', '越过目标再回头'), input: '2025 1969 -50 -20 +7' },
    {
      title: say('The longest jump is a trap', '最大的一跳是陷阱'),
      input: '2000 2068 +25 +17 +10',
    },
    { title: say('No solution', '无解'), input: '2025 1800 -100 -30' },
  ],

  open(input, language) {
    const journey = readJourney(input);
    const { start, goal } = journey;
    const oracle = oracleFor(journey);
    const problem: Problem<Position> = {
      title: `${start} → ${goal} (${writeJumps(journey.jumps)})`,
      ...wordingFor(journey, language),
      prompts: statePrompts(language),
      variables: () => ({ goal: String(goal), jumps: writeJumps(journey.jumps) }),
      start: { year: start, trail: [] },
      maxDepth: Math.min(LIMITS.depth - 1, depthFor(journey, oracle)),
      show: ({ year }) => String(year),
      key: ({ year }) => String(year),
      picture: ({ year }) => ({ kind: 'line', start, goal, at: year }),
      stepGrammar({ year }) {
        const sums = journey.jumps.map((by) => writeJump(year, by).replace(/-?\d+$/, ''));
        return { line: `${oneOf(sums)} ${WHOLE_NUMBER}`, most: sums.length };
      },
      isStep: (line) => readLeap(line) !== undefined,
      advance: (position, line) => advanceJumps(journey, position, line),
      standing: (position) => jumpsStanding(journey, position),
      check: (answer) => checkJumps(journey, answer),
      lastMove: ({ year }) =>
        journey.jumps.includes(goal - year) ? writeJump(year, goal - year) : undefined,
      heuristic: ({ year }) => 1 / (1 + Math.abs((goal - year) / (goal - start))),
    };
    return { problem, oracle, knowledge: knowledgeOf(journey) };
  },
});

function wordingFor(
  { start, goal, jumps }: Journey,
  language: Language,
): Pick<Problem, 'statement' | 'stepFormat' | 'answerFormat'> {
  const allowed = writeJumps(jumps);
  if (language === 'zh') {
    return {
      statement: `一台时光机从 ${start} 年出发，必须恰好到达 ${goal} 年。它只能按这些年数跳跃，每种可以用任意多次：${allowed}。`,
      stepFormat:
        '一步就是从当前年份跳一次。写成“当前年份 - 年数 = 新年份”或“当前年份 + 年数 = 新年份”。',
      answerFormat: '按顺序列出每一次跳跃，带上正负号，用逗号隔开，形如 -40, -40, +15。',
    };
  }
  return {
    statement: `A time machine starts in the year ${start} and must land exactly on ${goal}. It can jump only by these numbers of years, each as often as needed: ${allowed}.`,
    stepFormat:
      'A step is one jump from the current year. Write it as "year - jump = new year" or "year + jump = new year".',
    answerFormat:
      'List the jumps in order, with their signs and commas between, in the style of -40, -40, +15.',
  };
}

function goesOneWay({ jumps }: Journey): boolean {
  return new Set(jumps.map(Math.sign)).size === 1;
}

/** With jumps one way it is the longest line there can be, so a search that ends has seen all. */
function depthFor(journey: Journey, oracle: Oracle<Position>): number {
  const distance = Math.abs(journey.goal - journey.start);
  const sizes = journey.jumps.map(Math.abs);
  if (goesOneWay(journey)) return Math.ceil(distance / Math.min(...sizes));
  const needed = oracle.stepsLeft?.({ year: journey.start, trail: [] });
  return (needed ?? Math.ceil(distance / Math.max(...sizes))) + SPARE_STEPS;
}

/** Jumps can be put in any order, so a solution never needs to stray far beyond the two years. */
function oracleFor(journey: Journey): Oracle<Position> {
  const { start, goal, jumps } = journey;
  const reach = Math.abs(goal - start) + 2 * Math.max(...jumps.map(Math.abs));
  const isUseful = (from: number, to: number): boolean =>
    Math.abs(goal - to) <= Math.max(reach, Math.abs(goal - from));
  return reachability<Position>({
    key: ({ year }) => String(year),
    isGoal: ({ year }) => year === goal,
    next: ({ year }) =>
      (canApproach(journey, year) ? jumps : [])
        .filter((jump) => isUseful(year, year + jump))
        .map((jump) => ({ year: year + jump, trail: [] })),
  });
}

function knowledgeOf({ jumps }: Journey): Knowledge<Position> {
  return {
    moves: ({ year }) => jumps.map((jump) => writeJump(year, jump)),
    slip({ year }, random) {
      const jump = pick(jumps, random);
      return writeJump(year, jump, year + jump + pick([-10, -5, 5, 10], random));
    },
    answer: ({ trail }) => writeJumps(trail),
    rates: () => ({ steps: jumps.length + 2, slip: 0.05 }),
  };
}
