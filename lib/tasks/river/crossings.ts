import { counted, inLanguage, say, type Advance, type Language, type Phrase } from '@/lib/core';
import type { Puzzle } from './input';
import { readCrossing, type RiverSide } from './read-crossing';

export type Banks = {
  /** The items on the right bank, in the puzzle's order. */
  across: string[];
  boat: RiverSide;
  /** What each crossing so far carried. */
  trail: string[][];
};

export function itemsOn({ items }: Puzzle, { across }: Banks, side: RiverSide): string[] {
  return items.filter((item) => across.includes(item) === (side === 'right'));
}

/** Every load that fits in the boat, safe or not, the empty one first. */
export function loadsFrom(puzzle: Puzzle, banks: Banks): string[][] {
  let loads: string[][] = [[]];
  for (const item of itemsOn(puzzle, banks, banks.boat)) {
    const withRoom = loads.filter((load) => load.length < puzzle.capacity);
    loads = [...loads, ...withRoom.map((load) => [...load, item])];
  }
  return loads;
}

export function afterCrossing({ items }: Puzzle, banks: Banks, cargo: string[]): Banks {
  const boat = banks.boat === 'left' ? 'right' : 'left';
  const isAcross = (item: string): boolean =>
    cargo.includes(item) ? boat === 'right' : banks.across.includes(item);
  return { across: items.filter(isAcross), boat, trail: [...banks.trail, cargo] };
}

/** A pair that is in conflict on the bank where the farmer is not. */
export function conflictIn(puzzle: Puzzle, banks: Banks): [string, string] | undefined {
  const unwatched = itemsOn(puzzle, banks, banks.boat === 'left' ? 'right' : 'left');
  return puzzle.conflicts.find((pair) => pair.every((item) => unwatched.includes(item)));
}

export function writeCrossing(cargo: string[], from: RiverSide, language: Language): string {
  const outward = from === 'left';
  const [en, zh] = [cargo.join(' and '), cargo.join('和')];
  const alone = outward ? say('Cross alone', '独自过河') : say('Return alone', '独自返回');
  const loaded = outward
    ? say(`Take the ${en} across`, `带${zh}过河`)
    : say(`Bring the ${en} back`, `带${zh}返回`);
  return inLanguage(cargo.length === 0 ? alone : loaded, language);
}

export function writeTrail(trail: string[][], language: Language): string {
  const steps = trail.map((cargo, i) =>
    writeCrossing(cargo, i % 2 === 0 ? 'left' : 'right', language),
  );
  return steps.join(language === 'zh' ? '；' : '; ');
}

export function advanceRiver(
  puzzle: Puzzle,
  language: Language,
  banks: Banks,
  line: string,
): Advance<Banks> {
  const { cargo, to } = readCrossing(puzzle.items, line) ?? {};
  if (!cargo) {
    const items = puzzle.items.join(', ');
    const why = say(
      `This cannot be read as a crossing, alone or with any of: ${items}.`,
      `这一行无法读作一次过河（独自，或带上 ${items} 之一）。`,
    );
    return { legal: false, why };
  }
  const state = afterCrossing(puzzle, banks, cargo);
  const why = faultOf(puzzle, banks, cargo, to);
  if (why) return { legal: false, why, claimed: state };
  return { legal: true, state, text: writeCrossing(cargo, banks.boat, language) };
}

function faultOf(
  puzzle: Puzzle,
  banks: Banks,
  cargo: string[],
  to?: RiverSide,
): Phrase | undefined {
  const { boat } = banks;
  const bank = boat === 'left' ? '左岸' : '右岸';
  if (to === boat) return say(`The boat is already on the ${boat} bank.`, `船已经在${bank}了。`);
  const absent = cargo.find((item) => !itemsOn(puzzle, banks, boat).includes(item));
  if (absent) {
    return say(
      `The ${absent} is not on the ${boat} bank, where the boat is.`,
      `船在${bank}，而${absent}不在那里。`,
    );
  }
  if (cargo.length > puzzle.capacity) {
    const { capacity } = puzzle;
    return say(
      `The boat takes only ${counted(capacity, 'item')}.`,
      `船一次只能带 ${capacity} 样东西。`,
    );
  }
  const pair = conflictIn(puzzle, afterCrossing(puzzle, banks, cargo));
  if (!pair) return undefined;
  return say(
    `It leaves the ${pair[0]} alone with the ${pair[1]}.`,
    `这会把${pair[0]}和${pair[1]}单独留在一起。`,
  );
}
