import { z } from 'zod';
import { MOVES, PASSAGE_KINDS, phraseSchema, thoughtId } from '@/lib/core';
import { TRACE_VERDICTS } from '@/lib/thinking';
import type { ThinkingView } from '../run-views';
import { thinkingQuery } from '../thinking-handler';
import type { ApiOperation } from './operations';
import { publicPart } from './replies';

const thinkingReply = publicPart<ThinkingView>()({
  text: z.string().describe('As written. The offsets index it as JavaScript does.'),
  sentences: z.array(
    z.object({
      start: z.int(),
      end: z.int(),
      move: z.enum(MOVES),
      node: thoughtId,
      parent: thoughtId,
      opens: z.enum(PASSAGE_KINDS).optional().describe('On the first sentence of a passage.'),
    }),
  ),
  answers: z.array(
    z.object({ node: thoughtId, answer: z.string(), right: z.boolean().nullable() }),
  ),
  firstRight: thoughtId.nullable(),
  summary: z.object({
    sentence: phraseSchema,
    verdict: z.enum(TRACE_VERDICTS),
    end: thoughtId.nullable(),
    characters: z.int(),
    sentences: z.int(),
    tokens: z.int().nullable().describe('Null unless they were recorded.'),
    backtracks: z.int(),
    checks: z.int(),
    loops: z.int(),
    afterRight: z.int().nullable().describe('Characters after the first right answer.'),
  }),
});

export const THINKING_OPERATIONS = {
  'GET /api/runs/{id}/thinking': {
    does: 'Gives a trace’s text, its sentences and its candidate answers',
    query: thinkingQuery,
    reply: thinkingReply,
  },
} satisfies Record<string, ApiOperation>;
