import { FILLERS } from './cues';

/** A sentence in the forms that the rules look at. */
export interface SentenceWording {
  /** Without the signs around formulas and emphasis. */
  plain: string;
  lower: string;
  /** The same, after its leading "Okay, so" or "Wait,". */
  body: string;
  isQuestion: boolean;
  isHeading: boolean;
  isCode: boolean;
  /** It works something out, or states an equation. */
  calculates: boolean;
}

/** Of a very long sentence only the two ends are looked at. */
const EACH_END = 400;
const HEADING = /^(?:#{1,6} \S.{0,80}|\*\*[^*]{2,80}\*\*:?)$/;
const CALCULATION =
  /[=≈] ?[-−(\\$]*[\w√π]|\d ?(?:[-+*/×÷^]|times|plus|minus|divided by) ?\(?\d.{0,40}\b(?:is|gives|equals|get)\b|\d.{0,12}(?:等于|得到?) ?-?\d/;

export function sentenceWording(text: string): SentenceWording {
  const ends =
    text.length > 2 * EACH_END ? `${text.slice(0, EACH_END)} … ${text.slice(-EACH_END)}` : text;
  const plain = ends
    .replace(
      /\\[()[\]]|\*\*|\\[,;!]|\\(?:left|right|displaystyle)\b|(?<!\\)\$(?!\d[\d,.]*(?:\s[a-z]{2}|[,.]?$|[,.] ))/g,
      '',
    )
    .replace(/\\(?:text|mathrm|textbf)\{([^{}]*)\}/g, '$1')
    .replace(/\\([$%])/g, '$1')
    .replace(/\\approx/g, '≈')
    .replace(/’/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
  const lower = plain.toLowerCase();
  let body = lower;
  for (let turn = 0; turn < 6; turn++) body = body.replace(FILLERS, '');
  return {
    plain,
    lower,
    body,
    isQuestion: /[?？]["”')]?$/.test(lower) && !/[=≈] ?\?$/.test(lower),
    isHeading: HEADING.test(ends),
    isCode: /^(?:```|~~~)/.test(text),
    calculates: CALCULATION.test(lower),
  };
}

const EMPTY_WORDS = new Set(
  'the a an of in on at to for from by with and or is are was were be been it its this that these those there so thus therefore hence then as if when which what how many much does do did has have had will would should must can i we you he she they her his their our my me us not no yes okay wait but let s about approximately just also indeed actually value'.split(
    ' ',
  ),
);

const EMPTY_CHARACTERS = /所以|因此|那么|[一总]共|应该|[的是为有共了就和与在嗯]/;

/** What a text is about: its words without their endings, its numbers, and pairs of Chinese characters. */
export function termsOf(lower: string): string[] {
  const found = lower.replace(/\\[a-z]+/g, ' ').match(/[a-z]+|\d+(?:[.,]\d+)*|\p{sc=Han}+/gu) ?? [];
  return found.flatMap((term) => {
    if (/^\d/.test(term)) return term.replaceAll(',', '');
    if (/^[a-z]/.test(term))
      return EMPTY_WORDS.has(term) ? [] : term.replace(/(?<=...)(?:ments?|ing|e[sd]|s|e)$/, '');
    return term
      .split(EMPTY_CHARACTERS)
      .flatMap((run) =>
        run.length < 2
          ? [...run]
          : Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2)),
      );
  });
}

/** The share of some terms that are among others. */
export function shareIn(terms: string[], known: Set<string>): number {
  return terms.filter((term) => known.has(term)).length / Math.max(1, terms.length);
}
