import { parse, type ParseError } from 'jsonc-parser';
import { isRecord, type Json } from '@/lib/core';
import { withoutThinking, type TextRange } from './lines';

export interface FoundJson {
  value: Json;
  span: TextRange;
}

/** Deeper brackets are not parsed, which bounds both the work and the parser's recursion. */
const MOST_NESTING = 32;

/** The outermost JSON objects and lists in a reply, in order. Trailing commas are forgiven. */
export function findJson(raw: string): FoundJson[] {
  if (!/[[{]/.test(raw)) return [];
  const { text, offset } = withoutThinking(raw);
  const found: FoundJson[] = [];
  let covered = 0;
  for (const [from, to] of bracketPairs(text)) {
    if (from < covered) continue;
    const errors: ParseError[] = [];
    const value = parse(text.slice(from, to), errors, { allowTrailingComma: true }) as Json;
    if (errors.length > 0) continue;
    found.push({ value, span: [offset + from, offset + to] });
    covered = to;
  }
  return found;
}

/** The value of one of these lower-case keys, in the last object that has any. */
export function findField(raw: string, names: string[]): FoundJson | undefined {
  for (const { value, span } of findJson(raw).reverse()) {
    const field = fieldOf(value, names);
    if (field !== undefined) return { value: field, span };
  }
  return undefined;
}

/** The first of these keys that an object has, in any case of letters. */
export function fieldOf(value: Json, names: string[]): Json | undefined {
  if (!isRecord(value)) return undefined;
  const fields = new Map(Object.entries(value).map(([key, it]) => [key.trim().toLowerCase(), it]));
  return names.map((name) => fields.get(name)).find((field) => field !== undefined);
}

/** Each opening bracket with its closing one, in the order of opening. */
function bracketPairs(text: string): TextRange[] {
  const pairs: TextRange[] = [];
  const open: { at: number; height: number }[] = [];
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (quoted) {
      if (character === '\\') at += 1;
      else if (character === '"' || character === '\n') quoted = false;
    } else if (character === '"') {
      quoted = open.length > 0;
    } else if (character === '{' || character === '[') {
      open.push({ at, height: 1 });
    } else if (character === '}' || character === ']') {
      const inner = open.pop();
      const outer = open.at(-1);
      if (inner && outer) outer.height = Math.max(outer.height, inner.height + 1);
      if (inner && inner.height <= MOST_NESTING) pairs.push([inner.at, at + 1]);
    }
  }
  return pairs.sort((a, b) => a[0] - b[0]);
}
