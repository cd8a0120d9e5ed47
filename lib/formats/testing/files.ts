import { fold, formatScore, scoreOf, statusOf, type Tree } from '@/lib/core';
import { fieldMapOf, readImport } from '..';

export function bytesOf(content: unknown): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return Buffer.from(typeof content === 'string' ? content : JSON.stringify(content, null, 1));
}

/** Imports bytes, text or a value as JSON. The name gives nothing away unless one is passed. */
export function open(content: unknown, name = 'file', map: string[] = []) {
  const { logs, warnings, fields } = readImport(bytesOf(content), name, { map: fieldMapOf(map) });
  const trees = logs.map((log) => fold(log.events));
  return { logs, fields, trees, tree: trees[0], warnings: warnings.map(({ en }) => en) };
}

/** A line for each thought, in order of birth: "3 < 1,2: text | score | status". */
export function listed(tree: Tree): string[] {
  return tree.thoughts.map((thought) => {
    const { id, parents, text } = thought;
    const score = scoreOf(thought) === null ? '' : formatScore(scoreOf(thought));
    const status = statusOf(thought) === 'open' ? '' : statusOf(thought);
    const head = id === 0 ? `0: ${text}` : `${id} < ${parents.join()}: ${text}`;
    return [head, score, status].filter(Boolean).join(' | ');
  });
}
