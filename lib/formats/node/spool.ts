import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFile } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { phraseOf, PlainError, say } from '@/lib/core';
import type { Bytes } from '../text/decode-text';

/** A file's content in a form that can be sent to a thread: itself, or an open file. */
export type FileContent = Uint8Array | { fd: number; length: number };

const KEPT_IN_MEMORY = 2 ** 20;
const append = promisify(writeFile);
const SHRUNK = say(
  'The file became shorter while it was being read. Try again once it has been written.',
  '文件在读取过程中变短了。请等它写完后再试。',
);

/** `onRead` may throw, which is how reading is cancelled. */
export function bytesIn(content: FileContent, onRead?: () => void): Bytes {
  if (content instanceof Uint8Array) return content;
  return {
    length: content.length,
    subarray(from, to) {
      onRead?.();
      const bytes = Buffer.allocUnsafe(Math.min(to, content.length) - from);
      for (let done = 0; done < bytes.length;) {
        const read = readSync(content.fd, bytes, done, bytes.length - done, from + done);
        if (read === 0) throw new PlainError(SHRUNK);
        done += read;
      }
      return bytes;
    },
  };
}

/** Gives `use` all the chunks: on disk, unless they are few. */
export async function withSpool<T>(
  chunks: AsyncIterable<Uint8Array>,
  use: (content: FileContent) => Promise<T>,
): Promise<T> {
  let fd: number | undefined;
  let held: Uint8Array[] = [];
  let [length, written] = [0, 0];
  const flush = async (): Promise<number> => {
    try {
      await append((fd ??= namelessFile()), Buffer.concat(held));
    } catch (error) {
      throw noRoom(error);
    }
    [held, written] = [[], length];
    return fd;
  };
  try {
    for await (const chunk of chunks) {
      held.push(chunk);
      length += chunk.length;
      if (length - written > KEPT_IN_MEMORY) await flush();
    }
    return await use(fd === undefined ? Buffer.concat(held) : { fd: await flush(), length });
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

/** It is removed as soon as it is open, so nothing is left of it even if the process is killed. */
export function namelessFile(): number {
  const path = join(tmpdir(), `thoughtscope-${randomUUID()}`);
  const fd = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return fd;
}

function noRoom(error: unknown): PlainError {
  const { en } = phraseOf(error);
  return new PlainError(
    say(
      `The file could not be kept in ${tmpdir()} while it is read (${en}). Make room there, or set TMPDIR to another folder.`,
      `读取时无法把文件暂存到 ${tmpdir()}（${en}）。请腾出空间，或把 TMPDIR 设为其他文件夹。`,
    ),
  );
}
