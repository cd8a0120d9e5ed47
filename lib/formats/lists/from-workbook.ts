import { convertBinary } from '@borgar/xlsx-convert';
import { unzipSync, zipSync } from 'fflate';
import { format, getFormatDateInfo, getFormatInfo } from 'numfmt';
import { InputError, isInputError, say } from '@/lib/core';
import { checkUnpacked } from './gunzip';
import type { SheetRow, Sheet } from './sheet';

type Workbook = Awaited<ReturnType<typeof convertBinary>>;
type Cell = Workbook['sheets'][number]['cells'][string];

/** The parts that hold cells. Pictures, charts and pivot caches stay packed. */
const CELL_PARTS = /^(?!xl\/(?:drawings|charts|pivotCache)\/).*\.(?:xml|rels)$/i;
const DAYS_FROM_1900_TO_1904 = 1462;

/** The visible sheets of an .xlsx file. */
export async function workbookSheets(bytes: Uint8Array): Promise<Sheet[]> {
  const workbook = await opened(bytes);
  return workbook.sheets
    .filter(({ hidden }) => !hidden)
    .map(({ name, cells }) => ({ name, format: 'other', rows: rowsOf(cells, workbook) }));
}

async function opened(bytes: Uint8Array): Promise<Workbook> {
  try {
    // No part grows beyond the size that it declares, so the limit holds before any is unpacked.
    let size = 0;
    const parts = unzipSync(bytes, {
      filter: ({ name, originalSize }) =>
        CELL_PARTS.test(name) && (checkUnpacked((size += originalSize)), true),
    });
    const plain = Buffer.from(zipSync(parts, { level: 0 }));
    return await convertBinary(plain, 'list.xlsx', {
      cellFormulas: true,
      reportUnsupported: false,
    });
  } catch (error) {
    if (isInputError(error)) throw error;
    throw new InputError(
      say(
        'The file is a zip archive, but no whole .xlsx workbook. Unpack it, or save it again as .xlsx or CSV.',
        '这是压缩包，但不是完整的 .xlsx 工作簿。请先解压，或重新另存为 .xlsx 或 CSV。',
      ),
    );
  }
}

function rowsOf(cells: Record<string, Cell>, workbook: Workbook): SheetRow[] {
  // A program that writes formulas without working them out saves no value, or 0 for all.
  const neverCalculated =
    workbook.calculationProperties?.fullCalcOnLoad &&
    Object.values(cells).every(({ f, v }) => f === undefined || !v);
  const rows = new Map<number, unknown[]>();
  let left = Infinity;
  for (const [address, cell] of Object.entries(cells)) {
    const [, letters, line] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
    const isUncalculated = cell.f !== undefined && (neverCalculated || cell.v === undefined);
    const value = isUncalculated ? '#UNCALCULATED' : valueOf(cell, workbook);
    if (!letters || value === '') continue;
    const column = [...letters].reduce((sum, it) => sum * 26 + it.charCodeAt(0) - 64, 0) - 1;
    if (!rows.has(+line)) rows.set(+line, []);
    rows.get(+line)![column] = value;
    left = Math.min(left, column);
  }
  return Array.from(rows, ([line, row]) => ({
    line,
    cells: Array.from(row.slice(left), (cell) => cell ?? ''),
  })).sort((a, b) => a.line - b.line);
}

/** A number stays exact. Its format counts only where it changes the meaning, as a date's does. */
function valueOf({ v: value, s: style }: Cell, workbook: Workbook): unknown {
  if (typeof value !== 'number') return textOfCell(value);
  const pattern = workbook.styles?.[style ?? 0]?.numberFormat ?? 'General';
  const { isDate, isPercent, type } = getFormatInfo(pattern);
  if (isPercent) return `${Number((value * 100).toPrecision(15))}%`;
  if (isDate) {
    const { year, month, day, hours } = getFormatDateInfo(pattern);
    const shift = day && workbook.calculationProperties?.epoch === 1904;
    const serial = shift ? value + DAYS_FROM_1900_TO_1904 : value;
    // "3/5/24" is one day in Boston and another in Bristol.
    const iso = hours && value % 1 !== 0 ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd';
    return format(year && month && day ? iso : pattern, serial);
  }
  if (type === 'fraction') return format(pattern, value).trim().replace(/\s+/g, ' ');
  return /^00+$/.test(pattern) && Number.isInteger(value) ? format(pattern, value) : value;
}

function textOfCell(value: unknown): string {
  return String(value ?? '')
    .replace(/\r\n?/g, '\n')
    .trim();
}
