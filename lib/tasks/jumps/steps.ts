import { say, type Advance, type Phrase, type Standing } from '@/lib/core';
import type { Journey } from './input';
import { readLeap } from './read-jump';

export type Position = { year: number; trail: number[] };

export function signed(jump: number): string {
  return jump > 0 ? `+${jump}` : String(jump);
}

export function writeJumps(jumps: number[]): string {
  return jumps.map(signed).join(', ');
}

export function writeJump(from: number, by: number, to = from + by): string {
  return `${from} ${by < 0 ? '-' : '+'} ${Math.abs(by)} = ${to}`;
}

const NOT_A_JUMP = say(
  'This cannot be read as one jump, such as 2025 - 100 = 1925.',
  '这一行无法读作一次跳跃（例如 2025 - 100 = 1925）。',
);

export function advanceJumps(
  { jumps }: Journey,
  { year, trail }: Position,
  line: string,
): Advance<Position> {
  const leap = readLeap(line);
  if (!leap) return { legal: false, why: NOT_A_JUMP };
  const { from = year, to, unsigned } = leap;
  const size = leap.by ?? (to ?? from) - from;
  const turned = unsigned && (to === undefined ? !jumps.includes(size) : to < from);
  const by = turned ? -size : size;
  const state = { year: to ?? from + by, trail: [...trail, by] };
  const refuse = (why: Phrase): Advance<Position> => ({ legal: false, why, claimed: state });

  if (from !== year)
    return refuse(say(`The year is ${year}, not ${from}.`, `现在是 ${year} 年，不是 ${from} 年。`));
  if (!jumps.includes(by)) {
    const [given, allowed] = [signed(by), writeJumps(jumps)];
    return refuse(
      say(
        `${given} is not an allowed jump (${allowed}).`,
        `${given} 不是允许的跳跃（${allowed}）。`,
      ),
    );
  }
  if (state.year !== year + by) {
    return refuse(
      say(
        `That jump reaches ${year + by}, not ${to}.`,
        `这一跳到达 ${year + by} 年，不是 ${to} 年。`,
      ),
    );
  }
  const text = writeJump(year, by);
  return { legal: true, state, text, headline: text.replaceAll('-', '−') };
}

/** Whether any jump goes toward the goal. */
export function canApproach({ goal, jumps }: Journey, year: number): boolean {
  return jumps.some((jump) => Math.sign(jump) === Math.sign(goal - year));
}

export function jumpsStanding(journey: Journey, { year, trail }: Position): Standing {
  const { goal } = journey;
  if (year === goal) {
    const why = faultOf(journey, trail);
    return { is: 'final', answer: writeJumps(trail), right: !why, why };
  }
  if (canApproach(journey, year)) return { is: 'open' };
  const why = say(
    `From ${year}, every jump leads away from ${goal}.`,
    `从 ${year} 年出发，每种跳跃都离 ${goal} 年越来越远。`,
  );
  return { is: 'dead-end', why };
}

/** Why a whole list of jumps is no solution. */
export function faultOf({ start, goal, jumps }: Journey, trail: number[]): Phrase | undefined {
  if (trail.length === 0) return say('The answer lists no jumps.', '答案中没有列出跳跃。');
  const stray = trail.find((jump) => !jumps.includes(jump));
  if (stray !== undefined) {
    return say(`${signed(stray)} is not an allowed jump.`, `${signed(stray)} 不是允许的跳跃。`);
  }
  const end = trail.reduce((year, jump) => year + jump, start);
  if (end === goal) return undefined;
  return say(
    `The jumps end in ${end}, not ${goal}.`,
    `这些跳跃最后到达 ${end} 年，不是 ${goal} 年。`,
  );
}
