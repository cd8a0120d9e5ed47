import { InputError, say } from '@/lib/core';
import { FILE_LIMITS } from '../limits';
import { gunzipped, gunzipStream, isGzip } from '../lists/gunzip';
import { cellText } from '../lists/sheet';
import { writeCsv } from '../text/write-csv';
import { inspectArchive } from './inspect-archive';
import { bytesIn, withSpool, type FileContent } from './spool';

/** Gives `use` what `unpackFile` would. Only a workbook or an Inspect archive is held in memory. */
export async function withUnpacked<T>(
  content: FileContent,
  onRead: () => void,
  use: (content: FileContent) => Promise<T>,
): Promise<T> {
  const unzipped = async (plain: FileContent): Promise<T> => {
    const bytes = bytesIn(plain);
    if (!isZip(bytes.subarray(0, 4))) return use(plain);
    return use(await unpackFile(bytes.subarray(0, bytes.length)));
  };
  const bytes = bytesIn(content, onRead);
  if (!isGzip(bytes.subarray(0, 2))) return unzipped(content);
  return withSpool(gunzipStream(bytes, FILE_LIMITS.bytes), unzipped);
}

function isZip(start: Uint8Array): boolean {
  return [0x50, 0x4b, 0x03, 0x04].every((byte, i) => start[i] === byte);
}

/** What a .gz file or an Inspect archive holds, or a workbook's one filled sheet as CSV. */
export async function unpackFile(packed: Uint8Array): Promise<Uint8Array> {
  const bytes = gunzipped(packed, FILE_LIMITS.bytes);
  if (!isZip(bytes)) return bytes;
  const log = await inspectArchive(bytes);
  if (log) return log;
  const { workbookSheets } = await import('../lists/from-workbook');
  const sheets = (await workbookSheets(bytes)).filter(({ rows }) => rows.length > 0);
  if (sheets.length > 1) {
    const names = sheets.map(({ name }) => name).join(', ');
    throw new InputError(
      say(
        `The workbook has several sheets: ${names}. Save the one to open by itself, or as CSV.`,
        `工作簿里有多个工作表：${names}。请把要打开的那个单独保存，或另存为 CSV。`,
      ),
    );
  }
  return Buffer.from(writeCsv((sheets[0]?.rows ?? []).map(({ cells }) => cells.map(cellText))));
}
