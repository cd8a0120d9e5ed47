import { SOLVED_SEARCH } from './samples';

/** Searches with enough beside them that a few fill many pieces of a file. */
export function longLog(runs: number): object[] {
  return Array.from({ length: runs }, (_, idx) => ({
    ...SOLVED_SEARCH,
    idx,
    remark: '想 '.repeat(25_000),
  }));
}
