import {
  Cancelled,
  Fault,
  InputError,
  isCancelled,
  isInputError,
  isPlainError,
  PlainError,
  type WorkProgress,
} from '@/lib/core';

/**
 * The places of the numbers that an order shares with the pool. A message could not reach a thread
 * that is busy with synchronous work.
 */
export const CANCELLED = 0;
export const FORCE = 1;
/** Whether the thread may be ended by force. Inside a call to SQLite, that aborts the whole process. */
export const FORCE_IS = { barred: 0, allowed: 1, coming: 2 } as const;

export type ToThread =
  { type: 'run'; order: unknown; flags: Int32Array } | { type: 'cancel' } | { type: 'close' };

export type FromThread =
  | { type: 'progress'; progress: WorkProgress }
  | { type: 'done'; result: unknown }
  | { type: 'failed'; error: SentError };

/** A copy between threads would lose an error's class and its own fields. */
type SentError = Pick<Error, 'name' | 'message' | 'stack'> &
  Partial<Pick<InputError, 'phrase' | 'code' | 'field'>>;

export function errorToSend(thrown: unknown): SentError {
  const error = thrown instanceof Error ? thrown : new Error(String(thrown));
  const { name, message, stack } = error;
  return {
    ...{ name, message, stack },
    ...(isPlainError(error) && { phrase: error.phrase }),
    ...(isInputError(error) && { code: error.code, field: error.field }),
  };
}

export function errorReceived({ name, message, stack, phrase, code, field }: SentError): Error {
  const error = Object.assign(new Error(message), { name, stack });
  if (!phrase) return error;
  if (isCancelled(error)) return new Cancelled();
  if (isInputError(error)) return new InputError(phrase, code, field);
  return name === 'Fault' ? new Fault(phrase) : new PlainError(phrase);
}
