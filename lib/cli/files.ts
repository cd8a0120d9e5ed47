import { randomUUID } from 'node:crypto';
import {
  createWriteStream,
  lstatSync,
  mkdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { InputError, phraseOf, PlainError } from '@/lib/core';
import { FILE_LIMITS } from '@/lib/formats';

const MISTAKES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'part of the path is not a folder',
  EEXIST: 'part of the path is not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENAMETOOLONG: 'the name is too long',
};

/** "-" is standard input. */
export function readInputFile(path: string): Uint8Array {
  if (path === '-') return readStandardInput();
  checkSize(
    path,
    naming(path, () => statSync(path).size),
  );
  return naming(path, () => readFileSync(path));
}

export function checkSize(name: string, bytes: number): void {
  if (bytes <= FILE_LIMITS.bytes) return;
  const en = `${name}: it is larger than the limit of ${FILE_LIMITS.bytes / 2 ** 20} MB.`;
  throw new InputError({ en }, 'too_large');
}

function readStandardInput(): Uint8Array {
  const name = 'standard input';
  const buffer = Buffer.alloc(2 ** 16);
  const chunks: Buffer[] = [];
  for (let size = 0; ;) {
    const length = naming(name, () => readWhenReady(buffer));
    if (length === 0) return Buffer.concat(chunks);
    checkSize(name, (size += length));
    chunks.push(Buffer.from(buffer.subarray(0, length)));
  }
}

/** A pipe may be non-blocking, and then says EAGAIN whenever its writer is behind. */
function readWhenReady(buffer: Buffer): number {
  for (;;) {
    try {
      return readSync(0, buffer);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

export function writeOutputFile(path: string, content: string | Uint8Array): void {
  naming(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  });
}

/** Ctrl-C can come in the middle of a stream, so a file gets its name only once it is whole. */
export async function writeOutputStream(path: string, content: Readable): Promise<void> {
  naming(path, () => mkdirSync(dirname(path), { recursive: true }));
  const old = naming(path, () => lstatSync(path, { throwIfNoEntry: false }));
  // A device, a pipe or a link is written through, and never replaced.
  const part = old && !old.isFile() ? undefined : join(dirname(path), `.${randomUUID()}.part`);
  const tidy = (): void => void (part && rmSync(part, { force: true }));
  process.once('exit', tidy);
  try {
    await pipeline(content, createWriteStream(part ?? path, { mode: old?.mode }));
    if (part) renameSync(part, path);
  } catch (error) {
    throw mistakeWith(path, error);
  } finally {
    process.off('exit', tidy);
    tidy();
  }
}

function naming<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw mistakeWith(path, error);
  }
}

/** The system's error in plain words, with the path. */
export function mistakeWith(path: string, error: unknown): PlainError {
  const mistake = MISTAKES[(error as NodeJS.ErrnoException).code ?? ''];
  if (mistake) return new InputError({ en: `${path}: ${mistake}.` });
  return new PlainError({ en: `${path}: ${phraseOf(error).en}` });
}
