import { z } from 'zod';
import { phraseSchema, type ConnectionTest, type ModelsView } from '@/lib/core';
import { publicPart, text, unknownIfNull } from './replies';

const names = z.array(z.string());

export const modelsReply = publicPart<ModelsView>()({
  defaultModel: z.string(),
  providers: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      ready: z.boolean(),
      advice: phraseSchema.nullable(),
      address: z.string(),
      local: z.boolean(),
      models: names,
    }),
  ),
  prices: z
    .record(z.string(), z.object({ input: z.number(), output: z.number() }))
    .describe('Per million tokens, by full model name.'),
  toolboxes: names,
  httpEvaluators: names,
  configFile: text,
  configProblem: phraseSchema.optional().describe('Why a change to the settings was not taken.'),
  viewOnly: z.boolean(),
});

export const modelListReply = z.object({ models: names, keyAccepted: z.boolean().optional() });

export const connectionReply = publicPart<ConnectionTest>()({
  text: z.string(),
  ms: z.number(),
  inputTokens: unknownIfNull,
  outputTokens: unknownIfNull,
  notes: z.array(phraseSchema),
});
