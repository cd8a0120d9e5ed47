import { claudeCode } from './agents/claude-code';
import { conversations } from './agents/conversations';
import { inspectLog } from './agents/inspect';
import { batchJson } from './batch-json';
import { graphOfThoughts } from './got';
import type { Importer, ImportFile } from './importer';
import { nativeJson } from './native-json';
import { otlp } from './otel';
import { plainTree } from './plain';
import { nestedTree } from './plain/nested';
import { reactTranscript } from './react-transcript';
import { solutions } from './solutions';
import { prm800k } from './solutions/prm800k';
import { breadthFirst } from './tot/breadth-first';
import { crosswords } from './tot/crosswords';
import { sampling } from './tot/sampling';
import { plainTextImporter, savedReply, traceText } from './traces';
import { treeLog } from './tree-log';

/** The first that recognises a file reads it, so the most particular come first. */
export const IMPORTERS: readonly Importer[] = [
  nativeJson,
  batchJson,
  otlp,
  breadthFirst,
  sampling,
  crosswords,
  graphOfThoughts,
  treeLog,
  inspectLog,
  claudeCode,
  traceText,
  savedReply,
  conversations,
  nestedTree,
  plainTree,
  prm800k,
  solutions,
  reactTranscript,
  plainTextImporter,
];

export function importerFor(file: ImportFile): Importer | undefined {
  const isMapped = Object.keys(file.map).length > 0;
  if (!isMapped) return IMPORTERS.find((it) => it.recognises(file));
  return IMPORTERS.find((it) => it.isMappedBy?.(file.map)) ?? solutions;
}
