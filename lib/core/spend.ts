import { z } from 'zod';
import { budgetSchema } from './spec';

/** What a cap can be set on. */
export const MEASURES = ['cost', 'calls', 'tokens'] as const;
export type Measure = (typeof MEASURES)[number];
export type Amount = Record<Measure, number>;

export const capsSchema = budgetSchema.pick({ calls: true, tokens: true, cost: true });
export type Caps = z.infer<typeof capsSchema>;

/** A limit that is left out stays as it is, and null clears one. */
export type LimitChanges<Limits> = { [Name in keyof Limits]?: Limits[Name] | null };

type Clearable<Shape extends z.ZodRawShape> = {
  [Name in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Name]>>;
};

export function changesSchema<Shape extends z.ZodRawShape>(
  limits: z.ZodObject<Shape>,
): z.ZodObject<Clearable<Shape>> {
  const fields = Object.entries(limits.shape).map(([name, it]) => [name, z.nullish(it)]);
  return z.strictObject(Object.fromEntries(fields) as Clearable<Shape>);
}

export function changeLimits<Limits extends object>(
  limits: Limits,
  changes: LimitChanges<Limits> = {},
): Limits {
  const given = Object.entries(changes).filter(([, limit]) => limit !== undefined);
  const all = Object.entries({ ...limits, ...Object.fromEntries(given) });
  return Object.fromEntries(all.filter(([, limit]) => limit !== null)) as Limits;
}

export function isCapped(caps: Caps): boolean {
  return MEASURES.some((measure) => caps[measure] !== undefined);
}
