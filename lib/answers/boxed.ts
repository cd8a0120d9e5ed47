import { closingBrace } from './latex';
import { readUnit } from './units';

/** Words after an answer that take it back, or offer another. */
export const WAVERS =
  /\b(?:wait|actually|correction|mistake|is wrong|not sure|maybe|perhaps|alternatively|(?:could|might|may) (?:also )?be|should be \d|just kidding)\b|(?:^|[.\n] ?)\W*\b(?:no,|no$|(?:or|but|however|unless|instead)\b)|不对|等等|^\P{L}*[或但]|其实|也可能|错了|更正/iu;

const BOX = /\\(?:boxed|fbox)\s*(?=\{)/g;
/** What may stand between two boxes of one answer. */
const BETWEEN = /^(?:[\s$,;，、和或]|\\[()[\],; ]|\\q?quad|\\text|[{}]|\band\b|\bor\b|\w ?=)*$/;
const QUALIFIER =
  /(?:\bnot|\b(?:more|less|greater) than|\bat (?:least|most)|不是|[\d.]+ (?:or|或)) *$/i;
const NAMING = /(?<=^|[a-z,:] +)[a-z] ?= *$/;
const OPERATOR_BEFORE = /(?:[\d+*/^]|(?:^|\S)-|(?<=[a-z] )-|\\(?:sqrt|times|cdot)\{?|[\d)] [-+] )$/;
const OPERATOR_AFTER = /^ *(?:[+*/^!]\s*[\d{\\]|- ?\d|\\(?:pi|sqrt|times|cdot))/;

interface Box {
  start: number;
  end: number;
  inner: string;
}

export interface Boxed {
  text: string;
  end: number;
  several: boolean;
  /** The box is only a part of what is said. */
  wavers: boolean;
}

/** The last box, with the boxes that it is listed with, and the words that qualify it. */
export function boxedAnswer(text: string): Boxed | undefined {
  const boxes = boxesIn(text);
  const last = boxes.pop();
  if (!last) return undefined;
  let { inner: answer, start } = last;
  for (const box of boxes.reverse()) {
    const between = text.slice(box.end, start);
    if (between.length > 40 || !BETWEEN.test(between)) break;
    const joint = /or|或/.test(between) ? ' or' : ',';
    if (box.inner !== answer) answer = `${box.inner}${joint} ${answer}`;
    start = box.start;
  }
  const several = answer !== last.inner;
  const before = undressed(text.slice(Math.max(0, start - 30), start));
  const after = undressed(text.slice(last.end, last.end + 200));
  const isNumber = /^-?[\d.,:/]+$|^\\d?frac[{}\d]+$/.test(answer);
  const [lead = ''] = QUALIFIER.exec(before) ?? ((isNumber && NAMING.exec(before)) || []);
  return {
    text: lead + answer + (isNumber ? unitIn(after) : ''),
    end: last.end,
    several,
    wavers: WAVERS.test(after) || OPERATOR_AFTER.test(after) || OPERATOR_BEFORE.test(before),
  };
}

function boxesIn(text: string): Box[] {
  const boxes: Box[] = [];
  for (const { index, 0: found } of [...text.matchAll(BOX)].slice(-50)) {
    const close = closingBrace(text, index + found.length);
    const inner = text.slice(index + found.length + 1, close).trim();
    const nested = index < (boxes.at(-1)?.end ?? 0);
    if (close >= 0 && inner !== '' && !nested) boxes.push({ start: index, end: close + 1, inner });
  }
  return boxes;
}

function undressed(text: string): string {
  return text.replace(/\$|\\[()[\],;]|\*\*|\\(?=%)/g, '').replace(/\\text\{([^}]*)\}/g, '$1');
}

/** A unit, or the one word that ends the sentence: "\boxed{3} oranges." */
function unitIn(after: string): string {
  const line = after.split('\n')[0].trim();
  const { rest } = readUnit(line);
  const [word = ''] =
    /^(?:[ap]\.?m\b|[mb]illion\b|[万亿]|\p{L}{3,12}(?=[.。]|$))/iu.exec(line) ?? [];
  const unit = line.slice(0, line.length - rest.length).replace(/\.$/, '') || word;
  return unit && ` ${unit}`;
}
