import { InputError, joinPhrases, say, type Phrase, type RunLog } from '@/lib/core';
import type { Bytes } from '../text/decode-text';
import { NotAList } from '../text/json-list';
import { exportInPage, isExportedPage } from './exported-page';
import type { ImportFile } from './importer';
import { importerFor, IMPORTERS } from './importers';
import { openFile, type ImportOptions, type OpenFile, type Told } from './open-file';
import { checkLists, openList } from './open-list';
import { mappingHint, solutions } from './solutions';
import { isTrace } from './traces/record-traces';
import { pastedJson } from './traces/text-file';

interface Imported extends Told {
  logs: RunLog[];
}

/** Reads a search log in any known format, which is told from its content. */
export function readImport(bytes: Uint8Array, name: string, options: ImportOptions = {}): Imported {
  const logs: RunLog[] = [];
  const runs = streamImport(bytes, name, options);
  for (let next = runs.next(); ; next = runs.next()) {
    if (next.done) return { logs, ...next.value };
    // A caller may change the events, and the trees would double what is held.
    const { tree, ...log } = next.value;
    logs.push(log);
  }
}

/** The same, a run at a time. What there is to say of the file is returned after the last. */
export function* streamImport(
  bytes: Bytes,
  name: string,
  options: ImportOptions = {},
): Generator<RunLog, Told> {
  try {
    return yield* runsIn(openList(bytes, name, options));
  } catch (error) {
    if (!(error instanceof NotAList)) throw error;
  }
  const opened = openFile(bytes, name, options);
  if (isExportedPage(opened.file.text)) {
    const exported = new TextEncoder().encode(exportInPage(opened.file.text));
    return yield* streamImport(exported, name, options);
  }
  const pasted = pastedJson(opened.file.data);
  if (pasted) return yield* streamImport(new TextEncoder().encode(pasted.text), name, pasted.given);
  checkLists(opened.file);
  return yield* runsIn(opened);
}

function* runsIn({ file, fault, told }: OpenFile): Generator<RunLog, Told> {
  const importer = importerFor(file);
  if (file.cutOff && !importer?.listsRuns) throw new InputError(file.cutOff);
  if (fault && (!importer || importer.read === solutions.read)) throw fault;
  if (!importer) throw unknownFormat(file);
  const isGiven = Boolean(file.given.problem?.trim() || file.given.expected?.trim());
  let count = 0;
  for (const log of importer.read(file)) {
    if (isGiven && !isTrace(log)) throw new InputError(ONLY_FOR_A_TRACE);
    count += 1;
    yield log;
  }
  if (file.cutOff) told.warnings.unshift(openedInPart(file.cutOff, count));
  return told;
}

const ONLY_FOR_A_TRACE = say(
  'A problem or an expected answer can only be given for a trace, and this is something else.',
  '只有思考记录才能另外给出题目或预期答案，而这不是思考记录。',
);

function openedInPart(cutOff: Phrase, runs: number): Phrase {
  return say(
    `${cutOff.en} Only the whole runs before that were opened: ${runs}.`,
    `${cutOff.zh}只打开了在此之前完整的 ${runs} 次运行。`,
  );
}

function unknownFormat(file: ImportFile): InputError {
  const expected = IMPORTERS.map(({ expects }) => expects);
  const hint = mappingHint(file);
  return new InputError(
    joinPhrases(
      say('This is not a search log in a known format.', '这不是已知格式的搜索日志。'),
      ...(hint ? [hint] : []),
      say(
        `Expected ${expected.map(({ en }) => en).join('; or ')}.`,
        `应为以下之一：${expected.map(({ zh }) => zh).join('；')}。`,
      ),
    ),
  );
}
