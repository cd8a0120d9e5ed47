/** What a server says of a failure. */
export interface Complaint {
  words: string;
  /** Its `code` and `type`, and those of the errors that it wraps. */
  codes: string[];
  /** The field that it blames. */
  param?: string;
}

const MOST_WRAPPING = 4;

export function errorIn(body: unknown): unknown {
  const first = (Array.isArray(body) ? body[0] : body) as { error?: unknown } | null | undefined;
  return first?.error || undefined;
}

/** A gateway wraps the error of the provider behind it, in `metadata.raw` or as its own message. */
export function complaintIn(given: unknown, depth = 0): Complaint {
  const parsed = parsedIfJson(given);
  const error = errorIn(parsed) ?? parsed;
  if (typeof error !== 'object' || error === null || depth > MOST_WRAPPING) {
    return { words: typeof error === 'string' ? error : JSON.stringify(error ?? ''), codes: [] };
  }
  const { message, detail, code, type, param, metadata } = error as Record<string, unknown>;
  const { raw, provider_name: behind } = (metadata ?? {}) as Record<string, unknown>;
  const wrapped = raw || message || detail;
  const inner = wrapped ? complaintIn(wrapped, depth + 1) : undefined;
  const words = inner?.words ?? JSON.stringify(error);
  return {
    words: raw && typeof behind === 'string' ? `${behind}: ${words}` : words,
    codes: [code, type, ...(inner?.codes ?? [])].filter(Boolean).map(String),
    param: inner?.param ?? (typeof param === 'string' ? param : undefined),
  };
}

function parsedIfJson(value: unknown): unknown {
  try {
    return typeof value === 'string' && /^\s*[[{]/.test(value) ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const DURATION = /(\d+(?:\.\d+)?) ?(ms|milli|s|m|h)/gi;
const ASKED_WAIT = [
  /retry_?delay[\\":\s]{1,20}([\d.]{1,20}s)/i,
  /(?:try again|retry) (?:in|after) ((?:[\d.]{1,20} ?(?:ms|milli|s|m|h))+)/i,
];

/** The wait that a server asks for: in a header, in Google's `retryDelay`, or in words. */
export function waitAskedFor(error: unknown, headers?: Headers): number | undefined {
  const given = headers?.get('retry-after') ?? '';
  const ms = /^[\d.]+$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now();
  if (!Number.isNaN(ms)) return Math.max(0, ms);
  const body = JSON.stringify(error ?? '');
  const duration = ASKED_WAIT.map((pattern) => pattern.exec(body)?.[1]).find(Boolean);
  if (!duration) return undefined;
  const parts = [...duration.toLowerCase().matchAll(DURATION)];
  return Math.ceil(parts.reduce((sum, [, n, unit]) => sum + Number(n) * (UNITS[unit] ?? 1), 0));
}
