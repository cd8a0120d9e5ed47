import { InputError, isInputError, say, type Phrase } from '@/lib/core';
import type { ReceivedBatch } from '../batch-file';
import { decodeText, type Bytes } from '../text/decode-text';
import { looksLikeJson, parseLooseJson, type ParsedJson } from '../text/parse-json';
import type { FoundFields, ImportFile } from './importer';
import type { FieldMap } from './solutions/field-map';

export interface ImportOptions {
  /** Where the fields of samples or labelled steps are. With any, the file is read as those. */
  map?: FieldMap;
  priceOf?: ImportFile['priceOf'];
  /** For a file of one problem that lacks them, as a text file does. */
  problem?: string;
  expected?: string;
  progress?: ImportFile['progress'];
}

/** What the importer says of a file. */
export interface Told {
  warnings: Phrase[];
  fields?: FoundFields;
  received?: ReceivedBatch;
}

export interface OpenFile {
  file: ImportFile;
  /** Why a text that starts as JSON is none. */
  fault?: InputError;
  told: Told;
}

/** The whole file, as importers take it. */
export function openFile(bytes: Bytes, name: string, options: ImportOptions): OpenFile {
  const text = decodeText(bytes);
  if (!/\S/.test(text)) throw new InputError(say('The file is empty.', '文件是空的。'));
  const { json, fault } = tryJson(text);
  return { ...fileOf({ text, data: json?.value, cutOff: json?.cutOff }, name, options), fault };
}

export function fileOf(
  content: Pick<ImportFile, 'text' | 'data' | 'cutOff'>,
  name: string,
  { map = {}, priceOf, progress = () => undefined, ...given }: ImportOptions,
): OpenFile {
  const told: Told = { warnings: [] };
  const file: ImportFile = {
    name: name.split(/[\\/]/).at(-1) ?? '',
    ...content,
    map,
    priceOf,
    given,
    warn: (warning) => told.warnings.push(warning),
    found: (fields) => (told.fields = fields),
    received: (batch) => (told.received = batch),
    progress,
  };
  return { file, told };
}

/** A fault is held back, since a transcript or a table may start with a bracket too. */
function tryJson(text: string): { json?: ParsedJson; fault?: InputError } {
  try {
    return looksLikeJson(text) ? { json: parseLooseJson(text) } : {};
  } catch (error) {
    if (!isInputError(error)) throw error;
    return { fault: error };
  }
}
