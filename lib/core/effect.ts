import { z } from 'zod';
import { phraseSchema } from './phrase-schema';
import { budgetSchema } from './spec';
import { scoreSchema, thoughtId } from './thought';

/**
 * Where a thought stands once the strategy has done all that it can without a call.
 * `next`: the next call works from it. `answer`: the run ends, and it leads to the answer.
 * `waits`: it is open, and the next call is about others. `out`: it is not in the search.
 * `left`: it is open, and the run ends without it. `limit`: a spent budget stops the run.
 * `unknown`: that depends on a call, or on an outside agent.
 */
const fateSchema = z.enum(['next', 'answer', 'waits', 'out', 'left', 'limit', 'unknown']);
export type Fate = z.infer<typeof fateSchema>;

/** What would do what an edit could not: these commands, sent to a fork if one is named. */
const offerSchema = z.object({
  label: phraseSchema,
  fork: z.object({ options: z.object({ maxDepth: z.int().positive() }) }).optional(),
  commands: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.enum(['prune', 'restore', 'backtrack']), node: thoughtId }),
      z.object({ type: z.literal('rescore'), node: thoughtId, score: scoreSchema }),
      z.object({ type: z.literal('resume'), budget: budgetSchema }),
      z.object({ type: z.literal('undo') }),
    ]),
  ),
  /** The thought that it is for, and what then becomes of that. */
  node: thoughtId,
  fate: fateSchema,
});
export type Offer = z.infer<typeof offerSchema>;

/** What will come of a person's edit. */
export const effectSchema = z.object({
  node: thoughtId,
  fate: fateSchema,
  /** Whether that is what such an edit asks for. Null when it cannot be told yet. */
  acts: z.boolean().nullable(),
  says: phraseSchema,
  offer: offerSchema.optional(),
});
export type Effect = z.infer<typeof effectSchema>;
