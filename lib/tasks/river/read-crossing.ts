import { cleanLine } from '@/lib/reasoning';

export type RiverSide = 'left' | 'right';

/** What a line says about one crossing. */
export interface Crossing {
  /** Undefined when it carries something that is none of the items. */
  cargo?: string[];
  to?: RiverSide;
}

const LONGEST_LINE = 1000;
const CARRIES =
  /\b(?:tak(?:e|es|ing)|bring(?:s|ing)?|carr(?:y|ies|ying)|mov(?:e|es|ing) (?:the|an?)|ferr(?:y|ies)|transports?|sends?|with)\b|[带载运送把]/;
const TRAVELS =
  /\b(?:cross(?:es)?|returns?|rows?|sails?|moves?|(?:go|goes|come|comes|heads?|travels?) (?:back|across|over|alone|to))\b|过河|渡河|返回|回[来去到]|->|<-/;
const ALONE =
  /\b(?:alone|nothing|none|empty|(?:him|her|your)self)\b|独自|单独|自己|空[手船]|一个人/;
/** Where a sentence turns from the crossing to its reason, or to the banks afterwards. */
const COMMENT =
  /[.;。|:]| - |—|\b(?:because|since|so|while|which|as|now|result|state)\b|, (?=[^,]*(?:\b(?:stays?|remains?|is|are|will)\b))|,(?=[^,]*(?:留在|在[左右原]))|因为|这样|此时|现在|否则|以免/;
/** Items that are named but stay behind, or wait on the other bank. */
const LEFT_BEHIND =
  /\b(?:leav(?:e|es|ing)|without|drops? off)\b.{0,200}?(?=\b(?:take|bring|carr|return|go|cross|row)|$)|\b(?:to (?:get|fetch|collect|pick up)|for) the [^,.;]*|[去来]接[^,]*|(?:留下|放下)[^,带返回]{0,40}|[把将][^,把]{1,30}留在[^,]{0,8}/g;
const REFUSES = /\b(?:cannot|can't|must not|should not|do not|don't|never)\b|不能|不要|不可/;
const DESTINATION = /(?:\bto (?:the )?|-> ?)(left|right)\b|[到回去往至]([左右])/;

/** Undefined for a line that does not try to be a crossing. */
export function readCrossing(items: string[], line: string): Crossing | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const text = cleanLine(line).toLowerCase();
  if (/[:?]$/.test(text)) return undefined;
  // Items become numbered marks first, so that one named "row" or "St. Bernard" confuses nothing.
  const clauses = marked(items, text)
    .replace(/\([^()]*\)|\[[^[\]]*\]/g, ' ')
    .replace(LEFT_BEHIND, ' ')
    .split(COMMENT);
  const readings = clauses.flatMap((clause) => readClause(items, clause, clauses.length) ?? []);
  return readings.find(({ cargo }) => cargo !== undefined) ?? readings[0];
}

function marked(items: string[], text: string): string {
  const longestFirst = [...items.entries()].sort((a, b) => b[1].length - a[1].length);
  return longestFirst.reduce(
    (result, [index, item]) => {
      const literal = item.toLowerCase().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      const pattern = new RegExp(`(?<![a-z\\d§])${literal}(?:e?s)?(?![a-z\\d])`, 'g');
      return result.replace(pattern, `§${index}§`);
    },
    withSynonyms(items, text),
  );
}

/** A model may say 山羊 for 羊, which contains it, or just 羊 or 菜, which do not. */
function withSynonyms(items: string[], text: string): string {
  const goat = items.includes('山羊') && !items.includes('羊');
  const cabbage =
    items.includes('白菜') && items.filter((item) => item.includes('菜')).length === 1;
  const named = goat ? text.replace(/(?<!山)羊/g, '山羊') : text;
  return cabbage ? named.replace(/(?<!白)菜/g, '白菜') : named;
}

function readClause(items: string[], clause: string, clauses: number): Crossing | undefined {
  if (REFUSES.test(clause)) return undefined;
  const cargo = items.filter((_, index) => clause.includes(`§${index}§`));
  const destination = DESTINATION.exec(clause);
  const to = destination ? sideOf(destination[1] ?? destination[2]) : undefined;
  const [carries, travels] = [CARRIES.test(clause), TRAVELS.test(clause)];
  const others = clause.replace(
    /§\d+§|\b(?:the|and|farmer|back|across|over|to|left|right|bank)\b|农夫|[和回]/g,
    '',
  );
  const terse = clauses <= 2 && !/\p{L}/u.test(others.replace(ALONE, ''));
  const moves = carries || travels || (terse && (clauses === 1 || to !== undefined));

  if (cargo.length > 0) return moves ? { cargo, to } : undefined;
  if (ALONE.test(clause)) return moves ? { cargo, to } : undefined;
  // With no item named, only a short order counts: "Here are the possible moves" is chat.
  const order =
    /^ ?(?:(?:then|first|next|finally),? )?(?:the )?(?:farmer |农夫)?(?:tak|bring|carr|cross|return|row|go|come|带|返回|回|过河)/;
  if (!order.test(clause) || !(carries || travels)) return undefined;
  return carries ? { to } : { cargo, to };
}

function sideOf(word: string): RiverSide {
  return word === 'left' || word === '左' ? 'left' : 'right';
}
