import { choose, InputError, say, type Language, type Phrase } from '@/lib/core';
import { Batches, type Workspace } from '@/lib/engine';
import { FILE_LIMITS, fileNameFor, standalonePage } from '@/lib/formats/node';
import { recordsOf, type BatchRecord, type RecordOptions } from './batch-records';

export interface BatchExportOptions extends RecordOptions {
  /** For a page: the query of the batch's address, which says what it opens at. */
  view?: string;
  language?: Language;
}

/** What a batch's page holds. */
export interface SharedBatch extends Pick<BatchExportOptions, 'view' | 'language'> {
  records: BatchRecord[];
}

export interface BatchFile {
  fileName: string;
  contentType: string;
  /** Each is made when it is asked for. A refusal of a page comes before the first. */
  pieces: AsyncIterable<string>;
}

const MB = 2 ** 20;
/** A browser holds all of a page's data at once, and works out the report from it. */
const PAGE_BYTES = 100 * MB;

const BATCH_FORMATS = [
  { id: 'json', contentType: 'application/json; charset=utf-8', write: writeJson },
  { id: 'html', contentType: 'text/html; charset=utf-8', write: writePage },
];

export function exportBatch(
  workspace: Workspace,
  batch: string,
  format: string,
  options: BatchExportOptions = {},
): BatchFile {
  const { name, runs } = new Batches(workspace).get(batch);
  const { id, contentType, write } = choose(BATCH_FORMATS, format, 'format');
  if (runs === 0) {
    throw new InputError(say('This batch has no runs to export.', '这个批次没有可导出的运行。'));
  }
  const fileName = fileNameFor([name.replace(/\.[a-z]\w*$/i, ''), 'batch'], id);
  return {
    fileName,
    contentType,
    pieces: write(recordsOf(workspace, batch, options), name, options),
  };
}

/** What to tell the person who has a JSON file of this size. */
export function adviceOnSize(bytes: number): Phrase[] {
  if (bytes <= FILE_LIMITS.bytes) return [];
  const most = FILE_LIMITS.bytes / MB;
  return [
    say(
      `The file is whole, but an import takes at most ${most} MB. Leaving out prompts and raw replies makes it smaller.`,
      `文件是完整的，但导入的上限是 ${most} MB。去掉提示词和原始回复可以让它变小。`,
    ),
  ];
}

async function* writeJson(records: Iterable<BatchRecord>): AsyncGenerator<string> {
  let before = '[\n';
  for (const record of records) {
    yield before + JSON.stringify(record);
    before = ',\n';
  }
  yield '\n]\n';
}

async function* writePage(
  records: Iterable<BatchRecord>,
  title: string,
  { view, language, withoutPrompts }: BatchExportOptions,
): AsyncGenerator<string> {
  const pieces: string[] = [];
  let bytes = 0;
  for await (const piece of writeJson(records)) {
    bytes += Buffer.byteLength(piece);
    if (bytes > PAGE_BYTES) throw tooLargeForPage(withoutPrompts);
    pieces.push(piece);
  }
  const opening = JSON.stringify({ view, language, records: 0 }).slice(0, -'0}'.length);
  yield standalonePage('report', title, `${opening}${pieces.join('')}}`);
}

function tooLargeForPage(withoutPrompts = false): InputError {
  const most = PAGE_BYTES / MB;
  const [en, zh] = withoutPrompts
    ? ['Export JSON', '请导出 JSON']
    : ['Leave out prompts and raw replies, or export JSON', '请去掉提示词和原始回复，或导出 JSON'];
  return new InputError(
    say(
      `A page holds at most ${most} MB of runs, and this batch has more. ${en}, or export single runs as HTML.`,
      `网页最多容纳 ${most} MB 的运行，这个批次超出了。${zh}，也可以把单次运行导出为 HTML。`,
    ),
    'too_large',
  );
}
