import { z } from 'zod';

export const languageSchema = z.enum(['en', 'zh']);
export const phraseSchema = z.object({ en: z.string(), zh: z.string().optional() });
