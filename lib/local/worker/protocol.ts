import type { Json, Message, ToolDescription } from '@/lib/core';
import type { Framing } from '@/lib/providers/continuation/framing';

/** How many samples are written side by side. Each pass over the weights serves them all. */
export const LANES = 4;

/** The worker's one argument, as JSON. */
export interface WorkerSettings {
  runtime: string;
  file: string;
  threads?: number;
  contextTokens: number;
  /** Off only to measure what it saves. */
  reusePrefix: boolean;
}

/** One sample to write. */
export interface SampleJob {
  messages: Message[];
  tools?: ToolDescription[];
  temperature: number;
  seed: number;
  /** Without it, thinking may fill the context. */
  maxTokens?: number;
  stop: string[];
  /** GBNF. */
  grammar?: string;
  replySchema?: Record<string, Json>;
  /** How many of the likeliest tokens to report at each place. */
  alternatives?: number;
  /** The model is to think, on from this text. */
  thinking?: { soFar: string; closed?: boolean };
}

/** How a job's thinking was begun. `sent` is read back from the very tokens that the model gets. */
export type Opened = Pick<Framing, 'marks' | 'prompted'> & { sent: string };

export interface TokenChance {
  token: string;
  logprob: number;
}

export interface WrittenSample {
  text: string;
  finish: 'stop' | 'length' | 'model_context_window_exceeded';
  inputTokens: number;
  outputTokens: number;
  logprobs?: (TokenChance & { top_logprobs: TokenChance[] })[];
}

export type Trouble =
  | {
      trouble: 'runtime' | 'memory' | 'damaged' | 'template' | 'no-tools' | 'other';
      detail: string;
    }
  | { trouble: 'too-long'; tokens: number; most: number };

/** How llama.cpp, C++ and Node each say that memory ran out. */
export const NO_MEMORY = /alloc|memory|mem_buffer|ENOMEM|available V?RAM/i;

/** What the worker throws to report a `Trouble`. */
export class WorkerError extends Error {
  constructor(readonly report: Trouble) {
    super(report.trouble);
  }
}

/** Each job ends with `written` or a trouble, even one that was stopped. */
export type ToWorker = { id: number } & ({ job: SampleJob } | { stop: true });
export type News = { opened: Opened } | { text: string } | { written: WrittenSample } | Trouble;
export type FromWorker = { parameters: number } | ({ id: number } & News);
