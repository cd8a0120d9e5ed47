import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Model, ModelReply } from '@/lib/core';

/** The model, with each reply added to a file as it comes. What the file has is not asked again. */
export function remembered(model: Model, name: string, file: string): Model {
  mkdirSync(dirname(file), { recursive: true });
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  const replies = new Map<string, ModelReply>();
  for (const line of lines) {
    try {
      const { request, reply } = JSON.parse(line) as { request: object; reply: ModelReply };
      replies.set(keyOf(request), reply);
    } catch {
      // An interruption may have cut the line short.
    }
  }
  return {
    ...model,
    async complete(given, hooks) {
      const request = { model: name, ...given, cue: undefined };
      const known = replies.get(keyOf(request));
      if (known) return known;
      const reply = await model.complete(given, hooks);
      replies.set(keyOf(request), reply);
      appendFileSync(file, `\n${JSON.stringify({ request, reply })}`);
      if (process.stderr.isTTY) process.stderr.write(`${replies.size} replies\r`);
      return reply;
    },
  };
}

/** Versions list the fields in different orders. A reply need not hold as many samples as asked. */
function keyOf(request: object): string {
  const fields = Object.entries({ ...request, samples: 1 }).sort(([a], [b]) => a.localeCompare(b));
  return JSON.stringify(Object.fromEntries(fields));
}
