import { merged, say, type Phrase } from '@/lib/core';
import { findField } from './json';
import { plainReply, type TextRange } from './lines';
import { statedIn } from './stated';

export interface ScoreReading {
  /** From 0 to 1; null when there is no score, or it is off the scale. */
  value: number | null;
  label?: string;
  flag?: Phrase;
  span?: TextRange;
}

const NUMBER = String.raw`-?(?:\d{1,40}(?:\.\d{1,20}|,\d{1,2}(?![\d,]))?|\.\d{1,20})(?:e[-+]?\d{1,3})?`;
const OUT_OF = String.raw` ?(?:/|out of|of a possible) ?`;
/** A number, perhaps with what it is out of, that is not the start of a sum or a count of things. */
const FIGURE = String.raw`(?<figure>(?<![\d.])(?<number>${NUMBER})(?:${OUT_OF}(?<outOf>\d{1,4})| ?(?<percent>%))?)(?![\da-z]|\.\d| ?[*/=] ?\(?\d| ?[-+] ?\d{1,9} ?[-+*/=]| (?:steps?|moves?|numbers?|crossings?)\b| ?[步个次])`;
const FILLER = String.raw`(?:["'\s:=~≈([]|is|of|be|would|about|around|roughly|是|为|约){0,48}`;

/** From the most explicit to the least. Within each, the last match counts. */
const PATTERNS = [
  String.raw`(?:final|overall|total|最终|综合|总)(?: score| rating|评分|得分|分数|分)${FILLER}${FIGURE}`,
  String.raw`(?:\bscore|\brating|分数|评分|得分|打分)["' ]{0,32}[:=]${FILLER}${FIGURE}`,
  String.raw`(?:\bscore[sd]?|\brating|\bgrade|分数|评分|得分|打分)${FILLER}${FIGURE}`,
  String.raw`\b(?:give|rate|score|assign|say|put)(?: (?:it|this|that|the|state|step|one|an?|at|as|about)){0,5} ${FIGURE}`,
  String.raw`^[^\p{L}\d\n.-]{0,4}${FIGURE}[^\p{L}\d\n]{0,4}$`,
  String.raw`(?<![-+*/=(] ?)(?=${NUMBER}(?:${OUT_OF}(?:5|10|100)\b| ?%| ?分(?!钟|之)| points))${FIGURE}`,
  String.raw`(?:\bvalue|\banswer|\bresult|\bconfidence)["']? ?:${FILLER}${FIGURE}(?=[.\s]{0,2}$)`,
  String.raw`(?<![^])${FIGURE}(?=[,:;] ?\p{L}|\. \p{L}[^\n]*(?![^])| [-—(] ?\p{L})`,
].map((source) => new RegExp(source, 'gimu'));

/** "On a scale of 0 to 100" and "(1-10)" state the scale, not a score. */
const SCALE_MENTION =
  /\(?(?:(?:on a )?scale (?:of|from) |from |between )?(?<![\d.])[01] ?(?:-|to|and|~|到|至) ?(?:5|10|100)(?![\d.]\d|\d| ?[-+*/=])(?: scale|分制?)?\)?|\(out of \d+\)|\(?满分 ?\d+ ?分?\)?/gi;
const KEYS = ['score', 'rating', 'final_score', '分数', '评分', '得分', 'value'];

const BARE_SCORE = /^score: \d{1,9}(?:\.\d{1,9})?$/i;

/** "Score: 70" and nothing else, which needs no search through the reply. */
export function isBareScore(raw: string): boolean {
  return BARE_SCORE.test(raw);
}

/** Reads a score out of `scale`, unless the reply says what it is out of. Nothing is clamped. */
export function readScore(raw: string, scale: number): ScoreReading {
  if (isBareScore(raw)) {
    const label = raw.slice(raw.indexOf(' ') + 1);
    const span: TextRange = [raw.length - label.length, raw.length];
    return merged(scaled(Number(label), scale), { label, span });
  }
  for (const { text, span } of statedIn(raw, KEYS)) {
    const stated = inProse(`Score: ${text}`, scale);
    if (stated.label) return { ...stated, span };
  }
  // Other figures beside a field that holds none are part of the reasons.
  return inProse(typeof findField(raw, KEYS)?.value === 'string' ? '' : raw, scale);
}

function inProse(raw: string, scale: number): ScoreReading {
  const reply = plainReply(raw);
  const text = reply.text.replace(SCALE_MENTION, (mention) => ' '.repeat(mention.length));
  for (const pattern of PATTERNS) {
    const match = [...text.matchAll(pattern)].at(-1);
    if (!match?.groups) continue;
    const { figure, number, outOf, percent } = match.groups;
    const span = reply.spanOf(match.index + match[0].lastIndexOf(figure), figure);
    const most = percent ? 100 : Number(outOf ?? scale);
    return merged(scaled(Number(number.replace(',', '.')), most), { label: figure, span });
  }
  return { value: null, flag: say('No score was found in the reply.', '回复中没有找到分数。') };
}

function scaled(number: number, most: number): Pick<ScoreReading, 'value' | 'flag'> {
  if (most > 0 && number >= 0 && number <= most) return { value: Math.abs(number) / most };
  const flag = say(
    `${number} is outside the scale of 0 to ${most}.`,
    `${number} 超出了 0 到 ${most} 的范围。`,
  );
  return { value: null, flag };
}
