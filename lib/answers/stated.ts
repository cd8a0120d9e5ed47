import { boxedAnswer, WAVERS } from './boxed';

/** The answer that a text ends on, as it is written there. */
export interface Stated {
  text: string;
  /** What follows takes it back or offers another, nothing marks it, or the text breaks off. */
  doubt?: 'wavers' | 'unmarked' | 'broken';
  /** With no label, the sentences before the one that was taken. */
  passed?: string;
  /** It is one sentence of a passage, all of which may be the answer. */
  partial?: boolean;
}

const LABEL =
  /(?:(?<!\p{L})(?:final answer|answer)|答案)[*_]{0,3}(?: ?[:：]| (?:is|would be|should be)\b(?:[*_]{0,2}:)?|(?:应该?)?[是为][:：]?)(?:\*{2,3}|__)?|^[#*_ ]{0,9}(?:(?:final )?answer|(?:最终)?答案)[*_ ]{0,4}$|^(?:A:|####)(?=[^\n]*(?![\s\S]))|(?<=\s)####(?=[^\n]*(?![\s\S]))|(?<![回解作])答[:：]/gimu;
const LOOKS_BACK = /(?:\b(?:this|that|(?:check|verify|confirm) (?:the|our|my)) |这个|该|验证)$/i;
const SENTENCE_END =
  /(?<=[^\s.]{2}|[\d)$}]|^[A-Z])(?<!\b(?:Mrs?|Ms|Dr|St|Mt|No|Jr|vs|sq|approx|[ap]\.m|[A-Z]\.[A-Z]|Jan|Feb|Mar|Apr|Aug|Sept?|Oct|Nov|Dec))\. +(?=[A-Z][a-z]* [a-z\d$]|[A-Z][a-z]+[,:'])|。(?=.)/;
const REASON = /,? (?:because|since) |, which |[,，]\s*因为/;
const SUPPOSES =
  /(?:\b(?:if|suppose|assuming|whether|maybe|perhaps|(?:I )?(?:do not|don['’]t|doubt)|wrong|answer is [^\n,]{1,20} or)\b|如果|假设|假如|错误的?)[^\n,.;:，。：]*$/i;
const CONCLUDES = /^\W*(?:so|thus|therefore|hence|in total|所以|因此|综上)/i;
const LONGEST_BARE = 40;
const TAIL = 20_000;

/** Finds the answer in a reply or a worked solution. A short text is its own answer. */
export function statedAnswer(whole: string, labelled = false): Stated {
  const text = whole
    .slice(-TAIL)
    .replace(/^[\s\S]*<\/think>/, '')
    .replace(/<answer>([\s\S]*?)<\/answer>/g, '\nAnswer: $1')
    .replace(/I hope (?:it|this) (?:is correct|helps)[.!]?\s*$/i, '')
    .trim();
  const label = [...text.matchAll(LABEL)].findLast(
    ({ index, 0: found }) =>
      !LOOKS_BACK.test(text.slice(Math.max(0, index - 16), index)) &&
      !/^\W*(?:(?:indeed )?correct|right)?\W*$/u.test(
        text.slice(index + found.length).replace(/[^\p{ASCII}]/gu, 'x'),
      ),
  );
  const rest = label && text.slice(label.index + label[0].length).trim();
  if (text.startsWith('<think>')) return { text, doubt: 'unmarked' };
  const boxed = boxedAnswer(text);
  const overruled = boxed && label && label.index > boxed.end && /^.{0,12}\d/.test(rest!);
  if (boxed && !overruled) return { text: boxed.text, doubt: boxed.wavers ? 'wavers' : undefined };
  if (text === '') return { text };
  const stated = rest ? opening(rest) : labelled ? opening(text) : unlabelled(text);
  // Two boxed answers are not settled by naming one of them afterwards.
  if (boxed?.several && !/,|or|and/.test(stated.text)) return { ...stated, doubt: 'wavers' };
  if (label && hedgeBefore(text, label.index) !== undefined) return { ...stated, doubt: 'wavers' };
  const isPart = (rest ?? text).length > stated.text.length + 1 && !isBare(stated.text);
  return { ...stated, partial: isPart };
}

/** Where the sentence starts, if it only supposes or denies the answer that is named at `index`. */
export function hedgeBefore(text: string, index: number): number | undefined {
  const from = Math.max(0, index - 80);
  const found = SUPPOSES.exec(text.slice(from, index));
  return found ? from + found.index : undefined;
}

/** An answer comes first, and its explanation may follow. Short lines under it are its list. */
function opening(text: string): Stated {
  const lines = linesOf(text);
  if (
    lines.length > 1 &&
    lines.every((line) => isBare(line, 2) && !line.endsWith('.') && !WAVERS.test(line))
  ) {
    return {
      text: lines.map((line) => line.replace(/^(?:[-*•]|\d+[.)]) +|[,;]$/g, '')).join(', '),
    };
  }
  const [first] = lines[0].split(SENTENCE_END)[0].split(REASON);
  const rest = lines.join('\n').slice(first.length);
  return { text: first, doubt: WAVERS.test(rest) ? 'wavers' : undefined };
}

function unlabelled(text: string): Stated {
  const lines = linesOf(text);
  const sentences = lines.flatMap((line) => line.split(SENTENCE_END));
  const last = sentences[sentences.length - 1];
  if (sentences.length === 1 || lines.every((line) => isBare(line))) return opening(text);
  if (breaksOff(lines[lines.length - 1])) return { text: last, doubt: 'broken' };
  if (isBare(sentences[0], 2) && !/^#|^\W*step \d/i.test(sentences[0])) {
    if (!isBare(last) && !CONCLUDES.test(last)) return opening(text);
  }
  // Working that stops in the middle of a sentence was cut off.
  const ends = isBare(last) || CONCLUDES.test(last) || /[.。!]\W*$|= ?\$?-?[\d.,]+$/.test(last);
  const passed = sentences.slice(-3, -1).join(' ');
  return ends ? { ...opening(last), passed } : { text: last, doubt: 'unmarked' };
}

/** It ends inside a formula, on an operator, or on a heading with nothing under it. */
function breaksOff(line: string): boolean {
  const count = (mark: string): number => line.split(mark).length;
  const open =
    count('{') > count('}') || count('\\[') > count('\\]') || count('\\left') > count('\\right');
  return open || /(?:[=\\^_]| \+|\\(?:sum|frac|int)|<<[^>]*)$|^#+ step|^&/i.test(line);
}

/** Displayed mathematics is one line, however it is laid out. */
function linesOf(text: string): string[] {
  return text
    .replace(
      /\\\[[\s\S]{0,2000}?\\\]|\$\$[\s\S]{0,2000}?\$\$|\\begin\{[\s\S]{0,2000}?\\end\{|\[\s*\[[\s\S]{0,2000}?\]\s*\]/g,
      (maths) => maths.replace(/\s+/g, ' '),
    )
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

function isBare(line: string, mostWords = 3): boolean {
  const words = line.replace(/\\[a-z]+/g, '').match(/[a-z]{2,}|\p{sc=Han}{1,2}/giu) ?? [];
  return (
    line.length <= LONGEST_BARE &&
    words.length <= mostWords &&
    !/<<|[:：]\W*$|\d ?[-+*/×] ?\d.*=/.test(line)
  );
}
