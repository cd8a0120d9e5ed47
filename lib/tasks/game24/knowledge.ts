import { pick, type Knowledge, type PracticeRates, type Random } from '@/lib/core';
import { movesFrom, writeMove, writeSum, type Game24Move } from './steps';
import type { Remaining } from './terms';

// GPT-4's rates, counted in the log published with Tree of Thoughts. `stray` is not in that log: it
// is set so that a single chain solves a hard hand about as rarely as the paper's chains did.
const FIRST_STEP = { steps: 9.5, slip: 0.03, miss: 0.04, stray: 0.75 };
const SECOND_STEP = { steps: 6.4, slip: 0.03, miss: 0.16, stray: 0.55 };
const LAST_STEP = { steps: 4, slip: 0.18, miss: 0.08, stray: 0.1 };
const FAR_VERDICTS = {
  viable: { likely: 0.535, impossible: 0.07 },
  dead: { likely: 0.85, sure: 0.001 },
};
const NEAR_VERDICTS = {
  viable: { likely: 0.01, impossible: 0.01 },
  dead: { likely: 0.25, sure: 0 },
};
const FINAL_VERDICTS = { viable: { likely: 0, impossible: 0 }, dead: { likely: 0.02, sure: 0 } };

function ratesAt({ terms }: Remaining): PracticeRates {
  if (terms.length > 3) return { ...FIRST_STEP, ...FAR_VERDICTS };
  if (terms.length === 3) return { ...SECOND_STEP, ...FAR_VERDICTS };
  return { ...LAST_STEP, ...(terms.length === 2 ? NEAR_VERDICTS : FINAL_VERDICTS) };
}

/** Models think of whole, positive results first. */
function awkwardness({ result }: Game24Move): number {
  return (result.d === 1n ? 0 : 1) + (result.s < 0n ? 2 : 0);
}

function obviousFirst(table: Remaining): Game24Move[] {
  return movesFrom(table).sort((a, b) => awkwardness(a) - awkwardness(b));
}

/** A miscalculation, or a used number that stays on the table. */
function slip(table: Remaining, random: Random): string | undefined {
  const moves = obviousFirst(table);
  if (moves.length === 0) return undefined;
  const move = pick(moves.slice(0, Math.ceil(moves.length / 2)), random);
  const others = move.table.terms.filter((_, i) => i !== move.table.fresh).map((it) => it.value);
  const miscalculates = random() < 0.5;
  const result = (
    miscalculates ? move.result.add(pick([-2, -1, 1, 2], random)) : move.result
  ).toFraction();
  const left = [...others, result, ...(miscalculates ? [] : [move.b.value])];
  return `${writeSum(move)} = ${result} (left: ${left.join(' ')})`;
}

export const game24Knowledge: Knowledge<Remaining> = {
  moves: (table) => obviousFirst(table).map(writeMove),
  slip,
  answer: (table) => table.terms.map((term) => term.expression).join(' + '),
  rates: ratesAt,
};
