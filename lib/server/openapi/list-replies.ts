import { z } from 'zod';
import { phraseSchema } from '@/lib/core';
import { listOptionsSchema, type ListPreview } from '@/lib/formats';
import { publicPart } from './replies';

export const previewReply = publicPart<ListPreview>()({
  sheets: z.array(z.string()).describe('Empty unless the file has several.'),
  sheet: z.string().nullable(),
  header: z.boolean().nullable().describe('Null where the format names the columns, as JSON does.'),
  columns: z.array(z.object({ name: z.string(), role: z.string().nullable() })),
  map: listOptionsSchema.shape.map.unwrap(),
  runs: z.int(),
  unreadable: z.int(),
  rows: z.array(
    z.object({
      line: z.int(),
      input: z.string(),
      cells: z.array(z.string()),
      sent: z.string().optional().describe('The problem as the prompts state it.'),
      expected: z.string().optional(),
      error: phraseSchema.optional(),
    }),
  ),
  notes: z.array(phraseSchema),
  doubts: z
    .array(
      z.object({
        why: phraseSchema,
        replies: z.array(z.object({ label: phraseSchema, options: listOptionsSchema })),
      }),
    )
    .describe('The batch is refused until its request has the options of one reply to each.'),
});
