import { z } from 'zod';
import { PRACTICE_MODEL, specInputSchema, type Language, type SpecInput } from '@/lib/core';

export const SIDE_LETTERS = ['A', 'B', 'C', 'D'] as const;
export const FEWEST_SIDES = 2;

/** How one side goes about a problem: a run spec without the problem. */
export const sideSchema = specInputSchema.omit({
  task: true,
  input: true,
  name: true,
  paused: true,
});
export type Side = z.input<typeof sideSchema>;

export const amountsSchema = z.object({
  /** What each run may spend, unless its side has a limit of its own. */
  calls: z.int().positive().max(100_000).default(200),
  /** How many times each side tries each problem of a set. */
  seeds: z.int().positive().max(100).default(2),
});

export const USUAL = amountsSchema.parse({});

export interface Comparison extends z.input<typeof amountsSchema> {
  task: string;
  /** One problem is watched; many are measured. */
  view: 'one' | 'many';
  input: string;
  /** A person's own set, as typed. Without it, the task's built-in set is used. */
  problems?: string;
  /** The language of the prompts and of a built-in set. Without it, the page's. */
  language?: Language;
  sides: Side[];
}

/** From the cheapest way to two that search, on a hand that tells them apart. */
export const FIRST_COMPARISON: Comparison = {
  task: 'game24',
  view: 'one',
  input: '2 3 4 11',
  sides: ['cot', 'greedy', 'beam', 'dfs'].map((strategy) => ({ strategy })),
};

/** A side's run spec, but for its input. */
export function methodOf(
  { task, calls }: Comparison,
  side: Side,
  language: Language,
): Omit<SpecInput, 'input'> {
  const limit = side.budget?.calls ?? calls ?? USUAL.calls;
  return {
    task,
    model: PRACTICE_MODEL,
    ...side,
    language: side.language ?? language,
    budget: { ...side.budget, calls: limit },
  };
}
