import { APIConnectionError, APIError } from 'openai';
import { clip } from '@/lib/core';
import { complaintIn, waitAskedFor, type Complaint } from './error-body';
import type { Provider } from './provider';
import { rootCause } from './proxy';
import type { Secrets } from './secrets';

export type FailureKind =
  | 'unreachable'
  | 'stalled'
  | 'broken'
  | 'garbled'
  | 'rate-limit'
  | 'no-credit'
  | 'key'
  | 'not-found'
  | 'overflow'
  | 'no-tools'
  | 'loading'
  | 'refused';

export interface ProviderFailure {
  kind: FailureKind;
  /** The server's own words, without any key. */
  detail: string;
  status?: number;
  /** The field that the server blames. */
  param?: string;
  retryAfterMs?: number;
}

/** A failure that is seen here, and not reported by the server. */
export class ReplyFailure extends Error {
  constructor(
    readonly kind: FailureKind,
    detail: string,
  ) {
    super(detail);
  }
}

const SPENT = /credit_balance|credit balance|spend_limit|Arrearage|insufficient balance/i;
/** LiteLLM looks for any key but its own in a database, and says so when it has none. */
const WRONG_KEY =
  /API key (?:not valid|expired)|(?:invalid|incorrect)[_ ](?:x-)?api[_ -]key|no_db_connection/i;
const NO_TOOLS = /not support tools|support tool use|enable-auto-tool-choice|requires --jinja/i;
const OVERFLOW = /context[_ ](length|size|window)|maximum context|prompt is too long/i;

export function classify(error: unknown, provider: Provider, secrets: Secrets): ProviderFailure {
  const tidy = (text: string): string => clip(secrets.hideInError(text.slice(0, 20_000)), 400);
  if (error instanceof ReplyFailure) return { kind: error.kind, detail: tidy(error.message) };
  if (error instanceof APIConnectionError || !(error instanceof APIError)) {
    const kind = error instanceof APIConnectionError ? 'unreachable' : 'broken';
    return { kind, detail: tidy(rootCause(error)) };
  }
  const { words, codes, param } = complaintIn(error.error ?? '');
  const retryAfterMs = waitAskedFor(error.error, error.headers);
  // An error inside a 200 may carry the status that it would have had.
  const status = error.status ?? Number(codes.find((code) => /^[45]\d\d$/.test(code)) ?? 200);
  return {
    kind: kindOf(status, { words, codes }, provider, retryAfterMs !== undefined),
    detail: tidy(words),
    status: error.status ?? 200,
    param,
    retryAfterMs,
  };
}

function kindOf(
  status: number,
  { words, codes }: Complaint,
  { traits }: Provider,
  passes: boolean,
): FailureKind {
  const signs = `${codes.join(' ')} ${words}`;
  const quota = /insufficient_quota/.test(signs);
  // 1113 and 1302 are GLM's codes. In a message they are only numbers.
  const spent = SPENT.test(signs.slice(0, 200)) || codes.includes('1113');
  if (spent || (quota && !traits.quotaPasses)) return 'no-credit';
  if (status === 402) return passes ? 'rate-limit' : 'no-credit';
  if (status === 429 || quota || /rate_limit/.test(signs) || codes.includes('1302'))
    return 'rate-limit';
  if (status === 413 || OVERFLOW.test(signs)) return 'overflow';
  if (status === 401 || status === 403 || WRONG_KEY.test(signs)) return 'key';
  if (NO_TOOLS.test(signs)) return 'no-tools';
  if (status === 404 || /invalid model name/i.test(signs)) return 'not-found';
  if (status === 503 && /loading model/i.test(signs)) return 'loading';
  const passing = status === 200 || status === 408 || status === 409 || status >= 500;
  return passing && status !== 501 ? 'broken' : 'refused';
}

/** Whether the model may have worked on the request. One that is refused costs nothing. */
export function mayBeBilled({ kind, status = 200, detail }: ProviderFailure): boolean {
  if (kind === 'unreachable') return /hang up|ECONNRESET|other side closed|timed out/i.test(detail);
  // A gateway that gives up waiting does not stop the model behind it.
  if (kind === 'broken') return [200, 504, 524].includes(status);
  return kind === 'stalled' || kind === 'garbled';
}
