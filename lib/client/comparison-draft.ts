import { z } from 'zod';
import { languageSchema } from '@/lib/core';
import {
  FEWEST_SIDES,
  FIRST_COMPARISON,
  SIDE_LETTERS,
  type Comparison,
} from '@/lib/course/compare';
import type { FormKind } from './form-draft';
import { switchSetup, type Aside, type Switched } from './set-aside';
import { methodShape, problemShape } from './setup-draft';

export const COMPARISON_FORM: FormKind<Comparison> = {
  usual: FIRST_COMPARISON,
  shape: z.looseObject({
    ...problemShape,
    view: z.enum(['one', 'many']),
    problems: z.string().optional(),
    language: languageSchema.optional(),
    sides: z.array(methodShape).min(FEWEST_SIDES).max(SIDE_LETTERS.length),
  }),
  change: switchComparison,
};

/** Each task keeps its own problems and sides, and each side what it had for each strategy. */
function switchComparison(
  before: Comparison,
  after: Comparison,
  aside: Aside,
): Switched<Comparison> {
  const { task, input, problems, sides } = before;
  if (task !== after.task) {
    const form = { ...after, ...aside[after.task] };
    return { form, aside: { ...aside, [task]: { input, problems, sides } } };
  }
  if (sides.length !== after.sides.length) {
    return { form: after, aside, overwrote: sides.some(isLostFrom(after)) };
  }
  const index = Math.max(
    0,
    after.sides.findIndex((side, at) => side !== sides[at]),
  );
  const letter = SIDE_LETTERS[index];
  const switched = switchSetup(
    { ...sides[index], task, input },
    { ...after.sides[index], task, input: after.input },
    { ...aside[letter] },
  );
  const { task: _task, input: _input, ...side } = switched.form;
  return {
    form: { ...after, sides: after.sides.with(index, side) },
    aside: { ...aside, [letter]: switched.aside },
    overwrote: switched.overwrote,
  };
}

/** A removed side is worth getting back if it had more than a strategy. */
function isLostFrom({ sides }: Comparison): (side: object) => boolean {
  return (side) => !sides.includes(side) && Object.keys(side).length > 1;
}
