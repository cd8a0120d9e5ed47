import { visit } from 'jsonc-parser';
import { clip, InputError, say, type Phrase } from '@/lib/core';
import { decodeText } from './decode-text';
import { scanJson } from './scan-json';

export interface ParsedJson {
  /** The lines of JSON Lines come as a list. */
  value: unknown;
  /** Set when the text was cut off: it says where, and `value` holds the whole items before. */
  cutOff?: Phrase;
}

/** Reads a JSON file as people save and edit one. */
export function readJson(bytes: Uint8Array): unknown {
  const { value, cutOff } = parseLooseJson(decodeText(bytes));
  if (cutOff) throw new InputError(cutOff);
  return value;
}

export function parseLooseJson(text: string): ParsedJson {
  const { json, values, cut } = scanJson(text);
  if (values === 0) throw new InputError(say('The file is empty.', '文件是空的。'));
  const strict = values > 1 ? `[${json}]` : json;
  if (!cut) return { value: parseStrict(strict, text) };

  // A missing bracket or quote in the middle also leaves the text open, and is not a cut.
  const fault = firstFault(strict);
  const lastLine = text.trimEnd().split('\n').length;
  if (fault && fault.line < lastLine) throw damaged(text, fault);
  const cutOff = say(
    `The file is cut off: it ends at line ${lastLine}, in the middle of its JSON.`,
    `文件不完整：它在第 ${lastLine} 行、JSON 的中途就结束了。`,
  );
  if (cut.whole === undefined) throw new InputError(cutOff);
  return { value: parseStrict(cut.whole, text), cutOff };
}

/** Whether the text starts as a JSON list or object does, after any comments. */
export function looksLikeJson(text: string): boolean {
  const start = text.slice(0, 10_000).replace(/^(?:\s|(?:\/\/|#|`).*|\/\*[^]*?\*\/)+/, '');
  return /^(\{|\[\s*([^\p{L}\s]|null|None|NaN|true|false|$))/u.test(start);
}

export { isRecord } from '@/lib/core';

/** Text as it is, and anything else as its JSON. */
export function asText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

interface Place {
  line: number;
  column: number;
}

function parseStrict(json: string, text: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw damaged(text, firstFault(json) ?? { line: 1, column: 1 });
  }
}

/** `JSON.parse` does not give the place on every version of Node. */
function firstFault(json: string): Place | undefined {
  let place: Place | undefined;
  try {
    visit(json, {
      onError(_error, _offset, _length, line, column) {
        place = { line: line + 1, column: column + 1 };
        throw new SyntaxError('Only the first fault is wanted.');
      },
    });
  } catch (error) {
    if (!place) throw error;
  }
  return place;
}

function damaged(text: string, { line, column }: Place): InputError {
  const content = text.split('\n', line).at(-1) ?? '';
  const near = clip(content.slice(Math.max(0, column - 20)), 50);
  return new InputError(
    say(
      `The JSON is damaged at line ${line}, column ${column}, near: ${near}`,
      `JSON 在第 ${line} 行第 ${column} 列有误，附近内容：${near}`,
    ),
  );
}
