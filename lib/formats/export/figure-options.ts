import { z } from 'zod';

/** What can be folded into counts, from the least that is lost to the most. */
export const FOLDS = ['repeats', 'pruned', 'steps', 'branches'] as const;
export type Fold = (typeof FOLDS)[number];

/** A query and a flag give a number as digits, and a list with commas. */
function whole(schema: z.ZodNumber): z.ZodType<number> {
  const read = (given: unknown): unknown =>
    typeof given === 'string' && /^#?-?\d+$/.test(given) ? Number(given.replace('#', '')) : given;
  return z.preprocess(read, schema);
}

function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  const read = (given: unknown): unknown =>
    typeof given === 'string' ? given.split(/[\s,，]+/).filter(Boolean) : given;
  return z.preprocess(read, z.array(item).max(1000));
}

/** How a tree is drawn. The routes' queries, the command's flags and the dialog all use these names. */
export const figureOptionsSchema = z.object({
  columns: whole(z.int().min(1).max(2))
    .optional()
    .describe('fit a paper: 1 is 8.5 cm wide, and 2 is 17.5 cm (default: as wide as it needs)'),
  direction: z
    .enum(['down', 'right'])
    .optional()
    .describe('down or right (default: whichever suits the tree)'),
  subtree: whole(z.int().nonnegative())
    .optional()
    .describe('the id of a thought: draw it and what is beneath it'),
  highlight: listOf(whole(z.int().nonnegative()))
    .optional()
    .describe('ids of thoughts to mark, between commas; these are never folded away'),
  fold: listOf(z.enum(FOLDS))
    .optional()
    .describe(`what to replace by counts, between commas: ${FOLDS.join(', ')}`),
  lines: whole(z.int().min(1).max(100))
    .optional()
    .describe('the most lines of text on a card (default: all)'),
  caption: z
    .enum(['full', 'brief'])
    .optional()
    .describe('full (the default), or brief: only what a reader must be told'),
});
export type FigureOptions = z.infer<typeof figureOptionsSchema>;

/** The options as a query gives them. With "--" before each name, they are the command's flags. */
export function figureQuery(options: FigureOptions): Record<string, string> {
  const pairs = Object.entries(options).map(([name, value]) => [name, String(value ?? '')]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== ''));
}
