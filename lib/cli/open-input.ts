import { open } from 'node:fs/promises';
import { FILE_LIMITS } from '@/lib/formats';
import { withSpool, type FileContent } from '@/lib/formats/node/spool';
import { checkSize, mistakeWith } from './files';

/** Gives `use` a file that is not read into memory. "-" is standard input. */
export async function withInputFile<T>(
  path: string,
  use: (content: FileContent) => Promise<T>,
): Promise<T> {
  if (path === '-') return withSpool(limited('standard input', process.stdin), use);
  const file = await open(path).catch((error: unknown) => {
    throw mistakeWith(path, error);
  });
  try {
    const stats = await file.stat();
    // A pipe can be read only once.
    if (!stats.isFile()) return await withSpool(limited(path, file.createReadStream()), use);
    checkSize(path, stats.size);
    return await use({ fd: file.fd, length: stats.size });
  } finally {
    await file.close();
  }
}

async function* limited(name: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  try {
    for await (const chunk of chunks) {
      if ((size += chunk.length) > FILE_LIMITS.bytes) break;
      yield chunk;
    }
  } catch (error) {
    throw mistakeWith(name, error);
  }
  checkSize(name, size);
}
