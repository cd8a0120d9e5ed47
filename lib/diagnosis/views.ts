import type { BatchResults, Labels, RunSpec } from '@/lib/core';
import type { Candidate } from './candidates';
import type { Finding } from './finding';
import type { Truth, Viability } from './truth';

/** One run, as `GET /api/runs/:id/diagnosis` gives it. */
export interface RunDiagnosis {
  seq: number;
  spec: RunSpec;
  finding: Finding;
  /** Indexed by thought id. */
  truths: Viability[];
  /** The same with their sources, and whether each is a correct step. */
  verdicts: Truth[];
  /** A solver judges every step, so there is nothing to label. */
  exact: boolean;
  /** The answer key, where there is one. */
  expected: string | null;
  /** The labels that count: those on thoughts that the task cannot judge. */
  labels: Labels;
}

/** A stretch of a long list of thoughts. */
export interface Listing<T> {
  total: number;
  thoughts: T[];
}

export interface ListedCandidate extends Candidate {
  label: string | null;
  input: string;
}

export interface ReplayResults extends BatchResults {
  /** Requests that the recording could not answer. */
  unrecorded: number;
}
