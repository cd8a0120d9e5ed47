import { z } from 'zod';
import { say, validate } from '@/lib/core';
import {
  BATCH_FORMAT,
  BATCH_VERSION,
  damagedBatch,
  endSchema,
  headSchema,
  inRecord,
  type ReceivedBatch,
} from '../batch-file';
import { isRecord } from '../text/parse-json';
import type { Importer } from './importer';
import { readLog, refuseNewer } from './native-json';

const figure = z.number().nonnegative().nullable();
const runSchema = z.object({
  id: z.string(),
  summary: z.object({
    status: z.enum(['ended', 'paused']),
    usage: z.object({ calls: figure, inputTokens: figure, outputTokens: figure }),
    cost: figure,
    label: z.string().nullable(),
    simulated: z.boolean(),
    usesOracle: z.boolean(),
  }),
});

function startsBatch(list: unknown): boolean {
  return Array.isArray(list) && isRecord(list[0]) && list[0].format === BATCH_FORMAT;
}

export const batchJson: Importer = {
  id: BATCH_FORMAT,
  expects: say('a batch that thoughtscope exported', 'thoughtscope 导出的批次'),
  listsRuns: false,
  recognises: ({ data }) => startsBatch(data),
  streams: startsBatch,

  *read(file) {
    const [first] = file.data as unknown[];
    refuseNewer(file.name, first, 'version', BATCH_VERSION);
    const head = inRecord(0, () => validate(headSchema, first));
    const items = file.items ?? (file.data as unknown[]);
    const last = placeOfEnd(items);
    const received: ReceivedBatch = { head, runs: [], parts: [] };
    const ids = new Set<string>();
    let place = -1;
    for (const record of items) {
      file.progress(++place / last);
      if (place === 0 || place === last) continue;
      if (!isRecord(record) || record.type !== 'run') {
        received.parts.push({ place, record });
        continue;
      }
      const { id, summary } = inRecord(place, () => validate(runSchema, record));
      if (ids.has(id)) throw damagedBatch(`run ${id} is in it twice.`, `运行 ${id} 出现了两次。`);
      ids.add(id);
      const { log, tree } = inRecord(place, () => readLog(file.name, record));
      received.runs.push({ id, seq: tree.seq, thoughts: tree.thoughts.length });
      yield { ...log, tree, summary };
    }
    if (ids.size === 0) throw damagedBatch('it has no run.', '其中没有任何运行。');
    for (const warning of head.warnings) file.warn(warning);
    file.received(received);
  },
};

function placeOfEnd(items: Iterable<unknown>): number {
  let [place, last]: [number, unknown] = [-1, undefined];
  for (last of items) place += 1;
  const { records } = endSchema.safeParse(last).data ?? {};
  if (records === undefined)
    throw damagedBatch('its last record is missing.', '缺少最后一条记录。');
  if (records === place) return place;
  throw damagedBatch(
    `it was written with ${records} records, and has ${place}.`,
    `写入时有 ${records} 条记录，现在有 ${place} 条。`,
  );
}
