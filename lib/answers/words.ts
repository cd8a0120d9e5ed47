import { say } from '@/lib/core';
import { inDigits } from './numerals';
import { comparedAs, SAYS_MORE, unknown, type MatchResult } from './result';

const WORDS = say('words', '文字');
const FREE_TEXT = unknown(
  'They are worded differently, and only a reader can tell whether they mean the same.',
  '两者措辞不同，含义是否相同需要人来判断。',
);
const SPELLING = unknown(
  'One may be another spelling, a short form or a translation of the other.',
  '一个可能是另一个的不同拼写、缩写或译名。',
);
const NOTATION = unknown('The notation could not be read.', '无法识别其中的写法。');
const JOINING = /^(?:the|an?|of|and|in|on|at|to|is|的)$/;
/** These begin a statement, which may put the other answer another way: "it goes up", "none". */
const CLAUSE = /^(?:it|there|they|does|do|none|nothing|no|没 有|无|不 存 在)(?: |$)/;
const LONGEST_NAME = 5;

/** Signs that tell answers apart, as in C++ or -3, are kept; other punctuation is not. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .replace(/(?<=\p{sc=Latin})[\u0300-\u036f]+/gu, '')
    .normalize('NFC')
    .replace(/(?<=\b[A-Z])\.(?=[A-Z]\b)|(?<=\p{sc=Han})\*/gu, '')
    .toLowerCase()
    .replace(/(?<=\p{L}{2})-(?=\p{L}|\d)|(?<=\p{L})-(?=\p{L}{2})/gu, ' ')
    .replaceAll('&', ' and ');
  const words =
    plain.match(/\p{sc=Han}|\d+(?:[.,:]\d+)*|(?:[^\P{L}\p{sc=Han}]|\p{M})+|[\p{S}#%*/\\'!?…-]/gu) ??
    [];
  return words.length > 1 && /^(?:the|an?) [a-z]{2}/.test(plain) ? words.slice(1) : words;
}

/** The last resort. Only short answers with nothing in common are called different. */
export function compareWords(given: string, expected: string): MatchResult {
  const [a, b] = [given, expected].map(wordsOf);
  const [first, second] = [a.join(' '), b.join(' ')];
  const isNotation = /[\\^_=|{}]|\d ?[()]|[()] ?\d/.test(given + expected);
  // Co is cobalt, and CO a gas.
  const byCase =
    given !== expected && [given, expected].every((it) => /^[A-Z][A-Za-z]\d*$/.test(it));
  if (first === second && first !== '' && !isNotation)
    return byCase ? SPELLING : comparedAs(WORDS, true);
  if (/\\[a-z]|[…|_]/i.test(given + expected)) return NOTATION;
  const [keyA, keyB] = [given, expected].map((text) =>
    wordsOf(inDigits(text)).filter((word, _, all) => all.length === 1 || !JOINING.test(word)),
  );
  const shared = keyA.filter((word) => keyB.includes(word));
  const within = shared.length === keyA.length || keyB.every((word) => keyA.includes(word));
  const [restA, restB] = [keyA, keyB].map((words) =>
    words.filter((word) => !shared.includes(word)),
  );
  if (within && shared.length > 0) {
    const extra = [...restA, ...restB].join('');
    const bySigns = /^[不非]$/.test(extra) || (/^[+#-]+$/.test(extra) && shared.length === 1);
    const reordered =
      a.length > 2 && a.length === b.length && extra === '' && /^[a-z ]+$/.test(expected);
    return bySigns || reordered ? comparedAs(WORDS, false) : SAYS_MORE;
  }
  if (
    [restA, restB].every((words) => words.length > 0 && words.every((word) => /^\d/.test(word)))
  ) {
    return comparedAs(WORDS, false);
  }
  if (mayBeVariant(restA, restB) || mayBeVariant(restB, restA)) return SPELLING;
  const lengthOf = (words: string[]): number =>
    words.reduce((sum, word) => sum + (/\p{sc=Han}/u.test(word) ? 0.6 : 1), 0);
  const long = Math.max(lengthOf(keyA), lengthOf(keyB)) > LONGEST_NAME;
  const isPhrase = lengthOf(keyB) > 3 || shared.length > 0;
  const isClause = [first, second].some((text) => CLAUSE.test(text)) && shared.length === 0;
  return (long && isPhrase) || isClause ? FREE_TEXT : comparedAs(WORDS, false);
}

function mayBeVariant(short: string[], full: string[]): boolean {
  const [a, b] = [short.join(''), full.join('')];
  if (/^[\d.]*$/.test(a) || /^[\d.]*$/.test(b)) return false;
  if (/\p{sc=Han}/u.test(a) && /^[a-z]{2,}$/.test(b)) return true;
  // A formula may have a name.
  if (/^[a-z]{1,2}\d+[a-z]|^[a-z]{2}\d$/.test(a) && /^[a-z]{4,}$/.test(b)) return true;
  const initials = full.map((word) => word[0]).join('');
  if (
    a === b ||
    (a.length > 1 &&
      full.length > 1 &&
      (a.startsWith(initials) || initials.startsWith(a)) &&
      a.length < 6)
  )
    return true;
  if (
    short.every((word) => word.length === 1 || /^(?:st|mt)$/.test(word)) &&
    a[0] === b[0] &&
    /^[a-z]{3}/.test(b) &&
    full[0].length > 2
  )
    return true;
  return /^[a-z]{3,}$/.test(a) && (b === `${a}s` || (b.length >= 5 && oneEditApart(a, b)));
}

function oneEditApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return a.slice(at + 1) === b.slice(at + 1) || a.slice(at) === b.slice(at + 1);
}
