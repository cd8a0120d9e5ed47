import { readUnit } from '@/lib/answers/units';

/** A number or a closed expression, as a sentence ends on it. */
export interface Value {
  /** With its unit, if that is a measure. */
  text: string;
  /** The sentence before it, and the words that directly follow it. */
  before: string;
  after: string;
}

const NUMBER = String.raw`\d+(?:,\d{3})*(?:\.\d+)?`;
const GROUP = String.raw`\{(?:[-\d\s.+]|\\sqrt\{\d+\}|\\pi){1,30}\}`;
const PART = String.raw`(?:${NUMBER}|\\[dt]?frac${GROUP}${GROUP}|\\sqrt${GROUP}|(?:sqrt|√) ?(?:\(\d+\)|\d+)|\\pi|π)`;
const VALUE = String.raw`[-−]?\$?${PART}(?:(?:/|\^|:| ?(?=\\[sp]|[√π]|sqrt))${PART}){0,3}(?: ?[×x] ?10\^\{?-?\d+\}?)?%?`;
const ABOUT = String.raw`(?:(?:approximately|about|around|roughly|exactly|indeed|just|still|also|only|equal to|a total of|大约|约)\s?)*`;
const LINK = String.raw`[=≈:：]|\b(?:is|are|be|was|equals|gives?(?: us| me)?|get|got|yields|ha(?:s|ve)|remains|becomes|(?:rounds|simplifies|comes|reduces|evaluates) to|[a-z]+(?:ed|s)|bought|sold|spent|made|left|paid|need|take)|'s|^(?:so|thus|therefore|hence)(?:,? yes)?,?|[\p{sc=Han}，]`;
const STATED = new RegExp(
  String.raw`(?:${LINK}) ?${ABOUT}(${VALUE})(?![\d!^_(²³₀-₉]|[.,/]\d|, \d|[a-z]\b| ?[-+*/×÷=<>≤≥^·\\]| (?:times|plus|minus|divided|multiplied|squared|cubed|and \d|or \d|to \d))`,
  'giu',
);
const WHOLE = new RegExp(`^${ABOUT}(${VALUE})( ?[\\p{L}°][\\p{L}°/²³' ]{0,30})?$`, 'u');
/** What follows explains the value, or sets it against another. */
const ASIDE =
  /,? (?:because|since|as (?:i|we|before|expected)|not|instead of|rather than|which (?:matches|is (?:the same|correct|consistent|what|option|choice)))\b|，(?:因为|而不是)/i;

/** The last value that a sentence arrives at. */
export function valueIn(plain: string): Value | undefined {
  const [said] = plain.split(ASIDE);
  const found = [...said.matchAll(STATED)].at(-1);
  if (!found) return undefined;
  const end = found.index + found[0].length;
  const after = said.slice(end).replace(/[.。!]$/, '');
  if (/[=≈]|\d{2}/.test(after) || after.length > 60) return undefined;
  return { text: found[1] + measureIn(after), before: said.slice(0, end - found[1].length), after };
}

/** "about 19 bits" as "19", if the text is a value and no more. */
export function bareValue(text: string): string | undefined {
  const found = WHOLE.exec(text);
  return found ? found[1] + measureIn(found[2] ?? '') : undefined;
}

function measureIn(after: string): string {
  const [, space, word] = /^( ?)([\p{L}°][\p{L}°/²³]*)(?:$|[,，)])/u.exec(after) ?? [];
  return word && (/^[mb]illion|^[万亿]/.test(word) || readUnit(word).rest === '')
    ? space + word
    : '';
}

/** Equal for the spellings of one answer, such as "\dfrac{1}{5}" and "1/5".  */
export function valueKey(answer: string): string {
  const key = answer
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, '$1/$2')
    .replace(
      /(?<=\d) ?(?![mb]illion|[万亿π])(?:[\p{L}°]{2,}[\p{L}/²³ ]*|\p{sc=Han}|[%°]|\^\\circ)$|(?<=\d) \p{L}$/u,
      '',
    )
    .replace(/−/g, '-')
    .replace(/[\s${}]|,(?=\d{3}\b)/g, '')
    .toLowerCase();
  const [, top, bottom = 1] = /^(-?\d{1,9}(?:\.\d{1,6})?)(?:\/(\d{1,9}))?$/.exec(key) ?? [];
  return top === undefined || /^0\d/.test(top) ? key : String(Number(top) / Number(bottom));
}
