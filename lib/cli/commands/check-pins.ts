import type { Command } from 'commander';
import { clip, formatScore, inField, InputError, PRACTICE_MODEL } from '@/lib/core';
import { checkPins, practiceCaution, readPinFile, type PinCheck } from '@/lib/diagnosis';
import { readJson } from '@/lib/formats';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { describeUsage } from '../describe';
import { readInputFile } from '../files';
import { judgeFromFlags, type JudgeFlags } from '../judge-flags';
import { print, printJson, tell } from '../output';
import { repeatedFlag } from '../spec-flags';
import { table } from '../table';

type Flags = DataFlags & JudgeFlags & { json?: boolean };

export function checkPinsCommand(): Command {
  return command('check-pins', 'Run an evaluator on pinned thoughts, and exit 1 if any fails')
    .argument('<file>', 'the pins, as downloaded from the Evaluators page')
    .option('--evaluator <kind>', 'the evaluator (default: value)')
    .option('--model <name>', 'PROVIDER/NAME (default: practice, a simulator)')
    .option('--prompt <file>', "a text file with the evaluator's prompt")
    .option('--concurrency <n>', 'the most requests in flight at once', numberFlag)
    .option(
      '--set <key=value>',
      'a setting such as evaluator.samples=5 or budget.calls=200; may be repeated',
      repeatedFlag,
    )
    .option(
      '--spec <file>',
      'a run spec as JSON, of which the model, evaluator and budget are used',
    )
    .option('--json', 'print the results as JSON')
    .action((file: string, flags: Flags) => {
      const bytes = readInputFile(file);
      const pins = inField(file, () => readPinFile(readJson(bytes)));
      const stray = flags.set?.find((pair) => !/^\s*(evaluator|budget)\./.test(pair));
      if (stray) {
        throw new InputError({
          en: `--set: expected evaluator.NAME or budget.NAME (got "${stray}").`,
        });
      }
      const { evaluator: named, budget = {}, concurrency = 8 } = judgeFromFlags(flags);
      const evaluator = { ...named, kind: named?.kind ?? 'value' };

      return withHost(flags, async ({ workspace, defaultModel }) => {
        const model = evaluator.model ?? defaultModel;
        const trial = { evaluator, model, budget, concurrency };
        const check = await checkPins(pins, trial, workspace.environment);
        if (model === PRACTICE_MODEL && check.usage.calls > 0) tell(practiceCaution(trial).en);
        await (flags.json ? printJson(check) : print(describeCheck(check)));
        if (check.failed > 0) process.exitCode = 1;
      });
    });
}

const NOTES = { score: '', order: ', tied with rivals', unreadable: ', rivals unreadable' };

function describeCheck({ results, passed, usage, cost }: PinCheck): string {
  const rows = results.map((result) => [
    result.passed ? 'ok' : 'FAIL',
    clip(result.input, 24),
    clip(result.text, 48),
    result.demand.en,
    result.score === null
      ? 'unreadable'
      : formatScore(result.score) + NOTES[result.fault ?? 'score'],
  ]);
  const listed = table([['', 'Input', 'Thought', 'Rule', 'Score'], ...rows], true);
  return `${listed}\n\n${passed} of ${results.length} passed; ${describeUsage(usage, cost)}`;
}
