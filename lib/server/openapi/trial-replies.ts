import { z } from 'zod';
import { passesSchema, phraseSchema, thoughtId } from '@/lib/core';

const passes = passesSchema.shape;
const passed = z.boolean().nullable();
const place = { run: z.string(), node: thoughtId };
const chance = z.object({ value: z.number(), low: z.number(), high: z.number() });
const task = { task: z.string(), name: z.string().nullable(), input: z.string(), ...passes };

export const trialsReply = z
  .object({
    headline: phraseSchema,
    cautions: z.array(phraseSchema),
    ...passes,
    passAtK: z.array(z.object({ k: z.int(), tasks: z.int(), any: chance, all: chance })),
    tasks: z.array(z.object(task)),
    tools: z.array(
      z.object({
        tool: z.string(),
        calls: z.int(),
        errors: z.int(),
        trials: passesSchema,
        kinds: z.array(z.object({ ...place, error: z.string(), count: z.int() })),
      }),
    ),
    loops: z.array(z.object({ ...place, action: z.string(), times: z.int(), passed })),
    looping: passesSchema,
  })
  .nullable()
  .describe('pass@k (`any`), all-of-k (`all`), failing tools and loops. Null with no agent’s run.');

export const mergedTaskReply = z.object({
  ...task,
  branches: z.array(
    z.object({
      parent: z.int().nullable(),
      depth: z.int(),
      actions: z.array(z.string()),
      tool: z.string().nullable(),
      differs: z.array(z.string()),
      ...passes,
      trials: z.array(
        z.object({ run: z.string(), id: z.string().nullable(), passed, nodes: z.array(thoughtId) }),
      ),
    }),
  ),
  parting: z
    .object({ passing: z.int().nullable(), failing: z.int().nullable(), says: phraseSchema })
    .nullable(),
  models: z.array(z.string()),
});
