import type { Phrase, RunLog } from '@/lib/core';
import type { ReceivedBatch } from '../batch-file';
import type { PriceOf } from './otel/steps';
import type { FieldMap } from './solutions/field-map';

export interface FoundFields {
  map: Record<string, string[]>;
  /** Whether another reading was as likely. A warning says which. */
  guessed: boolean;
}

export interface ImportFile {
  /** Without its folder. A format is never recognised by it. */
  name: string;
  /** Empty for a long list, which is never held as text. */
  text: string;
  /** The file's JSON, if it is JSON or JSON Lines. */
  data?: unknown;
  /** For an importer that `streams`: all of the list, read anew each time. `data` is its start. */
  items?: Iterable<unknown>;
  /** Set when the JSON stops short. `data` then holds what came whole before that. */
  cutOff?: Phrase;
  /** Where a person says that the fields are. */
  map: FieldMap;
  /** What a person says of a trace whose file does not. */
  given: { problem?: string; expected?: string };
  /** For a format that records tokens and no cost. */
  priceOf?: PriceOf;
  warn(warning: Phrase): void;
  /** Tells where the fields were found, for a format whose names vary. */
  found(fields: FoundFields): void;
  /** Hands over what a shared batch holds beside its runs. */
  received(batch: ReceivedBatch): void;
  /** Tells what share of the file's runs has been read. */
  progress(share: number): void;
}

export interface Importer {
  /** Stored as each run's `source.format`. */
  id: string;
  /** What such a file looks like, for someone whose file was not recognised. */
  expects: Phrase;
  /** Whether each item of the file is a whole run, so that those before a cut can be opened. */
  listsRuns: boolean;
  /** Whether a person's map names the field that only this format has. */
  isMappedBy?(map: FieldMap): boolean;
  recognises(file: ImportFile): boolean;
  /**
   * Whether a long list that starts with these items is read from `file.items`, and never held.
   * `read` must then go through them all once before it gives a run, which finds any damage.
   */
  streams?(first: unknown[]): boolean;
  /**
   * What each item of a list becomes, so that too many are refused as soon as they are counted.
   * The list is part or all of `file.data`, and both are cut short.
   */
  itemsAre?(file: ImportFile, list: unknown[]): 'runs' | 'thoughts' | undefined;
  /** Gives each run as it is read. Throws an `InputError` that names the place of any damage. */
  read(file: ImportFile): Iterable<RunLog>;
}

/** Names a root that the file itself gives no words. */
export function titleOf({ name }: ImportFile): string {
  return name.replace(/\.\w+$/, '') || '…';
}
