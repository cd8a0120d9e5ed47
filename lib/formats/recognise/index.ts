import { clip, isInputError, LIMITS, say, type Phrase } from '@/lib/core';
import { readsAsThinking, splitReply } from '@/lib/thinking/forms';
import type { Importer, ImportFile } from '../import/importer';
import { importerFor } from '../import/importers';
import { openFile, type OpenFile } from '../import/open-file';
import { solutions } from '../import/solutions';
import { lastName } from '../import/solutions/field-names';
import { guessFields } from '../import/solutions/guess-fields';
import { rowsIn } from '../import/solutions/reading';
import { listPaths } from '../import/solutions/rows';
import { plainTextImporter } from '../import/traces';
import { TRACE_FORMAT } from '../import/traces/record-traces';
import { formatName } from '../format-names';
import { unpackFile } from '../node/unpack-file';
import { ownFile } from './own-files';
import { concludes, onePuzzle, oneQuestion, problemList } from './problems';
import { RECOGNISED_BY_BYTES, type FileFinding, type Recognised } from './recognised';

const EXCERPT = { lines: 12, characters: 1200 };
const LIST_FIELDS = ['problem', 'expected', 'choices', 'id', 'problemId'];

const TRACE: FileFinding = { kind: 'trace', found: say('A model’s thinking.', '模型的思考记录。') };
const SOLUTIONS = say('Rows of samples or labelled steps.', '若干行样本或已标注的步骤。');
const EXPORT = say('An export from thoughtscope.', 'thoughtscope 导出的文件。');
const LARGE: FileFinding = {
  kind: 'unknown',
  found: say('Too large to tell from its start.', '文件较大，只看开头无法判断。'),
};

/**
 * Tells what a file is from its first bytes, and stores nothing. It never refuses what only the
 * rest could settle: that is left to the importer, which names the place of any damage.
 */
export async function recognise(head: Uint8Array, isWhole: boolean): Promise<Recognised> {
  const usual = { excerpt: '', task: 'question' };
  try {
    const bytes = await unpackFile(head);
    const hasAll = isWhole && bytes.length <= RECOGNISED_BY_BYTES;
    const start = hasAll ? bytes : wholeLines(bytes.subarray(0, RECOGNISED_BY_BYTES));
    const opened = openFile(start, '', {});
    const text = opened.file.text.trim();
    const excerpt = clip(text.split('\n', EXCERPT.lines).join('\n'), EXCERPT.characters);
    const fits = hasAll && text.length <= LIMITS.textLength;
    const finding = await findIn(opened, start, hasAll);
    return { ...usual, excerpt, ...(fits && { text }), ...finding };
  } catch (error) {
    if (!isInputError(error)) throw error;
    // An archive can only be read whole, and a workbook of several sheets only as a list.
    if (!isWhole && isArchive(head)) return { ...usual, ...LARGE };
    const list = isArchive(head) ? await problemList(head, true) : undefined;
    return { ...usual, ...(list ?? { kind: 'unreadable', found: error.phrase }) };
  }
}

function isArchive([first, second]: Uint8Array): boolean {
  return (first === 0x50 && second === 0x4b) || (first === 0x1f && second === 0x8b);
}

function wholeLines(bytes: Uint8Array): Uint8Array {
  const end = bytes.lastIndexOf(0x0a) + 1;
  // In UTF-16 the line's end has a second byte.
  return end > bytes.length / 2
    ? bytes.subarray(0, end + Number(end % 2 === 1 && bytes[end] === 0))
    : bytes;
}

async function findIn(
  { file, fault }: OpenFile,
  bytes: Uint8Array,
  isWhole: boolean,
): Promise<FileFinding> {
  const own = ownFile(file);
  if (own) return own;
  const importer = importerFor(file);
  const text = file.text.trim();
  const isThinking = readsAsThinking(text) || splitReply(text).form !== 'none';
  const isSure =
    importer === plainTextImporter ? isThinking : importer && !mayBeKey(importer, file);
  if (importer && isSure) return logOf(importer, file);

  const one = isWhole ? onePuzzle(text) : undefined;
  const problems = one ?? (await problemList(bytes, isWhole));
  if (problems) return problems;
  const question = isWhole && !importer?.listsRuns ? oneQuestion(text) : undefined;
  if (question) return question;
  if (importer && (importer !== plainTextImporter || concludes(text))) return logOf(importer, file);

  if (fault) return isWhole ? { kind: 'unreadable', found: fault.phrase } : LARGE;
  if (file.cutOff && isWhole) return { kind: 'unreadable', found: file.cutOff };
  if (file.cutOff) return LARGE;
  const paths = pathsIn(file);
  return paths.length > 1
    ? { kind: 'rows', found: listPaths(paths) }
    : { kind: 'text', found: unknown(file) };
}

/** A lone "solution" beside a problem is a dataset's worked answer more often than a model's. */
function mayBeKey(importer: Importer, file: ImportFile): boolean {
  if (importer !== solutions) return false;
  const { completions = [], ...others } = guessFields(rowsIn(file), {}).paths;
  const isBare = Object.keys(others).every((it) => LIST_FIELDS.includes(it));
  return isBare && completions.map(lastName).join() === 'solution';
}

function logOf({ id }: Importer, file: ImportFile): FileFinding {
  if (id === TRACE_FORMAT) return TRACE;
  if (id === solutions.id) {
    const { thinking = [] } = guessFields(rowsIn(file), {}).paths;
    return thinking.length > 0 ? TRACE : { kind: 'log', found: SOLUTIONS };
  }
  if (id.startsWith('thoughtscope')) return { kind: 'log', found: EXPORT };
  const { en, zh = en } = formatName(id);
  return { kind: 'log', found: say(`Runs to import: ${en}.`, `可导入的运行：${zh}。`) };
}

function pathsIn(file: ImportFile): string[] {
  try {
    return rowsIn(file, true).paths;
  } catch (error) {
    if (isInputError(error)) return [];
    throw error;
  }
}

function unknown({ data }: ImportFile): Phrase {
  return data === undefined
    ? say(
        'Text that is not plainly a trace, a problem or a list.',
        '一段文本，看不出是思考记录、题目还是列表。',
      )
    : say('JSON in no known format.', '格式未知的 JSON。');
}
