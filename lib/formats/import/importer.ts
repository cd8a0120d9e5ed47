import type { Phrase, RunLog } from '@/lib/core';

export interface ImportFile {
  /** Without its folder. A format is never recognised by it. */
  name: string;
  text: string;
  /** The file's JSON, if it is JSON or JSON Lines. */
  data?: unknown;
  warn(warning: Phrase): void;
}

export interface Importer {
  /** Stored as each run's `source.format`. */
  id: string;
  /** What such a file looks like, for someone whose file was not recognised. */
  expects: Phrase;
  /** Whether each item of the file is a whole run, so that those before a cut can be opened. */
  listsRuns: boolean;
  recognises(file: ImportFile): boolean;
  /** Throws an `InputError` that names the place of any damage. */
  read(file: ImportFile): RunLog[];
}

/** Names a root that the file itself gives no words. */
export function titleOf({ name }: ImportFile): string {
  return name.replace(/\.\w+$/, '') || '…';
}
