import { boxedAnswer } from '@/lib/answers/boxed';
import { bareValue, valueIn } from './values';
import type { SentenceWording } from './wording';

const SURELY = String.raw`(?:(?:indeed|definitely|probably|likely|still|just|simply|actually|clearly|also) )?`;
const IS = String.raw`${SURELY}(?:is|(?:should|would|must|will|might|has to|seems to|appears to) ${SURELY}be|remains|becomes|=) ${SURELY}`;
const LABELLED = new RegExp(
  String.raw`(?<!\b(?:previous|earlier|first|initial|wrong|should|to|will|'ll) )\b(?:answer|final (?:result|value)|(?:correct|best|right) (?:option|choice))(?: to (?:the|this) \w+| here)?(?: ${IS}:? ?|(?: is)?: ?| of (?=-?\d))(.+)|(?:答案|最终结果|正确的?选项)(?:应该|应|就|确实|还|可能)?(?:[是为选][:：]?|[:：]) ?(.+)`,
  'i',
);
const SETTLED =
  /\b(?:I'll|I will|let's|I'd|we'll) (?:go with|settle on|stick with|answer) ([-\d\\($].*|[A-J]\.?$)/i;
const CLIPPED =
  /^(?:(?:so|thus|hence|therefore),? )?(?:the )?(?:final )?answer ([-\d\\(].*|[A-J]\.?)$/i;
const NAMED_AFTER = new RegExp(
  String.raw`(?:^|, |\b(?:[Ss]o|think|that|get|got|[Tt]hus) )((?:[Oo]ption |[Cc]hoice )?[A-J]\) \S+|(?:[Oo]ption |[Cc]hoice )?[^\s,]+) (?:${IS}|as )(?:the|our|my) (?:(?:correct|right|final|best) )?answer`,
);
const LETTER = String.raw`\(?([A-J])\b(?!')\)?`;
const PICKED = [
  new RegExp(
    String.raw`(?:^|, |[Ss]o |think |[Oo]ption |[Cc]hoice )${LETTER} (?:${IS}|seems |looks )(?:the )?(?:correct|right|best)(?! angle| tri)`,
  ),
  new RegExp(
    String.raw`(?:(?:which|that|this|it)(?: is|'s)|corresponds to|matches|go with|choose|pick|select) (?:option|choice|answer) ${LETTER}`,
    'i',
  ),
  new RegExp(
    String.raw`(?:故|所以|因此|应该?|答案)选择? ?${LETTER}|(?:对应|也就是|即)选项 ?${LETTER}|(?:选项 ?${LETTER}|${LETTER} ?选项) ?(?:应该)?是?正确`,
  ),
];
const CHOICE = /^(?:[Oo]ption |[Cc]hoice |选项 ?)?\(?([A-J])(?:\)|[.:,，。]| ?选?项|$| \()/;
const SUPPOSED =
  /\b(?:if|whether|suppose|assum(?:e|ing)|unless|thought|earlier|previously|initially|why|(?:do not|don't) think|sure|verify|check|format|put|write)\b[^,;]*$|(?:如果|假设|是否|之前|刚才)[^，]*$/i;
const ENDS =
  /,? (?:because|since|as|but|which|and (?:that|it|i|the|this)|so|not|given|based|with|if|when)\b|, (?:right|i think|the|option)|[;，。；]|[.!?]$| [-–—] [a-z]{2}/i;
/** These describe the answer without giving it. */
const DESCRIBES =
  /^(?:not|n't|an?|the|in|to|that|this|it|one of|among|either|between|less|more|greater|correct|right|wrong|incorrect|consistent|the same|same|different|unique|positive|negative|what|going|based|about|as|at|of|from|for|just|only|there|here|we|i|something|clear|fine|good|reasonable|simple|straightforward|complete|accurate|concise|too|very|\w+(?:ed|ing|ly))\b|^(?:不|正确|对|错|一个|什么|多少|哪|否|唯一|这|合理)|[:：]$/;

/** The answer that a sentence gives in so many words: boxed, labelled, or picked from the choices. */
export function statedAnswerIn({ plain }: SentenceWording): string | undefined {
  const boxed = boxedAnswer(plain)?.text;
  if (boxed !== undefined) {
    const isSample = /^(?:answer|\.{3}|…|\\[lc]?dots|\?)$/i.test(boxed);
    return isSample ? undefined : (CHOICE.exec(boxed)?.[1] ?? bareValue(boxed) ?? boxed);
  }
  for (const pattern of [LABELLED, CLIPPED, SETTLED, NAMED_AFTER, ...PICKED]) {
    const found = pattern.exec(plain);
    if (!found || SUPPOSED.test(plain.slice(0, found.index + 1))) continue;
    const said = found.slice(1).find(Boolean)!;
    if (PICKED.includes(pattern) && !/^[A-J]$/.test(said)) continue;
    const answer = answerIn(said, pattern !== NAMED_AFTER);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** The answer that a text starts with, which follows a label. */
export function answerIn(said: string, mayBeWords = true): string | undefined {
  const letter = CHOICE.exec(said)?.[1];
  if (letter) return letter;
  const yesOrNo = /^(?:yes|no|true|false)(?=[,.:;!]|$)/i.exec(said);
  if (yesOrNo) return yesOrNo[0];
  const text = said
    .replace(/^I (?:think|believe),? |^the (?=[A-Z])/, '')
    .split(ENDS)[0]
    .replace(/^["“]|["”]?[.,]?$/g, '')
    .trim();
  if (/^\d[\d:]* ?[ap]\.?m\.?$/i.test(text)) return text;
  if (/\d or -?\d/.test(text) && !text.includes('=')) return undefined;
  const isSum =
    /[=≈]/.test(text) &&
    /^[^a-z]*[=≈]|^[a-z] ?=[^=,a-z]*$/i.test(text.replace(/\\[a-z]+|sqrt/g, ''));
  const value = bareValue(text) ?? (isSum ? valueIn(text)?.text : undefined);
  if (value !== undefined) return value;
  const words = text.replace(/\\[a-z]+/g, '').match(/[a-z]{2,}|\p{sc=Han}{1,2}/giu) ?? [];
  if (
    text === '' ||
    text.length > 80 ||
    words.length > 5 ||
    DESCRIBES.test(text) ||
    /[-+*/=×]$|^\d+ ?[-+*×] ?\d+$/.test(text)
  )
    return undefined;
  return mayBeWords || /^(?!That|This|It|Which)[A-Z]/.test(text) ? text : undefined;
}
