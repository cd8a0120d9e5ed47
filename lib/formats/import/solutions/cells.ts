import { clip, InputError, say, type Phrase } from '@/lib/core';
import { chatText, isChat } from '@/lib/formats/lists/records';
import { unpacked } from '@/lib/formats/lists/sheet';
import { asText, isRecord } from '@/lib/formats/text/parse-json';
import { isMissing, parseNumber, type DecimalMark } from '@/lib/formats/text/parse-number';

export type StepScores = (number | null)[];

export function notA(field: string, value: unknown, { en, zh }: Phrase): InputError {
  const shown = clip(asText(value), 40);
  return new InputError(
    say(`${field}: "${shown}" is not ${en}.`, `${field}：“${shown}”不是${zh}。`),
  );
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || (typeof value === 'string' && !value.trim());
}

/** A list of texts that a table keeps in one cell. A text such as "[1, 2]" is no such list. */
export function unpackedTexts(cell: unknown): unknown {
  const value = unpacked(cell);
  return Array.isArray(value) && !value.some((item) => typeof item === 'number') ? value : cell;
}

/**
 * A list of figures or marks in one cell: as JSON, Python or NumPy write it, or just parted.
 * With a `decimal` mark figures are expected, so "1,0" is one number and not two marks.
 */
export function unpackedList(cell: unknown, decimal?: DecimalMark): unknown {
  if (typeof cell !== 'string' || (decimal && parseNumber(cell, decimal) !== undefined))
    return cell;
  const bare = cell.replace(/(?:np\.\w+|tensor)\(([^()]*)\)/g, '$1').trim();
  const value = unpacked(bare);
  if (Array.isArray(value)) return value;
  const isBracketed = /^\[[^[\]]*\]$/.test(bare);
  const parts = bare
    .replace(/^\[|\]$/g, '')
    .trim()
    .split(bare.includes(';') ? /\s*;\s*/ : /\s*[,|]\s*|\s+/);
  return parts.length > 1 || isBracketed ? parts : cell;
}

/** An expected number in a table with decimal commas, as a model would write it. */
export function plainKey(cell: unknown, decimal: DecimalMark): unknown {
  const isLocal = decimal === ',' && typeof cell === 'string' && /^-?\d+(?:[.,]\d+)+$/.test(cell);
  return isLocal ? String(parseNumber(cell, decimal) ?? cell) : cell;
}

export function problemText(value: unknown): string {
  const inner = unpackedTexts(value);
  if (isChat(inner)) return chatText(inner).trim();
  return isBlank(value) ? '' : solutionText('problem', value).trim();
}

/** A completion's or a step's text. The parts of a step are its lines. */
export function solutionText(field: string, value: unknown): string {
  if (value === null || value === undefined) return '';
  if (isChat(value)) return solutionText(field, value.at(-1)?.content);
  if (Array.isArray(value)) return value.map((part) => solutionText(field, part)).join('\n');
  if (isRecord(value)) throw notA(field, value, say('text', '文本'));
  return String(value);
}

export function scoresOf(cell: unknown, decimal: DecimalMark): StepScores | undefined {
  if (isMissing(cell)) return undefined;
  const value = unpackedList(cell, decimal);
  const scores = (Array.isArray(value) ? value : [value]).map((item) => {
    const lone = Array.isArray(item) && item.length === 1 ? item[0] : item;
    if (Array.isArray(lone)) throw severalFigures(lone.length);
    const score = parseNumber(lone, decimal);
    if (score !== undefined || isMissing(lone)) return score ?? null;
    throw notA('scores', lone, say('a number', '数字'));
  });
  return scores.length > 0 ? scores : undefined;
}

function severalFigures(count: number): InputError {
  const [last, sum] = [`scores.*.${count - 1}`, `scores.*.${count - 2}+scores.*.${count - 1}`];
  return new InputError(
    say(
      `scores: a step has ${count} figures, where one is needed. Name the one that means "good" with a path such as ${last}, or add several, as in ${sum}.`,
      `scores：每一步有 ${count} 个数，但只需要一个。请用路径指明表示“好”的那个，例如 ${last}；也可以相加，例如 ${sum}。`,
    ),
  );
}

const YES =
  /^(\+|\+?1(\.0)?|true|t|yes|y|good|correct|right|positive|pass(ed)?|valid|✓|对|是|正确)$/i;
const NO =
  /^(-|−|[-−]1(\.0)?|0(\.0)?|false|f|no|n|bad|incorrect|wrong|negative|fail(ed)?|invalid|error|✗|错|否|错误)$/i;

/** Right or wrong, however it is written. Null when it says nothing, undefined when it is neither. */
export function verdictOf(value: unknown): boolean | null | undefined {
  const text = asText(value).trim();
  if (YES.test(text)) return true;
  if (NO.test(text)) return false;
  return isMissing(value) ? null : undefined;
}
