import { InputError } from '@/lib/core';
import { batchFile, type Host } from '@/lib/server';
import type { BatchExportOrder } from '@/lib/server/tasks/export-batch';
import { writeOutputStream } from './files';
import { printExactly, tell } from './output';
import { withProgress } from './progress';

/** `forRuns` holds the flags that were given and that only a run can take. */
export async function writeBatch(
  host: Host,
  order: BatchExportOrder,
  out: string | undefined,
  forRuns: object,
): Promise<void> {
  const [unused] = Object.entries(forRuns).find(([, value]) => value !== undefined) ?? [];
  if (unused) {
    const flag = unused.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    throw new InputError({ en: `--${flag}: it is for a run, and ${order.id} is a batch.` });
  }
  const { content, notes } = await withProgress((work) => batchFile(host, order, work));
  for (const note of notes) tell(note.en);
  if (out !== undefined) {
    await writeOutputStream(out, content);
    return tell(`Wrote ${out}.`);
  }
  for await (const chunk of content) await printExactly(chunk);
}
