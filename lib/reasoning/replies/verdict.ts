import { plainReply, type TextRange } from './lines';
import { statedIn } from './stated';

export type VerdictWord = 'sure' | 'likely' | 'impossible';

/** Null is a refusal to judge. Negative phrases come first, so 可能性不大 is not read as 可能. */
const MEANINGS: [VerdictWord | null, string][] = [
  [null, "unsure|uncertain|unclear|unknown|hard to (?:tell|say)|can(?:not|'t) (?:tell|say)"],
  [null, '无法(?:判断|确定)|难以(?:判断|确定)|很难说|不好说|不一定|说不准'],
  ['impossible', 'impossible|unlikely|unsolvable|unreachable|unpromising|hopeless|dead[ -]end'],
  ['impossible', "can(?:not|'t) (?:be (?:reached|made|solved|done)|reach|make)"],
  [
    'impossible',
    '不可能|不行|无解|死路|无法(?:得到|达到|到达|凑出|算出)|(?:希望|可能性)(?:不大|很小|渺茫)',
  ],
  ['likely', 'likely|possible|promising|probable|plausible|feasible|solvable|reachable'],
  ['likely', '有希望|有可能|可能|可行|有解'],
  ['sure', 'sure|certain'],
  ['sure', '(?:确定|肯定|一定)(?!不|无|没)'],
];
/** Everyday words, which count only when they stand alone. */
const ALONE: [VerdictWord, RegExp][] = [
  ['sure', /^(?:yes|correct|right|good|definitely|certainly|是|能|可以|正确)$/i],
  ['likely', /^(?:maybe|perhaps|probably|possibly|也许|或许|大概)$/i],
  ['impossible', /^(?:no|incorrect|wrong|bad|否|不能|不行|错误)$/i],
];

const MENTION = new RegExp(MEANINGS.map(([, words]) => `(${wholeWords(words)})`).join('|'), 'gi');
const NEGATED =
  /(?:\b(?:not|no|never|hardly|cannot)|n't)(?: [a-z]+){0,3} $|(?:不|没有?|并非|未必|毫无)(?:是|太|大|很|能|够|怎么|那么|什么){0,2}$/i;
const FIGURE_OF_SPEECH =
  /\b(?:make|making|to be) sure\b|^sure(?=[,!] ?\S)|, i(?: am|'m) (?:sure|certain)\b|\b(?:all|every|as) possible\b|\bpossible (?:next )?(?:steps?|moves?|operations?|combinations?|ways?)\b|所有可能|(?:sure|likely|impossible)(?:(?: ?[/|,] ?| or |, or )(?:sure|likely|impossible)){2}/gi;
const LABEL =
  /(?:verdict|judge?ment|answer|conclusion|evaluation|assessment|rating|结论|判断|判定|评价|答案)["']?(?: ?:| is\b:?|[是为]:?)\s?([^\n]*)/gi;
const PLEASANTRY =
  /^(?:let me know|feel free|hope th|i hope|good luck|would you|if you|如果你|如需|希望这)/i;
/** "Sure!" before anything else is no verdict. */
const GREETING = /^sure[!,]\s?\S/i;
const KEYS = ['verdict', 'judgement', 'judgment', 'answer', 'value', 'result', '结论', '判断'];

interface Mention {
  verdict: VerdictWord | null;
  index: number;
  word: string;
}

/**
 * The verdict of a reply: a JSON field or a marked one, a labelled one, a line that is nothing else, or the
 * closing sentence, in that order. Words on the way to a conclusion do not count, and a reply that
 * is not `whole` has no closing sentence.
 */
export function readVerdict(
  raw: string,
  whole = true,
): { verdict: VerdictWord; span: TextRange } | undefined {
  for (const { text, span } of statedIn(raw, KEYS)) {
    const stated = readVerdict(text);
    if (stated) return { verdict: stated.verdict, span };
  }

  const reply = plainReply(raw);
  const lines = [...reply.text.matchAll(/.+/g)].filter(([line]) => !PLEASANTRY.test(line));
  const found = labelled(reply.text) ?? (whole ? unlabelled(lines) : undefined);
  if (!found?.verdict) return undefined;
  return { verdict: found.verdict, span: reply.spanOf(found.index, found.word) };
}

function labelled(text: string): Mention | undefined {
  const found = [...text.matchAll(LABEL)].map((match) => {
    const index = match.index + match[0].length - match[1].length;
    return leading(match[1], index) ?? mentions(match[1], index).at(-1);
  });
  return found.findLast(Boolean);
}

function unlabelled(lines: RegExpExecArray[]): Mention | undefined {
  const last = lines.at(-1);
  if (!last) return undefined;
  const said = GREETING.test(last.input) ? lines.slice(1) : lines;
  return (
    said.map((line) => alone(line[0], line.index)).findLast(Boolean) ??
    leading(last[0], last.index, /[.:;(。]| - /) ??
    mentions(last[0], last.index).at(-1) ??
    said.slice(0, 1).map((line) => leading(line[0], line.index))[0]
  );
}

/** A verdict that opens a text, as in "Likely: the numbers are close". */
function leading(text: string, offset: number, end = /[.,:;(。]| - /): Mention | undefined {
  return alone(text.split(end, 1)[0], offset);
}

function alone(text: string, offset: number): Mention | undefined {
  const word = text.match(/^[^\p{L}\d]{0,8}(\p{L}{1,12})[^\p{L}\d?]{0,8}$/u)?.[1];
  if (!word) return undefined;
  const index = offset + text.indexOf(word);
  const everyday = ALONE.find(([, pattern]) => pattern.test(word));
  if (everyday) return { verdict: everyday[0], index, word };
  return mentions(word, index).find((mention) => mention.word === word);
}

function mentions(line: string, offset: number): Mention[] {
  const text = line.replace(FIGURE_OF_SPEECH, (phrase) => ' '.repeat(phrase.length));
  const found: Mention[] = [];
  for (const match of text.matchAll(MENTION)) {
    const [meaning] = MEANINGS[match.slice(1).findIndex(Boolean)];
    const before = text.slice(Math.max(0, match.index - 40), match.index);
    // In "not sure whether it is possible", the second word is no verdict.
    if (/\b(?:whether|if)\b[^.,;]*$|是否[^。,]*$/i.test(before)) continue;
    const verdict = NEGATED.test(before) ? opposite(meaning) : meaning;
    found.push({ verdict, index: offset + match.index, word: match[0] });
  }
  return found;
}

/** "Not sure" is no verdict, and "not impossible" is only a hope. */
function opposite(verdict: VerdictWord | null): VerdictWord | null {
  if (verdict === 'likely') return 'impossible';
  return verdict === 'impossible' ? 'likely' : null;
}

/** Chinese has no spaces to mark a word's edges. */
function wholeWords(words: string): string {
  return /^[a-z]/.test(words) ? `\\b(?:${words})\\b` : words;
}
