import type { Draft, Json, Problem } from '@/lib/core';
import { openGame24, readCandidate } from './game24-lines';

/** A Game of 24, whose rules read the lines of a search. */
export interface LoggedPuzzle {
  problem: Problem;
  read(from: Json | undefined, text: string, isLast: boolean): Draft;
}

/** About 25 MB. Those that come later are read each time. */
const MOST_LINES = 12_000;
const MOST_PUZZLES = 2000;

/**
 * Opens a file's puzzles. The game has only 1,362 hands that can be solved, so a long log plays the
 * same ones again, and a model proposes many of the same steps. Each of those is read once.
 */
export function puzzleOpener(): (input: string) => LoggedPuzzle | undefined {
  const puzzles = new Map<string, LoggedPuzzle | undefined>();
  let room = MOST_LINES;

  function remembering(problem: Problem): LoggedPuzzle {
    const byState = new Map<Json | undefined, Map<string, Draft>>();
    const read: LoggedPuzzle['read'] = (from, text, isLast) => {
      const key = isLast ? `\n${text}` : ` ${text}`;
      const known = byState.get(from)?.get(key);
      if (known) return known;
      const draft = readCandidate(problem, from, text, isLast);
      if (room-- > 0) byState.set(from, (byState.get(from) ?? new Map()).set(key, draft));
      return draft;
    };
    return { problem, read };
  }

  return (input) => {
    if (puzzles.has(input)) return puzzles.get(input);
    const problem = openGame24(input);
    const puzzle = problem && remembering(problem);
    if (puzzles.size < MOST_PUZZLES) puzzles.set(input, puzzle);
    return puzzle;
  };
}
