import type { Attributes, Phrase, Span } from '@/lib/core';
import { fieldsOf, jsonIn, type Fields } from '@/lib/formats/import/agents/fields';

/** What one dialect reads in a span. Messages are still in their library's own shape. */
export interface SpanFields {
  role?: 'model' | 'tool' | 'agent' | 'other';
  prompt?: unknown[];
  /** A message for each choice. */
  replies?: unknown[];
  model?: string;
  /** The name that it was asked for by, which may lack the date of the one that answered. */
  requested?: string;
  inputTokens?: number;
  outputTokens?: number;
  cost?: number;
  agent?: string;
  tool?: string;
  callId?: string;
  /** A tool's arguments and result, or whatever else a span was given and gave. */
  input?: unknown;
  output?: unknown;
  /** How to switch content on. */
  advice?: Phrase;
  /** Its library may end a model call's span only after the tools that it called. */
  endsLate?: boolean;
}

/** Gives nothing for a span that has none of its attributes. */
export type Dialect = (span: Span) => SpanFields | undefined;

/** A value that may be structured, or JSON in a string. */
export function structured(value: unknown): unknown {
  return typeof value === 'string' ? (jsonIn(value) ?? value) : value;
}

/** A count or a price, which some senders write as text. */
export function figureIn(attributes: Attributes, ...names: string[]): number | undefined {
  for (const name of names) {
    const given = attributes[name];
    const figure = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
    if (typeof figure === 'number' && figure >= 0 && figure < 2 ** 53) return figure;
  }
  return undefined;
}

/** The messages in a value. Text, such as JSON cut off at a length limit, is one message. */
export function attributeMessages(given: unknown, role: string): unknown[] | undefined {
  if (given === undefined || given === null || given === '') return undefined;
  const value = structured(given);
  return [fieldsOf(value).messages ?? value].flat().map((item) => {
    const it = structured(item);
    return it && typeof it === 'object' && !Array.isArray(it) && isMessageLike(it as Fields)
      ? it
      : { role, content: item };
  });
}

function isMessageLike(it: Fields): boolean {
  return 'role' in it || 'lc' in it || 'data' in it || 'call_id' in it;
}

/** The list that attributes such as `prefix.0.role` were flattened from, one level at a time. */
export function listUnder(attributes: Fields, prefix: string): Fields[] | undefined {
  let items: Map<number, Fields> | undefined;
  for (const key in attributes) {
    if (!key.startsWith(prefix) || key[prefix.length] !== '.') continue;
    const dot = key.indexOf('.', prefix.length + 1);
    const index = Number(key.slice(prefix.length + 1, dot));
    if (dot < 0 || !Number.isInteger(index)) continue;
    items ??= new Map();
    if (!items.has(index)) items.set(index, Object.create(null));
    items.get(index)![key.slice(dot + 1)] = attributes[key];
  }
  return items && [...items].sort(([a], [b]) => a - b).map(([, item]) => item);
}

export function lookUp<T>(table: Record<string, T>, key: unknown): T | undefined {
  const name = typeof key === 'string' ? key.toLowerCase() : '';
  return Object.hasOwn(table, name) ? table[name] : undefined;
}
