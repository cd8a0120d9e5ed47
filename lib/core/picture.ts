import { z } from 'zod';

/** A state as something to draw. It is plain data, so viewing a run needs no task code. */
export const pictureSchema = z.discriminatedUnion('kind', [
  /** Number tiles. `fresh` is the index of the one that the last step made. */
  z.object({ kind: z.literal('tiles'), tiles: z.array(z.string()), fresh: z.int().optional() }),
  z.object({
    kind: z.literal('banks'),
    left: z.array(z.string()),
    right: z.array(z.string()),
    boat: z.enum(['left', 'right']),
  }),
  /** A square grid, a character a cell and "." for a blank. `box` is the side of a sudoku box. */
  z.object({
    kind: z.literal('grid'),
    cells: z.string(),
    box: z.int().positive().optional(),
    fresh: z.array(z.int()).optional(),
  }),
  /** A position on a number line. */
  z.object({ kind: z.literal('line'), start: z.number(), goal: z.number(), at: z.number() }),
  z.object({ kind: z.literal('bars'), values: z.array(z.number()) }),
  /** Tests passed. With `stages`, the rest have not failed but are still to do. */
  z.object({
    kind: z.literal('checks'),
    passed: z.array(z.boolean()),
    stages: z.boolean().optional(),
  }),
  z.object({
    kind: z.literal('tally'),
    rows: z.array(z.object({ label: z.string(), count: z.number() })),
  }),
  /** A text, with what was added to it and removed from it since the thought before. */
  z.object({
    kind: z.literal('diff'),
    parts: z.array(z.object({ text: z.string(), change: z.enum(['added', 'removed']).optional() })),
  }),
]);
export type Picture = z.infer<typeof pictureSchema>;
