import { z } from 'zod';
import type { Token } from '@/lib/core';

/** A verdict comes last, and the probabilities of a long reply would swell the journal. */
const KEPT_TOKENS = 32;

// llama.cpp writes the logarithm of 0 as null.
const weighed = z.object({ token: z.string(), logprob: z.number().nullable() });
const logprobsSchema = z.object({
  content: z.array(weighed.extend({ top_logprobs: z.array(weighed).nullish() })),
});

/** The tokens of a choice's `logprobs`, after those of its earlier parts. */
export function tokensIn(logprobs: unknown, earlier: Token[] = []): Token[] {
  const content = logprobsSchema.safeParse(logprobs).data?.content ?? [];
  const tokens = content.map(({ top_logprobs: top, ...written }): Token => {
    const listed = top ?? [];
    const all = listed.some(({ token }) => token === written.token) ? listed : [...listed, written];
    const alternatives = all.map(({ token, logprob }) => ({
      text: token,
      probability: Number(Math.min(1, Math.exp(logprob ?? -Infinity)).toPrecision(6)),
    }));
    return { text: written.token, alternatives };
  });
  return [...earlier, ...tokens].slice(-KEPT_TOKENS);
}
