import type { BatchResults, Labels, RunSpec } from '@/lib/core';
import type { Candidate } from './candidates';
import type { Finding } from './loss';
import type { Viability } from './truth';

/** One run, as `GET /api/runs/:id/diagnosis` gives it. */
export interface RunDiagnosis {
  seq: number;
  spec: RunSpec;
  finding: Finding;
  /** Indexed by thought id. */
  truths: Viability[];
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
