import {
  clip,
  fold,
  InputError,
  isInputError,
  pathTo,
  say,
  type Phrase,
  type RunLog,
} from '@/lib/core';
import type { Bytes } from '@/lib/formats/text/decode-text';
import { NotAList } from '@/lib/formats/text/json-list';
import { asText } from '@/lib/formats/text/parse-json';
import { traceOf } from '@/lib/thinking';
import { readRows, solutions } from '.';
import { conversations, readConversations } from '../agents/conversations';
import { findConversations } from '../agents/find-conversations';
import { namedIn } from '../agents/row-fields';
import { importerFor } from '../importers';
import { openFile, type OpenFile } from '../open-file';
import { openList } from '../open-list';
import { isBlank } from './cells';
import { FIELDS, pathsByField, type FieldMap } from './field-map';
import { guessFields } from './guess-fields';
import { valueAt } from './paths';
import { foundIn, rowsIn } from './reading';

/** How a file's fields would be read, for a person to put right before anything is stored. */
export interface FieldsPreview {
  rows: number;
  /** Each path that the file has or the map names, with the first value found there. */
  paths: { path: string; value: string }[];
  map: Record<string, string[]>;
  warnings: Phrase[];
  /** The first problem with its first solution, or else why nothing can be read. */
  first?: {
    problem: string;
    expected?: string;
    solutions: number;
    steps: { text: string; score: number | null; correct?: boolean }[];
    moreSteps: number;
    answer: string;
    right: boolean | null;
  };
  error?: Phrase;
}

const ROWS_READ = 8;
const STEPS_SHOWN = 6;
const NO_FIELDS = say(
  'The file has no rows whose fields can be mapped.',
  '文件中没有可以映射字段的数据行。',
);

export function previewFields(bytes: Bytes, map: FieldMap): FieldsPreview {
  const { file, fault, told } = opened(bytes, map);
  const importer = importerFor(file) ?? solutions;
  const chats = importer === conversations ? findConversations(file) : undefined;
  if (fault && !chats) throw fault;
  const rows = chats?.rows ?? (importer.read === solutions.read ? rowsIn(file, true) : undefined);
  if (!rows || rows.paths.length < 2 || chats?.bare) throw new InputError(NO_FIELDS);
  const found = chats
    ? namedIn(chats.paths)
    : foundIn(guessFields(rows, pathsByField(map, FIELDS)).paths);
  const paths = [
    ...new Set([...rows.paths, ...[map, found].flatMap((it) => Object.values(it).flat())]),
  ]
    .filter(Boolean)
    .map((path) => {
      const value = rows.first.map((row) => valueAt(row, path)).find((it) => !isBlank(it));
      return { path, value: clip(asText(value), 120) };
    });
  const preview = { rows: rows.all.length, paths, map: found, warnings: told.warnings };
  try {
    // Warnings come with the last of the runs.
    const [log] = Array.from(
      chats ? readConversations(file, chats, ROWS_READ) : readRows(file, rows, ROWS_READ),
    );
    return { ...preview, first: chats ? firstRunOf(log) : firstOf(log) };
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { ...preview, error: error.phrase };
  }
}

function opened(bytes: Bytes, map: FieldMap): OpenFile {
  try {
    return openList(bytes, '', { map });
  } catch (error) {
    if (error instanceof NotAList) return openFile(bytes, '', { map });
    throw error;
  }
}

function firstRunOf({ events }: RunLog): FieldsPreview['first'] {
  const { thoughts, end, source } = fold(events);
  const [root, ...steps] = thoughts;
  return {
    problem: root.text.slice(0, 2000),
    solutions: 1,
    steps: steps
      .slice(0, STEPS_SHOWN)
      .map(({ text }) => ({ text: text.slice(0, 2000), score: null })),
    moreSteps: Math.max(0, steps.length - STEPS_SHOWN),
    answer: (end?.answer ?? '').slice(0, 2000),
    right: source?.trial?.passed ?? null,
  };
}

function firstOf({ events }: RunLog): FieldsPreview['first'] {
  const tree = fold(events);
  const ends = tree.thoughts.filter(({ solution, thinking }) => solution ?? thinking);
  const { id, final } = ends[0];
  const [root, ...path] = pathTo(tree, id);
  const sentences = traceOf(tree, id).sentences.map(({ node }) => tree.thoughts[node]);
  const steps = [...sentences, ...path.filter(({ sentence }) => !sentence)];
  return {
    problem: root.text.slice(0, 2000),
    expected: final?.expected,
    solutions: ends.length,
    steps: steps.slice(0, STEPS_SHOWN).map(({ text, judgement, recorded }) => ({
      text: text.slice(0, 2000),
      score: judgement?.score ?? null,
      correct: recorded?.correct,
    })),
    moreSteps: Math.max(0, steps.length - STEPS_SHOWN),
    answer: final?.answer ?? '',
    right: final?.right ?? null,
  };
}
