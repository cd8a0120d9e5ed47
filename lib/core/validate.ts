import { z } from 'zod';
import { InputError } from './errors';
import { describeIssue } from './issues';
import { clip, say, type Phrase } from './phrase';

export { rule } from './issues';

// Zod's optimiser compiles code at run time, which a content security policy forbids.
z.config({ jitless: true });

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
export const jsonSchema: z.ZodType<Json> = z.json();

/** How a form shows a field: `z.number().meta(field(say('Width', '宽度'), say(…)))`. */
export interface FieldMeta {
  label: Phrase;
  help?: Phrase;
  [key: string]: unknown;
}

export function field(label: Phrase, help?: Phrase): FieldMeta {
  return { label, help };
}

/** Parses a value, or throws an input error that names the field and the cause. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, name = ''): T {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const issue = result.error.issues[0];
  const known = schema instanceof z.ZodObject && issue.path.length === 0 ? schema.shape : undefined;
  const unknownKey = issue.code === 'unrecognized_keys' ? issue.keys[0] : '';
  const place = [name, ...issue.path.map(String), unknownKey].filter(Boolean).join('.');
  const { en, zh } = describeIssue(issue, known && Object.keys(known));
  throw new InputError(place ? say(`${place}: ${en}`, `${place}：${zh}`) : { en, zh });
}

/** Looks an id up in a table, or throws an input error that lists the ids not `unlisted`. */
export function choose<T extends { id: string }>(table: readonly T[], id: string, name: string): T {
  const found = table.find((entry) => entry.id === id);
  if (found) return found;
  const ids = table.flatMap((entry) => ('unlisted' in entry ? [] : entry.id)).join(', ');
  const given = clip(id, 60);
  throw new InputError(
    say(
      `${name}: "${given}" is unknown. Choose from: ${ids}.`,
      `${name}：没有“${given}”。可用：${ids}。`,
    ),
  );
}
