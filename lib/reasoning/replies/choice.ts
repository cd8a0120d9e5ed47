import { plainReply, type TextRange } from './lines';
import { statedIn } from './stated';

const NOUN = '(?:choice|option|candidate|attempt|step|number|no\\.|选项|候选|方案|尝试|步骤|第)';
const PICK = String.raw`(?:[\s:=#"'([]|is|be|would|the|${NOUN}|是|为){0,12}(?<pick>(?<![\d.])-?\d{1,6})(?!\d|\.\d| ?[-+*/=] ?\d)`;

/** From the most explicit to the least. Within each, the last match counts. */
const PATTERNS = [
  String.raw`(?:\b(?:choice|answer|vote|winner|pick|best|step|decision)|选择|答案|最佳|结论)["']? ?:${PICK}`,
  String.raw`(?:\b(?:best|better|most promising|winner)(?: ${NOUN}| one)? (?:is|would be)|\b(?:choose|pick|select|prefer|vote for|go with|back to|return to|backtrack to)|(?<!候)选择?|(?:最好|最佳|更好|最有希望)的?(?:${NOUN})?是|回到|退回|回溯到)${PICK}`,
  String.raw`${NOUN}${PICK}(?= (?:is|seems|looks) (?:the |clearly )?(?:best|better|more promising|most promising)| ?个?(?:最好|最佳|更好|最有希望))`,
  String.raw`^(?:${NOUN})?${PICK}[^\p{L}\d\n:]{0,3}(?:步|个)?$`,
].map((source) => new RegExp(source, 'gimu'));
const KEYS = ['choice', 'best', 'vote', 'winner', 'pick', 'step', 'index', 'answer', '选择'];

/** Which numbered item a reply picks. A number outside the range is no choice. */
export function readChoice(
  raw: string,
  { least, most }: { least: number; most: number },
): { choice: number; span: TextRange } | undefined {
  const stated = statedIn(raw, KEYS).flatMap(({ text, span }) => {
    const choice = pickIn(`Choice: ${text}`)?.choice ?? (least === 1 && byLetter(text));
    return typeof choice === 'number' ? [{ choice, span }] : [];
  });
  const found = stated.at(0) ?? pickIn(raw);
  return found && found.choice >= least && found.choice <= most ? found : undefined;
}

/** A judge's own prompt may call the first two A and B, and ask for "B>A". A draw is no choice. */
function byLetter(text: string): number | undefined {
  const letter = /^(?:\p{L}{2,12} )?\(?([A-Z])\)?(?: ?>>? ?[A-Z])?\.?$/u.exec(text)?.[1];
  return letter ? letter.charCodeAt(0) - 'A'.charCodeAt(0) + 1 : undefined;
}

function pickIn(raw: string): { choice: number; span: TextRange } | undefined {
  const reply = plainReply(raw);
  for (const pattern of PATTERNS) {
    const match = [...reply.text.matchAll(pattern)].at(-1);
    if (!match?.groups) continue;
    const { pick } = match.groups;
    const span = reply.spanOf(match.index + match[0].lastIndexOf(pick), pick);
    return { choice: Number(pick), span };
  }
  return undefined;
}
