import { writeFileSync } from 'node:fs';
import { say, type Phrase } from '@/lib/core';
import { adviceOnSize, exportBatch, type BatchExportOptions } from '@/lib/share/export-batch';
import type { TaskContext } from '@/lib/workers';

const WRITING = say('Writing the runs', '正在写入运行');

export interface BatchExportOrder extends Omit<BatchExportOptions, 'onProgress'> {
  id: string;
  format: string;
}

export interface WrittenBatch {
  fileName: string;
  contentType: string;
  bytes: number;
  notes: Phrase[];
}

/** Writes to the open file `fd`, a run at a time. */
export async function exportStoredBatch(
  { fd, id, format, ...options }: BatchExportOrder & { fd: number },
  { host, onProgress }: TaskContext,
): Promise<WrittenBatch> {
  const { pieces, ...file } = exportBatch((await host()).workspace, id, format, {
    ...options,
    onProgress: (done, total) => onProgress({ stage: WRITING, done, total }),
  });
  let bytes = 0;
  for await (const piece of pieces) {
    const encoded = Buffer.from(piece);
    writeFileSync(fd, encoded);
    bytes += encoded.length;
  }
  return { ...file, bytes, notes: adviceOnSize(bytes) };
}
