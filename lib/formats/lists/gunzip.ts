import { gunzipSync } from 'node:zlib';
import { InputError, say } from '@/lib/core';
import { FILE_LIMITS } from '../limits';

/** The bytes that a .gz file holds; those of any other file as they are. */
export function gunzipped(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: FILE_LIMITS.unpacked });
  } catch (error) {
    if (error instanceof RangeError) checkUnpacked(Infinity);
    throw new InputError(say('The gzip file is damaged or cut off.', 'gzip 文件已损坏或不完整。'));
  }
}

export function checkUnpacked(size: number): void {
  if (size <= FILE_LIMITS.unpacked) return;
  const most = FILE_LIMITS.unpacked / 2 ** 20;
  const why = say(
    `The file unpacks to more than ${most} MB. Split it into smaller ones.`,
    `文件解压后超过 ${most} MB。请拆分后再试。`,
  );
  throw new InputError(why, 'too_large');
}
