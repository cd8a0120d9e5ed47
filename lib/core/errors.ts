import type { Phrase } from './phrase';

export type InputErrorCode =
  'bad_input' | 'not_found' | 'conflict' | 'too_large' | 'forbidden' | 'unauthorized';

/** An error that explains itself to a person, so it is shown without a stack trace. */
export class PlainError extends Error {
  constructor(readonly phrase: Phrase) {
    super(phrase.en);
    this.name = 'PlainError';
  }
}

/** A person's mistake: exit code 2, or a 4xx. The phrase names the field and the cause. */
export class InputError extends PlainError {
  constructor(
    phrase: Phrase,
    readonly code: InputErrorCode = 'bad_input',
    /** The field that `inField` has put in front of the phrase. */
    readonly field?: string,
  ) {
    super(phrase);
    this.name = 'InputError';
  }
}

/** A model or service failed for longer than its retries. The run pauses and can be resumed. */
export class Fault extends PlainError {
  constructor(phrase: Phrase) {
    super(phrase);
    this.name = 'Fault';
  }
}

/** What a paused run is waiting for a person to give. */
export type Waiting =
  | { for: 'score'; nodes: number[] }
  | {
      for: 'reply';
      call: string;
      role: string;
      prompt: string;
      /** When the same prompt is asked several times: which time this is, from 1. */
      sample?: { number: number; of: number };
    };

/** Thrown by the `human` evaluator and model. The run pauses until the person has answered. */
export class NeedsPerson extends PlainError {
  constructor(
    phrase: Phrase,
    readonly waiting: Waiting,
  ) {
    super(phrase);
    this.name = 'NeedsPerson';
  }
}

// Next bundles a copy of these classes for each route, so they are told apart by name.
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

export function isPlainError(error: unknown): error is PlainError {
  return error instanceof Error && 'phrase' in error;
}

export function phraseOf(error: unknown): Phrase {
  if (isPlainError(error)) return error.phrase;
  return { en: error instanceof Error ? error.message : String(error) };
}

/** Runs `read`, and puts the name of the field in front of any input error that it throws. */
export function inField<T>(field: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!isInputError(error)) throw error;
    const { en, zh = en } = error.phrase;
    throw new InputError({ en: `${field}: ${en}`, zh: `${field}：${zh}` }, error.code, field);
  }
}
