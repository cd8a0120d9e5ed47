import { FUNCTION_NAME, parseExpression } from './maths/parse';
import { inDigits } from './numerals';
import { converted, readUnit, type Unit } from './units';

/** One amount, with everything that is said around it. */
export interface Quantity {
  amount: string;
  /** Its unit, in each sense that the name has. */
  units: Unit[];
  /** The words before it and after it: "She has", "apples left". */
  before: string;
  after: string;
  /** The letter in "5m" may be a unit, a variable or a million. */
  unclear?: boolean;
}

const SHAPE =
  /^(.*?)((?:[-+(√] ?|sqrt|root)*(?:\.?\d|π)(?:[-+*/^()!π√.;\d ]|(?<=\d)[eE](?=[+-]?\d)|sqrt|root)*)(.*)$/;
const SIGN_FIRST =
  /(-?)((?:US)?\$|[¥€£₹]|\b(?:USD|EUR|GBP|RMB|CNY|JPY|Rs)\b) ?(-?(?:[\d.]*\d(?:\/\d+)?|\([\d+/]+\)))/;
const SHORT_SCALE = /(?<=\d) ?(?:k|bn)\b|(?<=[$€£][\d.]+)[KMmB]\b/;
const ZEROS: Record<string, string> = { k: 'e3', m: 'e6', b: 'e9' };
const ROUGHLY =
  /^(?:(?:a )?total(?: of)?|about|around|roughly|approx(?:imately|\.)?|exactly|just|only|in|(?:the )?year|age|the|[≈~=]|大?约|一?共有?|总共有?|等于|第|是|为|有)(?:[: ]+|$|(?=\p{sc=Han}))/iu;
const NO_WORDS = /[\d=<>≤≥≠±+*^\\|{}[\]_∞π√!?]/;

/** Reads text that gives one amount. "2x" and "two or three" give none. */
export function readQuantity(tidied: string): Quantity | undefined {
  const text = inDigits(tidied)
    .replace(/^(每\p{sc=Han}{1,2}) ?(\d.*)$/u, '$2$1')
    .replace(SHORT_SCALE, (scale) => ZEROS[scale.trim()[0].toLowerCase()])
    .replace(SIGN_FIRST, (all, minus, sign, figure, at: number, whole: string) => {
      const named = readUnit(whole.slice(at + all.length).trim()).units[0];
      return `${minus}${figure} ${named?.kind === readUnit(sign).units[0].kind ? '' : sign}`;
    })
    .replace(/(?<=\d)(?:st|nd|rd|th)\b|(?<=\d)\^\(?(?:st|nd|rd|th)\)?/, ' th');
  const [, lead, figure, tail] = SHAPE.exec(text) ?? [];
  if (figure === undefined) return undefined;
  const [loose] = /[ (.;-]*$/.exec(figure)!;
  const amount = figure.slice(0, figure.length - loose.length);
  if (!parseExpression(amount) || /^\d+(?:-\d+)+$/.test(amount)) return undefined;
  const { units, rest } = readUnit(
    tail.trim().replace(/^(.+)\)$/, loose.includes('(') ? '$1' : '$&'),
  );
  const before = lead.trim().replace(ROUGHLY, '').replace(ROUGHLY, '');
  const after = rest.trim();
  if (/[a-z]$/i.test(lead) || !isProse(before)) return undefined;
  if (units.length > 0 && /\d/.test(after)) return compound({ amount, units, before, after });
  if (!isProse(after) && after !== 'th') return undefined;
  const spaced = loose === ' ' && !/[π√s]/.test(amount);
  const unclear = /^[a-z](?:\^\(?\d\)?)?$/i.test(tail.trim()) && !spaced;
  return { amount, units, before, after, unclear };
}

/** "1 hour and 30 minutes" is 90 minutes. */
function compound(first: Quantity): Quantity | undefined {
  const next = readQuantity(first.after.replace(/^(?:,|and|零) ?/, ''));
  if (!next || next.before !== '') return undefined;
  for (const from of first.units) {
    const to = next.units.find(({ kind, factor }) => kind === from.kind && +factor < +from.factor);
    if (!to) continue;
    const amount = `${converted(first.amount, from, to)}+${next.amount}`;
    return { ...next, amount, units: [to], before: first.before };
  }
  return undefined;
}

/** Words, and not the letters of an expression. */
function isProse(text: string): boolean {
  if (text === '') return true;
  const words = text.match(/\p{L}+/gu) ?? [];
  const isWord = (word: string): boolean =>
    /\p{sc=Han}/u.test(word) || (word.length > 2 && !/^(?:[abcd]{3,4}|[wxyz]+|[pqr]+)$/.test(word));
  return !NO_WORDS.test(text) && words.some(isWord) && !FUNCTION_NAME.test(words[0]!);
}
