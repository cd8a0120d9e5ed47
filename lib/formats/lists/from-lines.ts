import { readQuestion } from '@/lib/tasks/question/input';
import { isSentence } from './names';
import { isNumeric, most, cellText, type SheetRow, type Sheet } from './sheet';

/** A spreadsheet's cell in quotes, which may span lines; or else a line. */
const ENTRY = /[ \t]*"([^"]*(?:""[^"]*)*)"[,;\t ]*(?:\n|$)|(.*)\n?/gy;
const COMMENT = /^(?:#(?!###|\d)|\/\/|```|sep=.$)(?!.*[?？]$)/;

/** A problem on each line. */
export function linesSheet(text: string): Sheet {
  const rows: SheetRow[] = [];
  const skipped: number[] = [];
  let line = 1;
  for (const [entry, quoted, plain = ''] of text.replace(/[\u2028\u2029]/g, ' ').matchAll(ENTRY)) {
    const cell =
      quoted?.replaceAll('""', '"').trim() ?? tidy(plain.replaceAll('\u001A', '').trim());
    if (quoted === undefined && COMMENT.test(cell)) skipped.push(line);
    else if (!/^[\s,;"]*$/.test(cell)) rows.push({ line, cells: [cell] });
    line += entry.split('\n').length - 1;
  }
  return { rows, skipped, format: 'other' };
}

/** A spreadsheet pads a short row with delimiters, and puts a number in each cell. */
function tidy(line: string): string {
  if (!/^[\d\s.,;/"-]+$/.test(line)) return line;
  const numbers = line.replaceAll('"', '').replace(/[\s,;]+$/, '');
  const isMixed = numbers.includes(',') && /[; ]/.test(numbers);
  return isMixed ? numbers : numbers.replace(/[\s,;]+/g, ' ').trim();
}

const ASKED = /^(?:q|question|problem|问题?|题目) ?\d* ?[:：]\s*/i;
const ANSWERED =
  /^(?:(?:a|ans|(?:expected |correct )?answer|expected|答|(?:预期|参考|正确|标准)?答案) ?\d* ?[:：]|####)\s*/i;
/** A label after a bullet, or in bold: "- question:", "**A1:**". */
const MARKED_LABEL =
  /^(?:[-*] |\d+\. )?\*{0,2}(q|a|question|answer|问题?|答案?) ?\d*\*{0,2}[:：]\*{0,2}/i;
const CHOICE = /^\(?[A-H][).:：、．]/;

/** Questions whose answers stand on lines of their own, after "A:" or "Answer:". */
export function labelledSheet({ rows, skipped }: Sheet): Sheet | undefined {
  const texts = rows.map(({ cells }) => cellText(cells[0]).replace(MARKED_LABEL, '$1:'));
  const isAnswer = (i: number): boolean =>
    ANSWERED.test(texts[i] ?? '') && !/^B[:：]/.test(texts[i + 1] ?? '');
  if (!texts.some((_, i) => i > 0 && isAnswer(i))) return undefined;
  const followsGap = (i: number): boolean => i > 0 && rows[i].line > rows[i - 1].line + 1;
  const opens = texts.some((text) => ASKED.test(text))
    ? (i: number) => ASKED.test(texts[i])
    : texts.some((_, i) => followsGap(i) && !isAnswer(i))
      ? (i: number) => followsGap(i) && !isAnswer(i) && !CHOICE.test(texts[i])
      : (i: number) => isAnswer(i - 1) || [i - 1, i].every((at) => /[?？]$/.test(texts[at]));

  const first = Math.max(
    0,
    texts.findIndex((text) => ASKED.test(text)),
  );
  const blocks: { line: number; cells: string[] }[] = [];
  for (let i = first; i < texts.length; i++) {
    if (i === first || opens(i)) blocks.push({ line: rows[i].line, cells: ['', '', ''] });
    const { cells } = blocks.at(-1)!;
    // What follows an answer, such as its explanation, may give it away.
    const [place, label] = cells[1] ? [2, /^/] : isAnswer(i) ? [1, ANSWERED] : [0, ASKED];
    cells[place] =
      `${cells[place]}\n${texts[i].replace(label, '')}`.trim() || (place === 1 ? ' ' : '');
  }
  const titles = rows.slice(0, first).map(({ line }) => line);
  const names = ['question', 'answer', ...(blocks.some(({ cells }) => cells[2]) ? ['notes'] : [])];
  return { rows: blocks, names, format: 'other', skipped: [...(skipped ?? []), ...titles] };
}

/** The ways of typing an answer after its question, with no table. */
const TAILS = [
  /^(.*[?？])[\s,，;；|:：=>→–—]*(?:- )?(?!.*\bB[).])([^?？]{0,59}[^?？.。!！:："'”’\s])$/,
  /^(.*[?？])[\s,，;；|:：=>→–—-]*([^\s?？]{1,20})[.。]$/,
  /^(.*\S)\s*(?:=>|->|→|::|\s[-–—]\s(?=\p{L}{2}))\s*(?!(?:\S+ ){4})([^?？]{0,39}[^?？.。!！])$/u,
  /^(.*\p{L}[.。])\s+(-?\d[\d.,/]*)$/u,
  /^((?:\S+ ){2,}\S*\p{L}(?:\.|(?=:| =)))(?::| =)? (\p{L}[\p{L}'’-]+(?: \p{Lu}\p{L}+)?|-?\d[\d.,/]*)$(?<! \p{L} = \S+)/u,
  /^([^\p{L}=]*(?:\dx\d| x )?[^\p{L}=]*\d\)?)\s*=\s*(-?\d[\d.,/]*)$/u,
];

const INSTRUCTION =
  /^[(（]?(?:(?:give|answer|explain|show|use|write|round|express|think|be|say|reply|please|in) |请)/i;

/** Lines that seem to end in their answers, parted there. */
export function tailSheet(lines: Sheet): Sheet | undefined {
  const rows = lines.rows.map(({ line, cells }) => {
    const text = cellText(cells[0]);
    // The task reads "…? Answer: 6" by itself.
    const isPlain =
      text.length < 5000 && !text.startsWith('{') && readQuestion(text).accepted.length === 0;
    const parts = isPlain && TAILS.map((tail) => tail.exec(text)).find(Boolean);
    return { line, cells: parts && !INSTRUCTION.test(parts[2]) ? parts.slice(1) : cells };
  });
  const isParted = ({ cells }: SheetRow): boolean => cells.length > 1;
  const isSure = lines.rows.some(
    ({ cells }, i) => isParted(rows[i]) && /[?？][,;|]\S/.test(cellText(cells[0])),
  );
  // A line of one short word may be a header, and counts for neither side.
  const telling = rows.filter((row) => isParted(row) || /\s|.{12}/.test(cellText(row.cells[0])));
  return isSure || most(telling, isParted) ? { ...lines, rows, guessed: true } : undefined;
}

/** Questions that each seem to have a bare answer on the next line. */
export function pairedSheet(lines: Sheet): Sheet | undefined {
  const texts = lines.rows.map(({ cells }) => cellText(cells[0]));
  const takesTurn = (text: string, i: number): boolean =>
    i % 2 === 0
      ? isSentence(text) || /[?？]$/.test(text)
      : isNumeric(text) || /^[^\s?？]{1,20}(?: [^\s?？]+)?$/.test(text);
  if (texts.length % 2 === 1 || !texts.every(takesTurn)) return undefined;
  const rows = lines.rows.flatMap(({ line }, i) =>
    i % 2 === 0 ? { line, cells: texts.slice(i, i + 2) } : [],
  );
  return { ...lines, rows, guessed: true };
}
