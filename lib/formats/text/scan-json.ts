import { InputError, say } from '@/lib/core';
import { FILE_LIMITS } from '../limits';

interface Scan {
  /** The text as strict JSON, with its lines where they were. Several values have commas between. */
  json: string;
  /** How many values stand at the top: more than one in JSON Lines. */
  values: number;
  /** Set when the text ends inside a value: the part of it that is whole, as JSON, if any is. */
  cut?: { whole?: string };
  /** The whole lists, objects and strings of a list or of JSON Lines, and where the last ends. */
  items: { count: number; end: number; endInJson: number };
}

/** What Python writes where JSON has a word of its own, or none. */
const PYTHON_WORDS = new Map([
  ['NaN', 'null'],
  ['nan', 'null'],
  ['Infinity', 'null'],
  ['-Infinity', 'null'],
  ['None', 'null'],
  ['True', 'true'],
  ['False', 'false'],
]);
const WORD = /[\w.+-]+/y;
const SPACE = /\s+/y;
const [QUOTE, APOSTROPHE, COMMA, COLON] = [0x22, 0x27, 0x2c, 0x3a];

/**
 * One pass that drops comments and trailing commas, translates Python's words and quotes, limits
 * the nesting, and notes where the last whole item ends. `JSON.parse` does the reading.
 */
export function scanJson(text: string): Scan {
  const parts: string[] = [];
  let copied = 0;
  let growth = 0;
  const replace = (from: number, to: number, by: string): void => {
    parts.push(text.slice(copied, from), by);
    growth += by.length - (to - from);
    copied = to;
  };

  let depth = 0;
  let values = 0;
  let wholeUpTo = 0;
  const items = { count: 0, end: 0, endInJson: 0 };
  const closeItem = (end: number): void => {
    if (depth !== (values > 1 ? 0 : 1)) return;
    items.count += 1;
    items.end = end;
    items.endInJson = end + growth;
  };
  let at = skipBlank(text, 0, replace);
  const opener = text[at];
  while (at < text.length) {
    const code = text.charCodeAt(at);
    let end = at + 1;
    if (depth === 0 && code !== COMMA && values++ > 0) replace(at, at, ',');
    if (code === QUOTE) {
      end = endOfString(text, at);
      if (depth < 2 && end < text.length) closeItem(end);
    } else if (code === APOSTROPHE) {
      end = endOfString(text, at);
      replace(at, end, doubleQuoted(text.slice(at + 1, end - 1)));
    } else if (opens(code)) {
      if (++depth > FILE_LIMITS.nesting) throw tooDeep();
    } else if (closes(code)) {
      if (--depth === (values > 1 ? 0 : 1) || depth === 0) wholeUpTo = end + growth;
      if (depth < 2) closeItem(end);
    } else if (code === COMMA) {
      const next = skipBlank(text, end);
      if (depth === 0 || (next < text.length && closes(text.charCodeAt(next)))) {
        replace(at, end, ' ');
      }
    } else if (code !== COLON) {
      const number = endOfPlainNumber(text, at);
      end = number > at ? number : Math.max(end, endOf(WORD, text, at));
      const strict = number === at && strictWord(text.slice(at, end));
      if (strict) replace(at, end, strict);
    }
    at = skipBlank(text, end, replace);
  }

  const json = parts.join('') + text.slice(copied);
  if (depth <= 0) return { json, values, items };
  if (wholeUpTo === 0) return { json, values, items, cut: {} };
  const start = json.slice(0, wholeUpTo);
  const whole = values > 1 ? `[${start}]` : start + (opener === '[' ? ']' : '}');
  return { json, values, items, cut: { whole } };
}

/** The codes of "[" and "{" differ in one bit, as do those of "]" and "}". */
function opens(code: number): boolean {
  return (code | 0x20) === 0x7b;
}

function closes(code: number): boolean {
  return (code | 0x20) === 0x7d;
}

/** The end of a short run of digits and points, which needs no translating. Otherwise `start`. */
function endOfPlainNumber(text: string, start: number): number {
  for (let at = start; at < text.length && at < start + 16; at++) {
    const code = text.charCodeAt(at);
    if (code === COMMA || code <= 0x20 || closes(code)) return at;
    if (code !== 0x2e && (code < 0x30 || code > 0x39)) break;
  }
  return start;
}

/** Passes white space and comments, and blanks what JSON does not allow of them. */
function skipBlank(
  text: string,
  from: number,
  replace?: (from: number, to: number, by: string) => void,
): number {
  let at = from;
  for (;;) {
    let code = 0;
    for (; at < text.length; at++) {
      code = text.charCodeAt(at);
      if (code !== 0x20 && code !== 0x0a && code !== 0x09) break;
    }
    const mayBeNoise =
      code === 0x23 || code === 0x2f || code === 0x60 || code < 0x20 || code > 0x7e;
    if (!mayBeNoise || at >= text.length) return at;
    const end = endOfNoise(text, at);
    if (end === at) return at;
    replace?.(at, end, text.slice(at, end).replace(/[^\n]/g, ' '));
    at = end;
  }
}

function endOfNoise(text: string, at: number): number {
  const through = (closer: string, from: number): number => {
    const found = text.indexOf(closer, from);
    return found < 0 ? text.length : found + closer.length;
  };
  const character = text[at];
  if (character === '#' || character === '`') return through('\n', at);
  if (character === '/' && text[at + 1] === '/') return through('\n', at);
  if (character === '/' && text[at + 1] === '*') return through('*/', at + 2);
  if (character === '\u001A' || character === '\u200B') return at + 1;
  return character > '~' ? endOf(SPACE, text, at) : at;
}

function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

/** A string that is not closed ends with its line, so that the fault is reported there. */
function endOfString(text: string, start: number): number {
  const quote = text.charCodeAt(start);
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === quote || code === 0x0a) return at + 1;
    if (code === 0x5c) at += 1;
  }
  return text.length;
}

function doubleQuoted(content: string): string {
  const escaped = content.replace(/\\.|"/g, (found) => {
    if (found === '"') return '\\"';
    return found === "\\'" ? "'" : found.replace('\\x', '\\u00');
  });
  return `"${escaped}"`;
}

/** An integer too long for a number, such as a 64-bit id, is kept exactly as text. */
function strictWord(word: string): string | undefined {
  const losesDigits = /^-?\d{16,}$/.test(word) && String(Number(word)) !== word;
  return losesDigits ? `"${word}"` : PYTHON_WORDS.get(word);
}

function tooDeep(): InputError {
  const most = FILE_LIMITS.nesting;
  const why = say(
    `The JSON is nested more than ${most} levels deep.`,
    `JSON 的嵌套超过了 ${most} 层。`,
  );
  return new InputError(why, 'too_large');
}
