import type { Command } from 'commander';
import { inField, InputError, type SpecInput } from '@/lib/core';
import { decodeText } from '@/lib/formats';
import { numberFlag } from './command';
import { readInputFile } from './files';
import { repeatedFlag, specFromFlags, type SpecFlags } from './spec-flags';

export interface JudgeFlags extends Pick<
  SpecFlags,
  'evaluator' | 'model' | 'spec' | 'set' | 'concurrency'
> {
  prompt?: string;
}

/** The flags that name a judge. `usualKind` is for the help. */
export function withJudgeFlags(command: Command, usualKind: string): Command {
  return command
    .option('--evaluator <kind>', `the evaluator (default: ${usualKind})`)
    .option('--model <name>', 'PROVIDER/NAME (default: practice, a simulator)')
    .option('--prompt <file>', "a text file with the evaluator's prompt")
    .option('--concurrency <n>', 'the most requests in flight at once', numberFlag)
    .option(
      '--set <key=value>',
      'a setting such as evaluator.samples=5, scoring.threshold=0.7 or budget.calls=200; may be repeated',
      repeatedFlag,
    )
    .option(
      '--spec <file>',
      'a run spec as JSON, of which the model, evaluator, scoring and budget are used',
    );
}

export interface JudgeSpec extends Pick<SpecInput, 'scoring' | 'budget' | 'concurrency'> {
  /** With its model. Undefined when the flags name no judge. */
  evaluator?: SpecInput['evaluator'];
}

export function judgeFromFlags(flags: JudgeFlags): JudgeSpec {
  const stray = flags.set?.find((pair) => !/^\s*(evaluator|scoring|budget)\./.test(pair));
  if (stray) {
    throw new InputError({
      en: `--set: expected evaluator.NAME, scoring.NAME or budget.NAME (got "${stray}").`,
    });
  }
  const { scoring, budget, concurrency, ...spec } = specFromFlags(flags);
  const model = flags.model ?? spec.evaluator?.model ?? spec.model;
  const prompt = flags.prompt === undefined ? undefined : promptIn(flags.prompt);
  const evaluator = { ...spec.evaluator, ...(model && { model }), ...(prompt && { prompt }) };
  const named = Object.keys(evaluator).length > 0;
  return { evaluator: named ? evaluator : undefined, scoring, budget, concurrency };
}

function promptIn(file: string): string {
  const bytes = readInputFile(file);
  const prompt = inField(file, () => decodeText(bytes));
  if (prompt.trim() !== '') return prompt;
  throw new InputError({
    en: `--prompt: ${file} is empty. Leave the flag out to use the built-in prompt.`,
  });
}
