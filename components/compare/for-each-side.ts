import { inField, InputError, phraseOf } from '@/lib/core';
import type { Entrant, ComparisonPlan } from '@/lib/course/compare';

/** A side's part of the spending limit: the sides that ask real models share it equally. */
export function shareOfLimit(
  plan: ComparisonPlan,
  entrant: Entrant,
  limit?: number,
): number | undefined {
  const paying = plan.entrants.filter(({ models }) => models.length > 0);
  return limit !== undefined && paying.includes(entrant) ? limit / paying.length : undefined;
}

/**
 * Prepares something for every side, or for none: if one is refused, the others are undone, and
 * the error begins with that side's letter.
 */
export async function forEachSide<Made>(
  entrants: Entrant[],
  make: (entrant: Entrant) => Promise<Made>,
  undo: (made: Made) => Promise<unknown>,
): Promise<Made[]> {
  const made: Made[] = [];
  for (const entrant of entrants) {
    try {
      made.push(await make(entrant));
    } catch (error) {
      await Promise.allSettled(made.map(undo));
      inField(entrant.letter, () => {
        throw new InputError(phraseOf(error));
      });
    }
  }
  return made;
}
