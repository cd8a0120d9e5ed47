import type { Thought } from '../thought';
import type { Tree } from '../tree';
import { clip } from '../phrase';
import { excerpt } from './plain-text';

/** Their thoughts are moves, programs or prompts, in which every sign is meant as it stands. */
const LITERAL_TASKS = [
  'code',
  'crossword',
  'game24',
  'improve-judge',
  'jumps',
  'river',
  'sorting',
  'sudoku',
];
const JSON_START = /^\s*(\[\s*)?\{\s*"/;
const CODE_LINE = /^\s*(def |class |function |for |if |while ).*[:{]\n[ \t]+\S|[;{]\n\s*\}/m;

/** Whether a thought's text is to be read as LaTeX and Markdown. */
export function hasProse({ spec }: Tree, { kind, text }: Thought): boolean {
  if (LITERAL_TASKS.includes(spec.task) || kind === 'action' || kind === 'observation')
    return false;
  const start = text.slice(0, 2000);
  return !JSON_START.test(start) && (start.includes('```') || !CODE_LINE.test(start));
}

/** The start of a thought as one plain line, for a sentence that quotes it. */
export function excerptOf(tree: Tree, thought: Thought, length: number): string {
  return (hasProse(tree, thought) ? excerpt : clip)(thought.headline ?? thought.text, length);
}
