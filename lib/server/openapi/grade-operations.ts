import { z } from 'zod';
import { phraseSchema, runSpecSchema, thoughtId } from '@/lib/core';
import { gradeQuerySchema, type GradeReport, type Grading, type JudgeGrade } from '@/lib/diagnosis';
import { gradingRequestSchema } from '@/lib/diagnosis/grading/grading';
import { jobCommandSchema } from '@/lib/diagnosis/grading/paid-jobs';
import { subjectQuery } from '../diagnosis-handlers';
import { importQuery } from '../import-handlers';
import { estimateReply } from './analysis-replies';
import type { ApiOperation } from './operations';
import { deletedReply, publicPart, status, unknownIfNull, usage } from './replies';

const interval = z.tuple([z.number(), z.number()]).nullable();
const separation = z.object({ auc: unknownIfNull, interval, good: z.int(), bad: z.int() });
const verdict = z.enum(['better', 'worse', 'noise', 'too-few']);
const difference = z.object({ before: unknownIfNull, after: unknownIfNull, interval, verdict });

const judgeGrade = publicPart<JudgeGrade>()({
  judge: z.string(),
  headline: phraseSchema,
  cautions: z.array(phraseSchema),
  simulated: z.boolean(),
  cases: z.int(),
  problems: z.int(),
  unread: z.int(),
  steps: separation,
  solutions: separation,
  firstError: z.object({
    flawed: unknownIfNull,
    sound: unknownIfNull,
    f1: unknownIfNull,
    interval,
  }),
  calibration: z.object({ error: unknownIfNull }),
  probes: z.array(
    z.object({ id: z.string(), value: z.number(), interval, found: z.boolean().nullable() }),
  ),
  mistakes: z.array(
    z.object({
      run: z.string(),
      node: thoughtId,
      good: z.boolean(),
      score: z.number(),
      reason: phraseSchema.nullable(),
    }),
  ),
});

const gradeReply = judgeGrade.extend(
  publicPart<GradeReport>()({
    truth: z.enum(['correct', 'viable']),
    against: judgeGrade.nullable(),
    comparison: z
      .object({
        ...{ verdict, sentence: phraseSchema, by: z.enum(['steps', 'solutions']) },
        ...{ steps: difference, solutions: difference, firstError: difference },
      })
      .nullable(),
  }).shape,
);

const grading = publicPart<Grading>()({
  id: z.string(),
  createdAt: z.number(),
  batch: z.string(),
  name: z.string(),
  judge: z.object({ model: z.string(), evaluator: runSpecSchema.shape.evaluator }).nullable(),
  status,
  notice: phraseSchema.nullable(),
  budget: runSpecSchema.shape.budget,
  estimate: estimateReply.nullable(),
  done: z.int(),
  usage,
  cost: unknownIfNull,
});

export const GRADE_OPERATIONS = {
  'GET /api/batches/{id}/grade': {
    does: 'Grades a judge, the recorded scores or a grading, alone or against another',
    query: gradeQuerySchema,
    reply: gradeReply,
  },
  'POST /api/batches/{id}/scores': {
    does: 'Keeps a file of scores as a grading',
    query: importQuery,
    body: 'file',
    reply: grading,
    creates: true,
  },
  'GET /api/gradings': { does: 'Lists gradings', query: subjectQuery, reply: z.array(grading) },
  'POST /api/gradings': {
    does: 'Has a judge score the cases of a batch',
    body: gradingRequestSchema,
    reply: grading,
    creates: true,
  },
  'POST /api/gradings/estimate': {
    does: 'Counts a grading’s calls and cost',
    body: gradingRequestSchema,
    reply: estimateReply,
  },
  'GET /api/gradings/{id}': { does: 'Gives a grading', reply: grading },
  'DELETE /api/gradings/{id}': { does: 'Deletes a grading', reply: deletedReply },
  'POST /api/gradings/{id}/commands': {
    does: 'Pauses or resumes a grading',
    body: jobCommandSchema,
    reply: grading,
  },
} satisfies Record<string, ApiOperation>;
