import { z } from 'zod';
import {
  improveEstimateSchema,
  improvementSchema,
  improveRequestSchema,
} from '@/lib/diagnosis/improve/improvement';
import { improvementsQuery } from '../improve-handlers';
import type { ApiOperation } from './operations';

export const IMPROVE_OPERATIONS = {
  'GET /api/improvements': {
    does: 'Lists the searches for a better judge, newest first',
    query: improvementsQuery,
    reply: z.array(improvementSchema),
  },
  'POST /api/improvements/estimate': {
    does: 'Says what a search for a better judge would cost, with no call',
    body: improveRequestSchema,
    reply: improveEstimateSchema,
  },
  'POST /api/improvements': {
    does: 'Starts a search for a better judge. It is a run, which the routes of runs command',
    body: improveRequestSchema,
    reply: improvementSchema,
    creates: true,
  },
  'GET /api/improvements/{id}': {
    does: 'Gives the result of that run, with the better judge if one was found',
    reply: improvementSchema,
  },
} satisfies Record<string, ApiOperation>;
