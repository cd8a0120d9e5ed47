import type { Json, Sample } from '@/lib/core';
import type { WireUsage } from '../usage';

/** What a reply holds that tells how much of the model's thinking was given. */
export interface ThinkingSigns {
  thinking: string;
  /** OpenRouter's `reasoning_details`, and any block of redacted thinking. */
  details: Json[];
  usage?: WireUsage | null;
  /** The provider, or the model's maker, is known not to give the thinking itself. */
  withholds?: boolean;
}

/** The makers that keep thinking back, through whichever gateway. gpt-oss and Claude 3 do not. */
const CLOSED_MODEL = /(?:^|[/.])(?:claude-(?!3)|gemini-|gpt-[5-9]|o[1-9](?:-|$))/i;

export function isClosedModel(name: string): boolean {
  return CLOSED_MODEL.test(name);
}

export function withheld(evidence: ThinkingSigns): Pick<Sample, 'shown' | 'thinkingTokens'> {
  const { thinking, details, usage, withholds } = evidence;
  const tokens = thinkingTokens(usage);
  const counted = tokens ? { thinkingTokens: tokens } : {};
  const has = (kind: RegExp): boolean =>
    details.some((it) => kind.test(String((it as { type?: Json } | null)?.type)));
  const sealed = has(/encrypted|redacted/);
  if (thinking.trim() === '') {
    const thought = sealed || (tokens === undefined ? withholds : tokens > 0);
    return thought ? { shown: 'hidden', ...counted } : {};
  }
  // No token is shorter than a byte, so such a text cannot be all that was billed.
  const isShort = Buffer.byteLength(thinking) < (tokens ?? 0);
  if (withholds || has(/summary/) || isShort) return { shown: 'summary', ...counted };
  return sealed ? { shown: 'part', ...counted } : counted;
}

/** Gemini counts thinking only in the total. */
function thinkingTokens(usage?: WireUsage | null): number | undefined {
  const told = usage?.completion_tokens_details?.reasoning_tokens;
  if (Number.isSafeInteger(told) && Number(told) >= 0) return Number(told);
  const { total_tokens: total, prompt_tokens: input, completion_tokens: output } = usage ?? {};
  const rest = [total, input, output].every(Number.isSafeInteger)
    ? Number(total) - Number(input) - Number(output)
    : 0;
  return rest > 0 ? rest : undefined;
}
