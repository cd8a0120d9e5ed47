import { Cancelled, KEY_HEADER, PlainError, say, type Phrase, type Work } from '@/lib/core';
import { fetchFollowing, newKey } from './follow-work';
import { offline } from './offline';
import { UNREACHABLE, useServerAnswers } from './server-state';

/** A request that failed. The status is 0 when the server could not be reached. */
export class ApiError extends PlainError {
  constructor(
    phrase: Phrase,
    readonly status: number,
    readonly code: string,
  ) {
    super(phrase);
    this.name = 'ApiError';
  }
}

interface ErrorBody {
  error?: { code: string; message: string; phrase?: Phrase };
}

/** Like `fetch`, but anything other than success throws an error that explains itself. */
export async function request(
  path: string,
  init?: RequestInit,
  work: Work = {},
): Promise<Response> {
  const sent =
    offline?.reply(path, work) ?? fetchFollowing(path, { cache: 'no-store', ...init }, work);
  const response = await sent.catch(() => {
    if ((work.signal ?? init?.signal)?.aborted) throw new Cancelled();
    useServerAnswers.setState(false);
    throw new ApiError(UNREACHABLE, 0, 'unreachable');
  });
  useServerAnswers.setState(true);
  if (response.ok) return response;
  const { status } = response;
  const { error }: ErrorBody = await response.json().catch(() => ({}));
  if (error) throw new ApiError(error.phrase ?? { en: error.message }, status, error.code);
  const why = say(`The server answered with status ${status}.`, `服务器返回了状态码 ${status}。`);
  throw new ApiError(why, status, 'unexpected');
}

function encode(body: unknown): Blob | string | undefined {
  return body === undefined || body instanceof Blob ? body : JSON.stringify(body);
}

async function send<T>(
  method: string,
  path: string,
  given?: unknown,
  key?: string,
  work?: Work,
): Promise<T> {
  const body = encode(given);
  const headers = new Headers(key ? { [KEY_HEADER]: key } : {});
  if (body !== undefined) {
    headers.set(
      'content-type',
      body instanceof Blob ? 'application/octet-stream' : 'application/json',
    );
  }
  const response = await request(path, { method, headers, body }, work);
  return response.status === 204 ? (undefined as T) : response.json();
}

/** The last request to each path, if no answer came. It may have acted all the same. */
const unanswered = new Map<string, { body: unknown; key: string }>();

/** Trying again after a lost answer sends the same key, so the two tries act once. */
async function post<T>(path: string, given: unknown = {}, named?: string, work?: Work): Promise<T> {
  const body = encode(given);
  const lost = unanswered.get(path);
  unanswered.delete(path);
  const key = named ?? (lost && lost.body === body ? lost.key : newKey());
  try {
    return await send('POST', path, given, key, work);
  } catch (error) {
    const answered =
      error instanceof ApiError && !['unreachable', 'unexpected'].includes(error.code);
    if (!answered) unanswered.set(path, { body, key });
    throw error;
  }
}

export const api = {
  get: <T>(path: string, work?: Work): Promise<T> => send('GET', path, undefined, undefined, work),
  post,
  put: <T>(path: string, body: unknown): Promise<T> => send('PUT', path, body),
  patch: <T>(path: string, body: unknown): Promise<T> => send('PATCH', path, body),
  delete: (path: string): Promise<void> => send('DELETE', path),
};
