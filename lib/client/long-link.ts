import { InputError, say, seededRandom } from '@/lib/core';

/** Servers and proxies refuse long requests, but a fragment is never sent to them. */
const LONGEST_QUERY = 2000;
const MARK = 'long';

/** No browser is sure to open a longer address. */
export const LONGEST_LINK = 500_000;

const CUT_SHORT = say(
  'Its end is missing or was changed on the way. Ask for the whole link again.',
  '链接的末尾缺失，或在传递中被改动了。请重新索取完整的链接。',
);

function checksumOf(query: URLSearchParams): string {
  return (seededRandom(query.toString())() * 2 ** 32).toString(36);
}

/** An address that carries a query of any length. A long one goes in the fragment, with a checksum. */
export function linkWith(path: string, query: URLSearchParams): string {
  const text = query.toString();
  if (text.length <= LONGEST_QUERY || path.startsWith('#')) return `${path}?${text}`;
  return `${path}?${MARK}=${checksumOf(query)}#${text}`;
}

/** The query that `linkWith` was given. Throws an input error if part of it was lost. */
export function wholeQuery(query: URLSearchParams, fragment: string): URLSearchParams {
  if (!query.has(MARK)) return query;
  const whole = new URLSearchParams(fragment.slice(1));
  if (checksumOf(whole) !== query.get(MARK)) throw new InputError(CUT_SHORT);
  return whole;
}
