import { say, staged, type RunLog, type Work } from '@/lib/core';
import type { Workspace } from '@/lib/engine';
import { fieldMapOf, previewFields, streamImport, type FieldsPreview } from '@/lib/formats';
import type { Told } from '@/lib/formats/import/open-file';
import { bytesIn, type FileContent } from '@/lib/formats/node/spool';
import { withUnpacked } from '@/lib/formats/node/unpack-file';
import { priceAmong } from '@/lib/otel/prices';
import type { TaskContext } from '@/lib/workers';

export interface ImportOrder {
  content: FileContent;
  name: string;
  /** `FIELD=PATH` pairs. */
  map?: string[];
  /** What a person says of a trace whose file does not. */
  given?: { problem?: string; expected?: string };
  prices: Parameters<typeof priceAmong>[0];
}

export interface StoredImport extends Omit<Told, 'received'> {
  batch: string;
  runs: string[];
}

interface Context extends Work, Partial<Pick<TaskContext, 'interruptible'>> {
  host(): Promise<{ workspace: Workspace }>;
}

const READING = say('Reading the file', '正在读取文件');
const IMPORTING = say('Importing', '正在导入');

/** Stores a file's runs as one batch, or nothing. */
export function storeImport(
  { content, name, map, given, prices }: ImportOrder,
  { host, signal, onProgress, interruptible = async (compute) => compute() }: Context,
): Promise<StoredImport> {
  const fields = fieldMapOf(map);
  let done: number | undefined;
  const tell = (): void => {
    const amount = done !== undefined && { done, total: content.length, unit: 'bytes' as const };
    onProgress?.({ stage: amount ? IMPORTING : READING, ...amount });
  };
  tell();
  return withUnpacked(content, tell, async (unpacked) => {
    const reading = streamImport(bytesIn(unpacked, tell), name, {
      ...given,
      map: fields,
      priceOf: (model) => priceAmong(prices, model),
      progress: (share) => void (done = Math.round(share * content.length)),
    });
    // The first run may be the whole file. Nothing is stored before it, so its thread may be ended.
    let next = await interruptible(() => reading.next());
    function* logs(): Generator<RunLog> {
      for (; !next.done; next = reading.next()) {
        tell();
        yield next.value;
      }
    }
    const { workspace } = await host();
    return staged(
      workspace.store,
      async (stage) => {
        const batch = stage.write(() => workspace.addBatch({ name, kind: 'import' }));
        const identity = { mode: 'imported', batch: batch.id } as const;
        const runs = await workspace.addStaged(stage, logs(), identity);
        const { received, ...told } = next.value as Told;
        stage.write(() => workspace.store.putBatch({ ...batch, warnings: told.warnings }));
        if (received) {
          const { writesToReceive } = await import('@/lib/share/receive');
          await stage.each(writesToReceive(workspace.store, batch, runs, received), (it) => it());
        }
        return { batch: batch.id, runs, ...told };
      },
      signal,
    );
  });
}

export function previewImport(
  { content, map }: Pick<ImportOrder, 'content' | 'map'>,
  { onProgress, interruptible }: TaskContext,
): Promise<FieldsPreview> {
  const tell = (): void => onProgress({ stage: READING });
  return withUnpacked(content, tell, (unpacked) =>
    interruptible(() => previewFields(bytesIn(unpacked, tell), fieldMapOf(map))),
  );
}
