import type { Phrase, SpecInput } from '@/lib/core';

/** How much of a file is looked at to tell what it is. */
export const RECOGNISED_BY_BYTES = 256 * 1024;

/**
 * A `log` is anything that `import` takes. `rows` have fields that a person must name, `text` could
 * be several things, only the rest of the file can tell what is `unknown`, and nothing can be made
 * of what is `unreadable`.
 */
export const CONTENT_KINDS = [
  'log',
  'trace',
  'rows',
  'list',
  'problem',
  'lesson',
  'pins',
  'text',
  'unknown',
  'unreadable',
] as const;

/** What a file or a pasted text holds. */
export interface Recognised {
  kind: (typeof CONTENT_KINDS)[number];
  /** What was found, or why nothing was. */
  found: Phrase;
  /** The first lines. */
  excerpt: string;
  /** The task that its problems would be for, if it is taken as problems. */
  task: string;
  /** All of it, if it is short enough to be one problem. */
  text?: string;
  /** For a problem: the run that it asks for. */
  spec?: SpecInput;
}

export type FileFinding = Pick<Recognised, 'kind' | 'found'> & Partial<Recognised>;
