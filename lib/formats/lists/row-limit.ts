import { InputError, isInputError, LIMITS, say } from '@/lib/core';
import { NotAList, piecesOf } from '../text/json-list';
import { recordEnds } from '../text/parse-table';
import type { Sheet } from './sheet';

/** Titles and a header are rows too until the table is known, so the start must hold clearly more. */
const SURELY_TOO_MANY = LIMITS.batchRows + 100;

export function tooManyRows(): InputError {
  const most = LIMITS.batchRows;
  const why = say(
    `A batch holds at most ${most} rows, and this list has more. Split it into smaller ones.`,
    `一个批次最多 ${most} 行，这个列表超过了上限。请拆分后再试。`,
  );
  return new InputError(why, 'too_large');
}

/** Whether the file is a JSON array or JSON Lines with too many items. It stops once it knows. */
export function listsTooMany(bytes: Uint8Array): boolean {
  let count = 0;
  try {
    for (const piece of piecesOf(bytes)) {
      if ((count += piece.parse().items.length) > SURELY_TOO_MANY) return true;
    }
  } catch (error) {
    if (!(error instanceof NotAList)) throw error;
  }
  return false;
}

/** Refuses a long text if its start alone has too many rows. */
export function checkStart(text: string, sheetsOf: (text: string) => Sheet[]): void {
  let [records, wanted] = [0, SURELY_TOO_MANY + 100];
  for (const end of recordEnds(text)) {
    // The rest costs no more to read than the start would.
    if (end > text.length / 2) return;
    if (++records < wanted) continue;
    wanted *= 3;
    const start = text.slice(0, end + 1);
    if (rowsIn(start, sheetsOf) > SURELY_TOO_MANY) throw tooManyRows();
  }
}

function rowsIn(start: string, sheetsOf: (text: string) => Sheet[]): number {
  try {
    const sheets = sheetsOf(start);
    return sheets.length === 1 ? sheets[0].rows.length : 0;
  } catch (error) {
    // The start of a JSON document is cut off.
    if (isInputError(error)) return 0;
    throw error;
  }
}
