import { cleanLine } from '@/lib/reasoning';

/** Rows and columns count from 1. */
export interface DigitPlacement {
  row: number;
  column: number;
  digit: number;
}

const LONGEST_LINE = 2000;
const CHINESE_DIGITS = '一二三四五六七八九';

/** Each way of naming a cell becomes "@row:column;". */
const CELLS: [RegExp, string][] = [
  [/[([] ?(\d) ?, ?(\d) ?, ?(\d) ?[)\]]/g, '@$1:$2; = $3'],
  [
    /\br(?:ow)?[ :=]{0,2}(\d{1,2})[ ,]{0,2}(?:and )?c(?:ol(?:umn)?)?[ .:=]{0,2}(\d{1,2})/g,
    '@$1:$2;',
  ],
  [/\bcol(?:umn)? (\d{1,2}),? (?:of )?row (\d{1,2})/g, '@$2:$1;'],
  [/第? ?(\d{1,2}) ?行[ ,、的]{0,2}第? ?(\d{1,2}) ?列/g, '@$1:$2;'],
  [/[([] ?(\d{1,2}) ?(?:,|\]\[) ?(\d{1,2}) ?[)\]]/g, '@$1:$2;'],
  [/\( ?(@\d+:\d+;) ?\)/g, '$1'],
];
const CELL = String.raw`@(\d+):(\d+);`;
const LINK = String.raw`(?:[ =:,]|->|<-|\b(?:is|with|to|gets|must be|should be|as|an?|the|value|digit|number|place|put|fill in)\b|应该?|只能|[填放写]入?|[处上是为]|数字){1,8}?`;
const DIGIT_AFTER = String.raw`${CELL}${LINK}(\d{1,2})(?!\d| ?(?:or|或|/) ?\d)`;
const DIGIT_BEFORE = String.raw`(?<![\d:])(\d{1,2}) ?(?:goes )?(?:in|at|into|to|on|->|[填放写][入在到进])(?: the)?(?: cell| position| square)? ?${CELL}`;
const PLACEMENT = new RegExp(`${DIGIT_BEFORE}|${DIGIT_AFTER}`, 'g');
const REASON = /\([^()]*\)|(?:\b(?:because|since|as it|which)\b|因为| - |—).*/g;

/** The digits that a line places, in order. Reasons may name other cells, so they are skipped. */
export function readPlacements(line: string): DigitPlacement[] {
  if (line.length > LONGEST_LINE) return [];
  const plain = cleanLine(line)
    .toLowerCase()
    .replace(/[一二三四五六七八九](?=[行列])/g, (digit) =>
      String(CHINESE_DIGITS.indexOf(digit) + 1),
    );
  const marked = CELLS.reduce((text, [pattern, mark]) => text.replace(pattern, mark), plain);
  const inWords = marked.replace(/^(?:because|since|因为)[^,]*,/, '').replace(REASON, ' ');
  return Array.from(inWords.matchAll(PLACEMENT), (match) => {
    const [row, column, digit] = match[1] ? [match[2], match[3], match[1]] : match.slice(4);
    return { row: Number(row), column: Number(column), digit: Number(digit) };
  });
}
