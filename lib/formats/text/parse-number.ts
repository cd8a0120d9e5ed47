const MISSING = /^(|-+|–|—|\?|n\/?a|#n\/a|nan|[+-]?inf(inity)?|nil|none|null|<na>|\\n|undefined)$/i;

/** Whether a cell says "nothing", in any of the ways that programs and people write it. */
export function isMissing(value: unknown): boolean {
  if (typeof value === 'string') return MISSING.test(value.trim());
  return value === null || value === undefined;
}

export type DecimalMark = '.' | ',';

/**
 * A number as a spreadsheet may have saved it: "0,25", "25%", "1.234,5", "−3". Else undefined.
 * `mark` decides only what the cell cannot: whether "12,000" is twelve or twelve thousand.
 */
export function parseNumber(value: unknown, mark: DecimalMark = '.'): number | undefined {
  if (typeof value === 'number') return Number.isFinite(value) ? value : undefined;
  if (typeof value === 'boolean') return Number(value);
  return readWith(value, mark) ?? readWith(value, mark === '.' ? ',' : '.');
}

/** Whether a cell is one number with a decimal point and another with a decimal comma. */
export function isAmbiguous(value: unknown): boolean {
  return parseNumber(value, '.') !== parseNumber(value, ',');
}

/** The decimal mark that a column's own cells prove. Undefined if they prove neither, or both. */
export function decimalMarkOf(cells: readonly unknown[]): DecimalMark | undefined {
  const proves = (mark: DecimalMark, other: DecimalMark): boolean =>
    cells.some((it) => readWith(it, mark) !== undefined && readWith(it, other) === undefined);
  const [point, comma] = [proves('.', ','), proves(',', '.')];
  if (point === comma) return undefined;
  return point ? '.' : ',';
}

/** Digits are grouped in threes, or in twos before the last three, as in India. */
const WRITTEN = {
  '.': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ',': /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};

function readWith(value: unknown, mark: DecimalMark): number | undefined {
  if (typeof value !== 'string' || value.length > 100) return undefined;
  const tidy = value
    .normalize('NFKC')
    .trim()
    .replace(/(?<=\d)[ '’](?=\d{3})| (?=%)|^'/g, '')
    .replace(/[−–]/g, '-')
    .replace(/^\((.*)\)$/, '-$1');
  const written = tidy.replace(/%$/, '');
  if (!WRITTEN[mark].test(written)) return undefined;
  const plain = Number(written.replaceAll(mark === '.' ? ',' : '.', '').replace(',', '.'));
  const number = written === tidy ? plain : Number((plain / 100).toPrecision(15));
  return Number.isFinite(number) ? number : undefined;
}
