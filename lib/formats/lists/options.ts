import { z } from 'zod';
import type { Phrase } from '@/lib/core';

const path = z.union([z.string().max(300), z.int().positive()]);

/** What a person may say about a list. Whatever is left out is worked out, or asked about. */
export const listOptionsSchema = z.object({
  map: z
    .record(z.string().max(100), z.union([path, z.array(path).max(200)]))
    .optional()
    .describe('For each field: a column’s name, its number from 1, or a dotted path. "" is none.'),
  header: z.boolean().optional().describe('Whether the first row names the columns.'),
  sheet: z.string().max(300).optional().describe('A sheet’s name, or its number from 1.'),
  delimiter: z.enum(['comma', 'semicolon', 'tab', 'bar', 'none']).optional(),
  decimal: z.enum(['point', 'comma']).optional(),
  answerIs: z
    .enum(['letter', 'text', 'index0', 'index1', 'any', 'list'])
    .optional()
    .describe('How an answer names a choice; or whether a list is alternatives or one answer.'),
});
export type ListOptions = z.infer<typeof listOptionsSchema>;

/** Something that the file does not settle. No batch starts until one of the replies is given. */
export interface Doubt {
  why: Phrase;
  replies: { label: Phrase; options: ListOptions }[];
}

/** A reply laid over what was said before. */
export function withReply(options: ListOptions, reply: ListOptions): ListOptions {
  return { ...options, ...reply, ...(reply.map && { map: { ...options.map, ...reply.map } }) };
}

/** The options as the command line takes them. */
export function asFlags({ map = {}, header, answerIs, ...named }: ListOptions): string {
  const quoted = (text: string): string =>
    /^[\p{L}\p{N}_.,=-]+$/u.test(text) ? text : `"${text.replace(/["$`\\]/g, '\\$&')}"`;
  return [
    ...(header === undefined ? [] : [header ? '--header' : '--no-header']),
    ...Object.entries({ ...named, 'answer-is': answerIs }).flatMap(([name, value]) =>
      value === undefined ? [] : `--${name} ${quoted(value)}`,
    ),
    ...Object.entries(map).map(([field, paths]) => `--map ${quoted(`${field}=${paths}`)}`),
  ].join(' ');
}
