import { parse, type ParseError } from 'jsonc-parser';
import {
  clip,
  isRecord,
  PlainError,
  say,
  type Json,
  type Phrase,
  type ToolDescription,
} from '@/lib/core';
import type { Arguments } from './built-in';

interface Schema {
  type?: string | string[];
  anyOf?: Schema[];
  minimum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
}

const NUMERAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const KINDS: Record<string, Phrase> = {
  integer: say('a whole number', '整数'),
  number: say('a number', '数字'),
  boolean: say('true or false', 'true 或 false'),
  string: say('text', '文本'),
  array: say('a list', '列表'),
  object: say('an object', '对象'),
};

/**
 * Reads a tool's arguments as models write them: JSON, sloppy JSON, `name=value` pairs or bare
 * values in order. Each is given its declared type. Throws a `PlainError` that the model can act on.
 */
export function readArguments(written: string, tool: ToolDescription): Arguments {
  const { properties = {}, required = [] } = tool.parameters as Schema;
  const names = Object.keys(properties);
  const given = namedValues(unfenced(written), names, required.length);
  const entries = Object.entries(given).flatMap(([key, value]) => {
    const name = names.find((it) => it === key) ?? names.find((it) => plain(it) === plain(key));
    if (name === undefined) return [[key, value]];
    return value === null ? [] : [[name, typed(name, value, properties[name])]];
  });
  const args: Arguments = Object.fromEntries(entries);
  const missing = required.filter((name) => !Object.hasOwn(args, name)).join(', ');
  if (missing === '') return args;
  throw new PlainError(
    say(
      `${tool.name} is missing: ${missing}. Its arguments are: ${names.join(', ')}.`,
      `${tool.name} 缺少参数：${missing}。它的参数有：${names.join(', ')}。`,
    ),
  );
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[_ -]/g, '');
}

function unfenced(text: string): string {
  return text
    .trim()
    .replace(/^`+(?:\w+\n)?|`{1,3}$/g, '')
    .trim();
}

function namedValues(text: string, names: string[], required: number): Arguments {
  if (text === '') return {};
  const json = looseJson(text);
  if (typeof json === 'string' && json.startsWith('{')) return namedValues(json, names, required);
  if (isRecord(json)) return json;
  if (text.startsWith('{')) {
    const shown = clip(text, 80);
    throw new PlainError(
      say(`The arguments are not valid JSON: ${shown}`, `参数不是有效的 JSON：${shown}`),
    );
  }
  const pairs = Array.from(text.matchAll(/\b(\w{1,64}) ?[=:] ?("[^"]*"|'[^']*'|[^,\n]*)/g));
  if (pairs[0]?.index === 0 && names.some((name) => plain(name) === plain(pairs[0][1]))) {
    return Object.fromEntries(pairs.map(([, name, value]) => [name, unquoted(value)]));
  }
  const bare = typeof json === 'string' ? json : text;
  const values = Array.isArray(json)
    ? json
    : (required > 1 ? bare.split(/[,，]/) : [bare]).map(unquoted);
  return Object.fromEntries(values.slice(0, names.length).map((value, i) => [names[i], value]));
}

/** JSON, or what Python and JavaScript would take for it. Undefined when it is neither. */
function looseJson(text: string): Json | undefined {
  const mended = text.replace(
    /"(?:\\.|[^"\\])*"|'((?:\\.|[^'\\])*)'|\b[A-Za-z_]\w*(?= ?:)|\b(?:True|False|None)\b/gs,
    (token, single?: string) => {
      if (token.startsWith('"')) return token.replaceAll('\n', '\\n');
      const python = { True: 'true', False: 'false', None: 'null' };
      if (Object.hasOwn(python, token)) return python[token as keyof typeof python];
      return JSON.stringify(single?.replaceAll("\\'", "'") ?? token);
    },
  );
  const errors: ParseError[] = [];
  try {
    const value = parse(mended, errors, { allowTrailingComma: true }) as Json;
    return errors.length === 0 ? value : undefined;
  } catch {
    // Brackets nested deeply enough to overflow the parser.
    return undefined;
  }
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$|^“(.*)”$/s, '$2$3');
}

function typed(name: string, value: Json, schema: Schema): Json {
  const types = [schema, ...(schema.anyOf ?? [])].flatMap(({ type }) => type ?? []);
  const known = types.filter((type) => Object.hasOwn(KINDS, type));
  if (known.length === 0) return value;
  const result = known.map((type) => converted(value, type)).find((it) => it !== undefined);
  const { minimum = -Infinity } = schema;
  const tooSmall = typeof result === 'number' && result < minimum;
  if (result !== undefined && !tooSmall) return result;
  const kind = tooSmall ? say(`at least ${minimum}`, `不小于 ${minimum} 的数`) : KINDS[known[0]];
  const shown = clip(JSON.stringify(value), 60);
  throw new PlainError(
    say(`${name} must be ${kind.en}, not ${shown}.`, `${name} 应为${kind.zh}，而不是 ${shown}。`),
  );
}

function converted(value: Json, type: string): Json | undefined {
  const text = typeof value === 'object' ? undefined : String(value).normalize('NFKC').trim();
  if (type === 'string') return text === undefined ? undefined : String(value);
  if (type === 'boolean') return /^(true|false)$/i.test(text ?? '') ? /t/i.test(text!) : undefined;
  if (type === 'number' || type === 'integer') {
    const number = NUMERAL.test(text ?? '') ? Number(text) : NaN;
    return (type === 'integer' ? Number.isSafeInteger : Number.isFinite)(number)
      ? number
      : undefined;
  }
  const json = typeof value === 'string' ? looseJson(value) : value;
  if (type === 'object') return isRecord(json) ? json : undefined;
  if (Array.isArray(json)) return json;
  return typeof value === 'string' ? value.split('\n') : undefined;
}
