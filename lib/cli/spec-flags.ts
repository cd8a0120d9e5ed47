import type { Command } from 'commander';
import { inField, InputError, specInputSchema, validate, type SpecInput } from '@/lib/core';
import { readJson } from '@/lib/formats';
import { numberFlag } from './command';
import { readInputFile } from './files';
import { tasksAndStrategies } from './tasks-and-strategies';

export interface SpecFlags {
  spec?: string;
  strategy?: string;
  evaluator?: string;
  model?: string;
  seed?: number;
  language?: string;
  concurrency?: number;
  set?: string[];
}

type Fields = Record<string, unknown>;

export function repeatedFlag(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function withSpecFlags(command: Command): Command {
  return command
    .option('--strategy <id>', "the strategy (default: the task's own)")
    .option('--evaluator <kind>', 'the evaluator')
    .option('--model <name>', 'PROVIDER/NAME (default: practice, a simulator)')
    .option('--seed <n>', 'the seed of all randomness', numberFlag)
    .option('--language <en|zh>', 'the language of the prompts')
    .option('--concurrency <n>', 'the most requests in flight at once', numberFlag)
    .option(
      '--set <key=value>',
      'a strategy option (width=3) or a part of the spec (budget.calls=500); may be repeated',
      repeatedFlag,
    )
    .option('--spec <file>', 'a whole run spec as JSON, which the other flags override')
    .addHelpText('after', tasksAndStrategies);
}

/** As much of a spec as the flags give. */
export function specFromFlags(flags: SpecFlags): Partial<SpecInput> {
  const { spec: file, evaluator, strategy, model, seed, language, concurrency, set = [] } = flags;
  const partial = specInputSchema.partial();
  const given = Object.entries({ strategy, model, seed, language, concurrency });
  let spec: Fields = {
    ...(file === undefined ? {} : validate(partial, specIn(file))),
    ...Object.fromEntries(given.filter(([, value]) => value !== undefined)),
  };
  if (evaluator !== undefined) spec = withField(spec, 'evaluator.kind', evaluator);
  for (const pair of set) {
    const at = pair.indexOf('=');
    if (at < 1) {
      throw new InputError({ en: `--set: expected KEY=VALUE, such as width=3 (got "${pair}").` });
    }
    spec = withField(spec, pair.slice(0, at).trim(), valueOf(pair.slice(at + 1)));
  }
  return validate(partial, spec);
}

function specIn(file: string): unknown {
  const bytes = readInputFile(file);
  return inField(file, () => readJson(bytes));
}

/** A key without a dot is a strategy option. */
function withField(spec: Fields, key: string, value: unknown): Fields {
  const [part, ...name] = key.includes('.') ? key.split('.') : ['options', key];
  return { ...spec, [part]: { ...(spec[part] as Fields), [name.join('.')]: value } };
}

/** Numbers, booleans and lists are read as such, and anything else is text. */
function valueOf(text: string): unknown {
  if (/^\s*[-+]?(\d+\.?\d*|\.\d+)\s*$/.test(text)) return Number(text);
  try {
    return JSON.parse(/^(true|false)$/i.test(text) ? text.toLowerCase() : text);
  } catch {
    return text;
  }
}
