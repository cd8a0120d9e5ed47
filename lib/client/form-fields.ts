import { z } from 'zod';
import type { FieldMeta, Phrase } from '@/lib/core';

/** One option, as a form needs to know it. */
export interface FormField {
  name: string;
  label: Phrase;
  help?: Phrase;
  kind: 'number' | 'boolean' | 'choice' | 'text' | 'group' | 'json';
  choices: string[];
  /** The fields of a group. */
  parts: FormField[];
  min?: number;
  max?: number;
  whole: boolean;
  /** The value that holds when none is given. */
  fallback: unknown;
}

type Described = z.core.JSONSchema.JSONSchema & Partial<FieldMeta>;

function kindOf({ type, enum: choices, properties }: Described): FormField['kind'] {
  if (type === 'number' || type === 'integer') return 'number';
  if (type === 'string') return choices ? 'choice' : 'text';
  if (properties) return 'group';
  return type === 'boolean' ? 'boolean' : 'json';
}

/** The fields of an options schema. `fallbacks` replace the schema's own defaults. */
export function formFieldsOf(
  schema: z.ZodObject,
  fallbacks: Record<string, unknown> = {},
): FormField[] {
  return partsOf(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), fallbacks);
}

function partsOf({ properties = {} }: Described, fallbacks: Record<string, unknown>): FormField[] {
  return Object.entries(properties as Record<string, Described>).map(([name, described]) => {
    const fallback = fallbacks[name] ?? described.default;
    return {
      name,
      label: described.label ?? { en: name },
      help: described.help,
      kind: kindOf(described),
      choices: described.enum?.map(String) ?? [],
      parts: partsOf(described, Object(fallback)),
      min: described.minimum,
      max: described.maximum,
      whole: described.type === 'integer',
      fallback,
    };
  });
}
