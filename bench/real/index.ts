// `npm run bench -- real [MODEL]` tries the prompts on a real model. The manual has the method.
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { completeSpec } from '@/lib/core';
import { openHost, type Host } from '@/lib/server/host';
import { MemoryStore } from '@/lib/store/memory-store';
import { mixedCases, open, wordProblems } from './cases';
import { judging } from './judging';
import { THIS_CHECKOUT, trialOn, type Library, type Trial } from './probe';
import { readable } from './readable';
import { remembered } from './remembered';
import { siblings } from './siblings';
import { solving } from './solving';
import { printTable, type Table } from './table';

const OPTIONS = {
  /** A built checkout of an older version, to measure beside this one. */
  before: { type: 'string' },
  only: { type: 'string', multiple: true },
  problems: { type: 'string', default: '30' },
  replies: { type: 'string', default: 'node_modules/.cache/bench/replies.jsonl' },
} as const;

export async function benchRealModel(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const all = wordProblems();
  const wanted = Number(values.problems);
  if (!Number.isInteger(wanted) || wanted < 2) throw new Error('--problems must be 2 or more.');
  const host = openHost({ store: new MemoryStore() });
  try {
    const name = positionals[0] ?? readyModel(host);
    const spec = completeSpec({ task: 'game24', input: '4 6', strategy: 'direct', model: name });
    if (!name.includes('/')) throw new Error(`"${name}" is no real model. Give PROVIDER/NAME.`);
    const real = host.workspace.environment.models(name, {
      spec,
      task: open(spec.task, spec.input),
    });
    const model = remembered(real, name, values.replies);
    // One request at a time in each run, so that a local model can reuse the run's last prompt.
    const on = (library: Library): Trial => trialOn(library, name, model, 1);
    const now = on(THIS_CHECKOUT);
    const before = values.before ? on(await libraryIn(values.before)) : undefined;
    const parts: Record<string, () => Table> = {
      readable: () => readable(mixedCases(all, wanted), now, before),
      solving: () => solving(all.slice(0, wanted), now),
      judging: () => judging(all, wanted, now),
      siblings: () => siblings(all, name, host.dataDir),
    };
    const chosen = values.only ?? Object.keys(parts);
    if (!chosen.every((part) => Object.hasOwn(parts, part))) {
      throw new Error(`--only takes one of: ${Object.keys(parts).join(', ')}.`);
    }
    console.log(`${name}, with 95% intervals. Replies are kept in ${values.replies}.\n`);
    for (const part of chosen) await printTable(parts[part]());
  } finally {
    await host.close();
  }
}

function readyModel({ local }: Host): string {
  const [ready] = local.describe().ready;
  if (ready) return ready.model;
  throw new Error('No local model is ready. Name a model, or run "thoughtscope models get".');
}

function libraryIn(checkout: string): Promise<Library> {
  return import(pathToFileURL(join(resolve(checkout), 'dist', 'cli', 'library.js')).href);
}
