import { say } from '@/lib/core';
import { comparedAs, isSame, SEVERAL, unknown, type CompareAnswers, type Reader } from './result';
import { tidy } from './tidy';

const CHOICES = say('choices', '选项');
const CLASH = unknown(
  'Its letter names one choice, and its text does not match that choice.',
  '它写的字母和它写的内容对不上同一个选项。',
);
const UNNAMED = unknown('It is not clear which choice is meant.', '看不出指的是哪个选项。');
const LEAD =
  /^(?:(?:the )?(?:correct |best |right )?(?:option|choice)(?: is)?|i (?:choose|pick)|应?选[择项]?)[: ]*/i;
const LETTERED =
  /^(?:[([]([A-Za-z])[)\]]|([A-Za-z])(?:\)|(?=$|选?项))|([A-Z])(?:[.:]| -|(?= \()))(?:选?项)?[.:]? ?(.*)$/;
const LETTERS = /^\(?[A-J]\)?(?:(?:[, /和或]|and|or)*\(?[A-J]\)?)+$/;
const RETRACTS = /\b(?:is|was)(?: not|n't| wrong| incorrect)|\b[A-J]\)|\bor [A-J]\b|错误|不对/;
const OPTION = /(?<=^|[\s?？。:：;；)）])(?:\\text(?:bf)?\{)?[(（]?([A-Z])[).:、．）]\s?\}?/g;

export const letterAt = (index: number): string => String.fromCharCode(65 + index);

/** The choices that a question lists as A, B, C and so on. */
export function choicesIn(question: string): string[] {
  const marks = [...question.matchAll(OPTION)];
  const from = marks.findLastIndex(([, letter]) => letter === 'A');
  const run = marks.slice(Math.max(from, 0));
  const broken = run.findIndex(([, letter], i) => letter !== letterAt(i));
  const listed = broken < 0 ? run : run.slice(0, broken);
  const texts = listed.map(({ index, 0: mark }, i) =>
    question.slice(index + mark.length, listed[i + 1]?.index),
  );
  return texts.length < 2 ? [] : texts.map((text) => text.trim().split('\n')[0]);
}

interface Pick {
  letters?: string;
  text: string;
}

function pickIn(answer: string, known: boolean): Pick {
  const text = answer
    .replace(LEAD, '')
    .replace(/ is (?:the )?(?:correct|right)(?: \w+)?$|正确$/, '');
  if (known && LETTERS.test(text) && !/or|或|\//.test(text)) {
    return { letters: text.match(/[A-J]/g)!.sort().join(''), text: '' };
  }
  const [, bracketed, closed, dotted, rest] = LETTERED.exec(text) ?? [];
  const letter = bracketed ?? closed ?? dotted;
  // "(a)(b)" is a product, and "E. coli" a name.
  const isOther = /^[-+*/^=(]/.test(rest ?? '') && !/^-?\d|^\(.*\)$/.test(rest);
  if (!letter || isOther || (!known && /[^A-J]/i.test(letter))) return { text: answer };
  return { letters: letter.toUpperCase(), text: rest.replace(/^\(([^(),]*)\)$/, '$1') };
}

export const compareChoices: Reader = (given, expected, { choices = [], compare }) => {
  const options = choices.map(tidy);
  const [a, b] = [given, expected].map((text) => pickIn(text, options.length > 0));
  if (b.letters && /^(?:or|and|或|和|,|\/) ?\(?[A-J]\b/.test(a.text)) return SEVERAL;
  if (options.length > 0) {
    const wanted = named(expected, b, options, compare);
    if (wanted === undefined) return a.letters || /^\d$/.test(expected) ? UNNAMED : undefined;
    const chosen = named(given, a, options, compare);
    if (chosen !== undefined) return comparedAs(CHOICES, chosen === wanted);
    if (a.letters) return CLASH;
    if (LETTERS.test(given)) return SEVERAL;
    const asText = compare(given, options[wanted.charCodeAt(0) - 65]);
    const mentions = new RegExp(`\\b[${wanted}]\\b`).test(given) && !/^not\b/i.test(given);
    return isSame(asText) || mentions ? UNNAMED : asText;
  }
  const isChoice =
    b.letters && (b.text === '' ? /[A-J]/.test(expected) : /^\(?\w\)/.test(expected));
  if (!isChoice)
    return a.letters && a.text && /^\(?[A-J]\)/.test(given) ? compare(a.text, expected) : undefined;
  if (a.letters) {
    const agrees = a.letters === b.letters;
    const clashes = b.text ? a.text && !isSame(compare(a.text, b.text)) : RETRACTS.test(a.text);
    return agrees && clashes ? CLASH : comparedAs(CHOICES, agrees);
  }
  if (b.text) return compare(given, b.text);
  return /^-?[\d.]+$/.test(given) ? UNNAMED : undefined;
};

/** The letters that an answer names, by letter, by text or by both. */
function named(
  answer: string,
  pick: Pick,
  options: string[],
  compare: CompareAnswers,
): string | undefined {
  const like = (text: string): string[] => {
    const alike = options.includes(text)
      ? (option: string) => option === text
      : (option: string) => isSame(compare(text, option));
    return options.flatMap((option, i) => (alike(option) ? [letterAt(i)] : []));
  };
  const { letters, text } = pick;
  const listed = letters && [...letters].every((letter) => letter < letterAt(options.length));
  if (listed && text === '' && (letters.length === 1 || !options.includes(answer))) return letters;
  if (listed && like(text).includes(letters)) return letters;
  const [letter, another] = like(answer);
  return another ? undefined : letter;
}
