import { z } from 'zod';
import { phraseSchema } from '@/lib/core';

export const workReply = z.object({
  progress: z
    .object({
      stage: phraseSchema,
      done: z.number().optional(),
      total: z.number().optional(),
      unit: z.literal('bytes').optional(),
    })
    .nullable()
    .describe('Null before the work has said anything, and once it is over.'),
});
