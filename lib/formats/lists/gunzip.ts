import { pipeline } from 'node:stream';
import { createGunzip, gunzipSync } from 'node:zlib';
import { InputError, isPlainError, say } from '@/lib/core';
import { FILE_LIMITS } from '../limits';
import type { Bytes } from '../text/decode-text';

const CHUNK = 2 ** 18;
const DAMAGED = say('The gzip file is damaged or cut off.', 'gzip 文件已损坏或不完整。');

/** The bytes that a .gz file holds; those of any other file as they are. */
export function gunzipped(bytes: Uint8Array, most: number = FILE_LIMITS.unpacked): Uint8Array {
  if (!isGzip(bytes)) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: most });
  } catch (error) {
    if (error instanceof RangeError) checkUnpacked(Infinity, most);
    throw new InputError(DAMAGED);
  }
}

/** The same for a gzip file of any size, a chunk at a time. */
export async function* gunzipStream(bytes: Bytes, most: number): AsyncGenerator<Uint8Array> {
  function* packed(): Generator<Uint8Array> {
    for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
  }
  let size = 0;
  try {
    // A failure reaches the loop, through the last stream.
    for await (const chunk of pipeline(packed, createGunzip({ chunkSize: CHUNK }), () => {})) {
      checkUnpacked((size += chunk.length), most);
      yield chunk;
    }
  } catch (error) {
    throw isPlainError(error) ? error : new InputError(DAMAGED);
  }
}

export function isGzip(start: Uint8Array): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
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
