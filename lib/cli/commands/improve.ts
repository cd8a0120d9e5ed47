import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { InputError, MEASURES, type Budget, type Measure } from '@/lib/core';
import type { Improvement } from '@/lib/diagnosis/improve/improvement';
import { USUAL_REWRITES } from '@/lib/diagnosis/improve/strategy';
import { addScores, type Host } from '@/lib/server';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { describeImproveEstimate, describeImprovement } from '../describe-improvement';
import { mapOption, openBatch, type MapFlags } from '../file-or-batch';
import { readInputFile, writeOutputFile } from '../files';
import { judgeFromFlags, withJudgeFlags, type JudgeFlags, type JudgeSpec } from '../judge-flags';
import { print, printJson, tell } from '../output';
import { withProgress } from '../progress';
import { followRun } from '../run-progress';
import { repeatedFlag } from '../spec-flags';

interface Flags extends DataFlags, JudgeFlags, MapFlags, Partial<Record<Measure, number>> {
  scores?: string;
  scoresMap?: string[];
  truth?: string;
  source?: string;
  unit?: string;
  problems?: number;
  rewriter?: string;
  rewrites?: number;
  seed?: number;
  out?: string;
  fresh?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

const USUAL_NAME = 'better-judge';
const STOPPED = 'Stopped. To go on, give "thoughtscope improve" the id of the run.';
/** All that can be changed of a search that has begun. */
const FOR_A_RUN = ['data', 'out', 'json', ...MEASURES];

export function improveCommand(): Command {
  const improve = command(
    'improve',
    'Tune a judge and rewrite its prompt, and write it out if it is better on held-out problems',
  ).argument(
    '<file-or-batch>',
    'what "grade" takes, or the id of an earlier search, to go on with it or write its judge again',
  );
  return withJudgeFlags(improve, "the runs' own, else score")
    .option('--scores <file>', 'tune scores given elsewhere, joined to the solutions as by "grade"')
    .option('--scores-map <field=path>', 'where that file has "id" or "scores"', repeatedFlag)
    .addOption(mapOption())
    .addOption(
      choice(
        '--truth <kind>',
        'default: correct, where steps are labelled so',
        'correct',
        'viable',
      ),
    )
    .option(
      '--source <source>',
      'only truths from rule, oracle, outcome, rollouts, person or dataset',
    )
    .addOption(
      choice('--unit <unit>', 'default: steps, where bad steps are known', 'steps', 'solutions'),
    )
    .option('--problems <n>', 'use only this many problems, drawn at random', numberFlag)
    .option('--rewriter <name>', "the model that rewrites the prompt (default: the judge's)")
    .option('--rewrites <n>', `the most prompts to try (default: ${USUAL_REWRITES})`, numberFlag)
    .option('--calls <n>', 'the most calls in all (with no budget: usually 400)', numberFlag)
    .option('--tokens <n>', 'the most tokens in all', numberFlag)
    .option('--cost <amount>', 'a spending cap', numberFlag)
    .option(
      '--seed <n>',
      'which problems are held out (default: 1, as for "grade --part")',
      numberFlag,
    )
    .option(
      '--out <file>',
      `the judge, with its prompt beside it as .txt (default: ${USUAL_NAME}.json)`,
    )
    .option('--fresh', 'take no reply from the journal')
    .option('--dry-run', 'count the calls and their cost, and make none')
    .option('--json', 'print the result as JSON')
    .action((given: string, flags: Flags) => {
      const judge = judgeFromFlags(flags);
      const work = async (host: Host): Promise<void> => {
        const earlier = host.workspace.store.getRun(given);
        const run = earlier ? goOn(host, given, flags) : await start(host, given, judge, flags);
        if (run) await report(host, run, flags);
      };
      return withHost(flags, work, STOPPED);
    });
}

function choice(flag: string, help: string, ...choices: string[]): Option {
  return new Option(flag, help).choices(choices);
}

function capsIn(flags: Flags): Budget {
  return Object.fromEntries(MEASURES.flatMap((it) => (it in flags ? [[it, flags[it]]] : [])));
}

/** Gives the run's id, unless it is a dry run. */
async function start(
  host: Host,
  given: string,
  judge: JudgeSpec,
  flags: Flags,
): Promise<string | undefined> {
  const { truth, source, unit, problems, rewriter, rewrites, seed, fresh, scoresMap: map } = flags;
  if (judge.evaluator && flags.scores) {
    throw new InputError({ en: '--scores: give a file of scores or name a judge, not both.' });
  }
  const idle = (['rewriter', 'rewrites', 'fresh'] as const).find((name) => flags[name]);
  if (idle && !judge.evaluator) {
    throw new InputError({ en: `--${idle}: this needs a judge to ask. Name one with --model.` });
  }
  const { batch } = await openBatch(given, host, flags);
  const file = flags.scores && {
    bytes: readInputFile(flags.scores),
    name: basename(flags.scores),
    map,
  };
  const scores = file
    ? await withProgress((work) => addScores(host, batch, file, work))
    : undefined;
  if (scores?.notice) tell(`Warning: ${scores.notice.en}`);
  const request = {
    ...{ ...judge, batch, truth, source, unit, problems, rewriter, rewrites, seed, fresh },
    ...{ scores: scores?.id, budget: { ...judge.budget, ...capsIn(flags) } },
  };
  const { improvements } = host.analysis;
  if (flags.dryRun) {
    const estimate = await improvements.estimate(request, host.defaultModel);
    await (flags.json
      ? printJson(estimate)
      : print(estimate.tooFew?.en ?? describeImproveEstimate(estimate)));
    return undefined;
  }
  const { run } = await improvements.create(request, host.defaultModel, (estimate) => {
    if (!estimate.tooFew) tell(describeImproveEstimate(estimate));
  });
  tell(`To watch or steer it: thoughtscope serve, then open /runs/${run}`);
  return run;
}

function goOn({ workspace, analysis }: Host, run: string, flags: Flags): string {
  const { status, verdict } = analysis.improvements.get(run);
  const fixed = Object.keys(flags).find((name) => !FOR_A_RUN.includes(name));
  if (fixed) {
    const flag = fixed.replace(/[A-Z]/, (it) => `-${it.toLowerCase()}`);
    throw new InputError({ en: `--${flag}: ${run} has begun, so only its budget can change.` });
  }
  const budget = MEASURES.some((it) => it in flags) ? capsIn(flags) : undefined;
  if (budget || status !== 'ended' || !verdict) workspace.command(run, { type: 'resume', budget });
  return run;
}

async function report({ workspace, analysis }: Host, id: string, flags: Flags): Promise<void> {
  const { notes, waiting } = await followRun(workspace, id);
  const improvement = analysis.improvements.get(id);
  for (const note of notes) tell(`Note: ${note.en}`);
  if (!flags.json) await print(describeImprovement(improvement, workspace.tree(id)));
  const files = write(improvement, flags.out);
  if (flags.json) await printJson({ ...improvement, files });
  else await print(files.length > 0 ? `Wrote ${files.join(' and ')}` : 'No judge was written.');
  if (improvement.verdict) return;
  if (flags.json) tell(improvement.summary?.en ?? 'Paused.');
  const folder = flags.data === undefined ? '' : ` --data "${flags.data}"`;
  tell(
    waiting
      ? `Start thoughtscope and answer at /runs/${id}.`
      : `To go on: thoughtscope improve ${id}${folder}\nTo change a cap, add --cost, --calls or --tokens.`,
  );
  process.exitCode = 1;
}

/** A file that is already there is replaced only when `--out` names it. */
function write({ run, judge, prompt }: Improvement, out?: string): string[] {
  if (!judge) return [];
  const taken = ['json', 'txt'].some((it) => existsSync(`${USUAL_NAME}.${it}`));
  const path = out ?? `${USUAL_NAME}${taken ? `-${run}` : ''}.json`;
  const stem = path.replace(/\.(?:json|txt|md)$/i, '');
  const isText = /\.(?:txt|md)$/i.test(path);
  const spare = (ending: string): string =>
    existsSync(stem + ending) ? `${stem}-${run}${ending}` : stem + ending;
  const files = [[isText ? spare('.json') : path, `${JSON.stringify(judge, null, 2)}\n`]];
  if (prompt !== null) files.push([isText ? path : spare('.txt'), prompt]);
  for (const [name, content] of files) writeOutputFile(name, content);
  return files.map(([name]) => name);
}
