import { gunzipSync } from 'node:zlib';
import { InputError, say } from '@/lib/core';
import { FILE_LIMITS } from '../limits';

/** The bytes that a .gz file holds; those of any other file as they are. */
export function gunzipped(bytes: Uint8Array, most: number = FILE_LIMITS.unpacked): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: most });
  } catch (error) {
    if (error instanceof RangeError) checkUnpacked(Infinity, most);
    throw new InputError(say('The gzip file is damaged or cut off.', 'gzip 文件已损坏或不完整。'));
  }
}

export function checkUnpacked(size: number, limit: number = FILE_LIMITS.unpacked): void {
  if (size <= limit) return;
  const most = limit / 2 ** 20;
  const why = say(
    `The file unpacks to more than ${most} MB. Split it into smaller ones.`,
    `文件解压后超过 ${most} MB。请拆分后再试。`,
  );
  throw new InputError(why, 'too_large');
}
