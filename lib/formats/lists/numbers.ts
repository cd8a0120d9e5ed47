import { say } from '@/lib/core';
import { decimalMarkOf, isAmbiguous, parseNumber, type DecimalMark } from '../text/parse-number';
import type { Table } from './header';
import type { Doubt, ListOptions } from './options';
import type { Sheet } from './sheet';

/** A number, with any currency before it and any unit after. */
const AMOUNT =
  /^([$€£¥]? ?)([-+−]?\d(?:[\d.,'’\u00A0\u202F\u2009 ]{0,40}\d)?)(\s?[^\d,;()[\]]{0,20})$/;
const SPACED = /^[-+−]?[1-9]\d{0,2}(?:['’\u00A0\u202F\u2009 ]\d{3})+(?:[.,]\d+)?$/;

function digitsIn(cell: unknown): string | undefined {
  const digits = typeof cell === 'string' ? AMOUNT.exec(cell.trim())?.[2] : undefined;
  const isNumber =
    digits && (SPACED.test(digits) || !/\s/.test(digits)) && parseNumber(digits) !== undefined;
  return isNumber ? digits : undefined;
}

/** How the sheet writes the numbers in some columns, and a way to write each plainly: 1250.5. */
export function numbersIn(
  { format }: Sheet,
  table: Table,
  used: number[],
  { decimal }: ListOptions,
): { plain(cell: unknown): unknown; doubt?: Doubt } {
  if (format === 'json' && !decimal) return { plain: (cell) => cell };
  const found = table.rows.flatMap(({ line, cells }) =>
    used.flatMap((column) => {
      const digits = digitsIn(cells[column]);
      return digits === undefined ? [] : [{ line, digits }];
    }),
  );
  // "2,3" may be two answers, except where semicolons part the cells to leave the comma free.
  const mayBeList = (digits: string): boolean =>
    format !== 'semicolon' && /^[-+−]?[1-9]\d*,\d+$/.test(digits);
  const proofs = (cells: (string | undefined)[]): DecimalMark | undefined =>
    decimalMarkOf(cells.filter((it) => it !== undefined && !mayBeList(it)));
  const proven =
    proofs(found.map(({ digits }) => digits)) ??
    (found.some(({ digits }) => /[.,]/.test(digits))
      ? proofs(table.rows.flatMap(({ cells }) => cells.map(digitsIn)))
      : undefined);
  const mark = decimal ? ({ point: '.', comma: ',' } as const)[decimal] : proven;

  const isOpen = (digits: string): boolean =>
    digits.includes(',')
      ? isAmbiguous(digits)
        ? format !== 'comma'
        : mayBeList(digits)
      : isAmbiguous(digits) && (format === 'semicolon' || format === 'tab');
  const open = mark ? undefined : found.find(({ digits }) => isOpen(digits));

  function plain(cell: unknown): unknown {
    const digits = digitsIn(cell);
    if (digits === undefined) return cell;
    const own = decimalMarkOf([digits]);
    if (own === ',' && mark !== ',' && mayBeList(digits)) return cell;
    const groups = (own ?? mark) === ',' ? /[^\d,+−-]/g : /[^\d.+−-]/g;
    return String(cell).replace(
      digits,
      digits.replace(groups, '').replace(',', '.').replace('−', '-'),
    );
  }
  return { plain, doubt: open && doubtAbout(open) };
}

function doubtAbout({ line, digits }: { line: number; digits: string }): Doubt {
  const withPoint = isAmbiguous(digits) ? parseNumber(digits, '.') : digits.replace(',', ', ');
  const withComma = parseNumber(digits, ',');
  return {
    why: say(
      `Line ${line} has "${digits}", and nothing shows the decimal mark. Which is meant?`,
      `第 ${line} 行写的是“${digits}”，看不出小数点用的是哪个符号。它表示什么？`,
    ),
    replies: [
      {
        label: say(`${withPoint} (decimal point)`, `${withPoint}（小数点是“.”）`),
        options: { decimal: 'point' },
      },
      {
        label: say(`${withComma} (decimal comma)`, `${withComma}（小数点是“,”）`),
        options: { decimal: 'comma' },
      },
    ],
  };
}
