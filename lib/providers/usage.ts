import type { ModelReply } from '@/lib/core';

export interface WireUsage {
  prompt_tokens?: unknown;
  completion_tokens?: unknown;
  total_tokens?: unknown;
  completion_tokens_details?: { reasoning_tokens?: unknown } | null;
}

/** What is billed. Some servers count a model's thinking only in the total, or only apart. */
export function usageIn(usage?: WireUsage | null): Omit<ModelReply, 'samples'> {
  const [inputTokens, written, total, thought] = [
    usage?.prompt_tokens,
    usage?.completion_tokens,
    usage?.total_tokens,
    usage?.completion_tokens_details?.reasoning_tokens,
  ].map((count) => (Number.isFinite(count) && Number(count) >= 0 ? Number(count) : null));
  // No request is free of tokens, so these are a server's placeholders.
  if (!inputTokens && !written) return { inputTokens: null, outputTokens: null };
  const counts = [
    written,
    total !== null && inputTokens !== null && total >= inputTokens ? total - inputTokens : null,
    written !== null && thought !== null && thought > written ? written + thought : null,
  ].filter((count) => count !== null);
  return { inputTokens, outputTokens: counts.length > 0 ? Math.max(...counts) : null };
}
