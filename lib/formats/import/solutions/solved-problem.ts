import type { Phrase } from '@/lib/core';
import type { Fact } from '../imported-log';
import type { Reply } from '../traces/reply';
import type { StepScores } from './cells';

export interface ImportedStep {
  text: string;
  /** The data set's label. */
  correct?: boolean;
  facts?: Fact[];
  /** On a rival: it gives a final answer. */
  answers?: boolean;
  /** Other steps that were written in its place, and how many of them came before it. */
  rivals?: { steps: ImportedStep[]; before: number };
}

export interface ImportedSample {
  /** At least one. */
  steps: ImportedStep[];
  /** In a file of traces. `steps` are then the paragraphs of its response. */
  reply?: Reply;
  /** As the file has them: one for each step, or any other number for the whole. */
  scores?: StepScores;
  /** Whether the file calls its answer right. */
  correct?: boolean;
  /** Its answer, if the file gives that apart. Null when it is known to stop before one. */
  answer?: string | null;
  id?: string;
  /** Its row from 0, where a problem's rows are gathered from all over the file. */
  row?: number;
  facts?: Fact[];
}

/** A problem with the solutions that a file has for it. It becomes one run. */
export interface SolvedProblem {
  question: string;
  /** The file has no problem, so `question` is only a name for it. */
  unstated?: boolean;
  /** Any of these is right. */
  expected: string[];
  choices?: string[];
  label?: string;
  model?: string;
  facts?: Fact[];
  notes?: Phrase[];
  samples: ImportedSample[];
  /** Its traces are samples to choose among, even if there is only one. */
  sampled?: boolean;
}
