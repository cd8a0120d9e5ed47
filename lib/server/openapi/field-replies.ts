import { z } from 'zod';
import { phraseSchema, scoreSchema } from '@/lib/core';
import type { FieldsPreview } from '@/lib/formats';

export const fieldsPreviewReply: z.ZodType<FieldsPreview> = z.object({
  rows: z.int(),
  paths: z.array(z.object({ path: z.string(), value: z.string() })),
  map: z.record(z.string(), z.array(z.string())),
  warnings: z.array(phraseSchema),
  first: z
    .object({
      problem: z.string(),
      expected: z.string().optional(),
      solutions: z.int(),
      steps: z.array(
        z.object({
          text: z.string(),
          score: scoreSchema.nullable(),
          correct: z.boolean().optional(),
        }),
      ),
      moreSteps: z.int(),
      answer: z.string(),
      right: z.boolean().nullable(),
    })
    .optional(),
  error: phraseSchema.optional(),
});
