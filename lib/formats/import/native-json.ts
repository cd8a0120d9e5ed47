import { z } from 'zod';
import {
  annotationsSchema,
  callRefSchema,
  clip,
  EVENT_VERSION,
  InputError,
  jsonSchema,
  LogBuilder,
  phraseSchema,
  renumbered,
  runEventSchema,
  say,
  validate,
  type CallRecord,
  type RunEvent,
  type RunLog,
  type Tree,
} from '@/lib/core';
import { NATIVE_FORMAT, NATIVE_VERSION, PROMPTS_LEFT_OUT } from '../native';
import { isRecord } from '../text/parse-json';
import { checkThoughts } from './each-run';
import type { Importer } from './importer';

const toolCalls = z.array(z.object({ id: z.string(), name: z.string(), arguments: z.string() }));

const messages = z.array(
  z.object({
    role: z.enum(['system', 'user', 'assistant', 'tool']),
    content: z.string(),
    toolCalls: toolCalls.optional(),
  }),
);

export const callSchema = callRefSchema.extend({
  model: z.string(),
  prompt: z.object({
    messages,
    temperature: z.number().optional(),
    maxTokens: z.number().optional(),
    stop: z.array(z.string()).optional(),
    tools: z.array(z.object({ name: z.string() })).optional(),
    thinking: z.object({ soFar: z.string(), closed: z.boolean().optional() }).optional(),
  }),
  sent: z
    .union([messages, z.string()])
    .optional()
    .describe('What the model got, where that is not the prompt’s messages.'),
  samples: z.array(
    z.object({
      text: z.string(),
      reasoning: z.string().optional(),
      toolCalls: toolCalls.optional(),
      carry: jsonSchema.optional(),
      flag: phraseSchema.optional(),
    }),
  ),
  ms: z.number(),
});

const fileSchema = z.object({
  version: z.literal(NATIVE_VERSION),
  withoutPrompts: z.boolean().optional(),
});

const logSchema = z.object({
  name: z.string(),
  events: z.array(z.unknown()).min(1),
  calls: z.array(z.unknown()).default([]),
  annotations: annotationsSchema.optional(),
});

export const nativeJson: Importer = {
  id: NATIVE_FORMAT,
  expects: say("thoughtscope's own JSON export", 'thoughtscope 导出的 JSON'),
  listsRuns: false,
  recognises: ({ data }) => isRecord(data) && data.format === NATIVE_FORMAT,

  read({ name, data, warn }) {
    refuseNewer(name, data, 'version', NATIVE_VERSION);
    if (validate(fileSchema, data).withoutPrompts) warn(PROMPTS_LEFT_OUT);
    return [readLog(name, data).log];
  },
};

/** What was checked is kept as it was written, so that exporting it again gives the same bytes. */
export function readLog(fileName: string, record: unknown): { log: RunLog; tree: Tree } {
  const { name, events, calls, ...rest } = validate(logSchema, record);
  checkThoughts(events.reduce((sum: number, event) => sum + bornIn(event), 1));
  const built = new LogBuilder();
  events.forEach((event, index) => {
    refuseNewer(fileName, event, 'v', EVENT_VERSION);
    validate(runEventSchema, event, `events.${index}`);
    built.addSealed(event as RunEvent);
  });
  calls.forEach((call, index) => validate(callSchema, call, `calls.${index}`));
  const annotations = renumbered(rest.annotations, (id) => existing(id, built.tree));
  const log = { name, events: built.events, calls: calls as CallRecord[] };
  return { log: annotations ? { ...log, annotations } : log, tree: built.tree };
}

function bornIn(event: unknown): number {
  return isRecord(event) && Array.isArray(event.thoughts) ? event.thoughts.length : 0;
}

function existing(id: number, { thoughts }: Tree): number {
  if (id < thoughts.length) return id;
  throw new InputError(
    say(`annotations: there is no thought ${id}.`, `annotations：没有编号为 ${id} 的想法。`),
  );
}

export function refuseNewer(fileName: string, record: unknown, field: string, known: number): void {
  const version = isRecord(record) ? record[field] : undefined;
  if (typeof version !== 'number' || version <= known) return;
  const name = clip(fileName, 80);
  throw new InputError(
    say(
      `"${name}" is too new: it has version ${version} of the format, and this thoughtscope reads up to version ${known}. Update thoughtscope to open it.`,
      `“${name}”的格式版本是 ${version}，而当前 thoughtscope 最高只支持版本 ${known}。请升级后再打开。`,
    ),
  );
}
