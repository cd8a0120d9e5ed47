import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { counted, InputError, PlainError, sumUsage, validate, type Caps } from '@/lib/core';
import {
  gradeQuerySchema,
  nothingKnown,
  RECORDED,
  type Estimate,
  type GradeQuery,
  type GradeReport,
  type Grading,
} from '@/lib/diagnosis';
import { addScores, type Host } from '@/lib/server';
import type { ComputedReport } from '@/lib/server/tasks/reports';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { describeUsage } from '../describe';
import { describeGrade } from '../describe-grade';
import { mapOption, openBatch, type MapFlags } from '../file-or-batch';
import { readInputFile } from '../files';
import { followJob, withProgress } from '../progress';
import { judgeFromFlags, withJudgeFlags, type JudgeFlags, type JudgeSpec } from '../judge-flags';
import { print, printJson, tell } from '../output';
import { repeatedFlag } from '../spec-flags';

interface Flags extends DataFlags, JudgeFlags, MapFlags {
  scores?: string;
  scoresMap?: string[];
  against?: string;
  againstPrompt?: string;
  againstScores?: string;
  truth?: string;
  source?: string;
  part?: string;
  problems?: number;
  probe?: boolean;
  fresh?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

/** A judge to ask, a file of scores, or with neither the recorded scores. */
type Contender = JudgeSpec & { scores?: string; name?: string };

const STOPPED = 'Stopped. Run the same command to go on: no reply is paid for twice.';

export function gradeCommand(): Command {
  const grade = command('grade', 'Grade a judge: the one named, else the recorded scores').argument(
    '<file-or-batch>',
    'labelled steps, samples or a search log, which is then stored, or the id of a batch',
  );
  return withJudgeFlags(grade, "the runs' own, else score")
    .option('--scores <file>', 'scores given elsewhere, joined to the solutions by id or by order')
    .option('--scores-map <field=path>', 'where that file has "id" or "scores"', repeatedFlag)
    .addOption(mapOption())
    .option('--against <file>', 'compare with the judge in a spec file (default: recorded scores)')
    .option('--against-prompt <file>', 'compare with the same judge under another prompt')
    .option('--against-scores <file>', 'compare with another file of scores')
    .addOption(
      new Option('--truth <kind>', 'default: correct, where steps are labelled so').choices([
        'correct',
        'viable',
      ]),
    )
    .option(
      '--source <source>',
      'only truths from rule, oracle, outcome, rollouts, person or dataset',
    )
    .option('--part <part>', 'all, or one half of the problems: training or held-out')
    .option('--problems <n>', 'ask about only this many problems, drawn at random', numberFlag)
    .option('--probe', 'ask again about some 40 steps, to try its consistency and its biases')
    .option('--fresh', 'take no reply from the journal')
    .option('--dry-run', 'count the calls and their cost, and make none')
    .option('--json', 'print the grade as JSON')
    .action((given: string, flags: Flags) => {
      const contenders = contendersIn(flags);
      const { truth, source, part } = flags;
      const query = validate(gradeQuerySchema, { truth, source, part });
      return withHost(flags, (host) => gradeAll(host, given, contenders, query, flags), STOPPED);
    });
}

function contendersIn(flags: Flags): Contender[] {
  const { scores, against, againstPrompt, againstScores, prompt } = flags;
  const own = { ...judgeFromFlags(flags), scores };
  const refuse = (en: string): never => {
    throw new InputError({ en });
  };
  if (own.evaluator && scores) refuse('--scores: give a file of scores or name a judge, not both.');
  if ([against, againstPrompt, againstScores].filter(Boolean).length > 1) {
    refuse('--against, --against-prompt and --against-scores: give only one of them.');
  }
  const idle = (['problems', 'probe', 'fresh', 'dryRun'] as const).find((name) => flags[name]);
  if (idle && !own.evaluator && !against && !againstPrompt) {
    refuse(`--${idle.replace('R', '-r')}: this needs a judge to ask. Name one with --model.`);
  }
  const { budget, concurrency } = own;
  if (againstScores) return [own, { scores: againstScores }];
  if (against) return [own, { ...judgeFromFlags({ spec: against }), budget, concurrency }];
  if (!againstPrompt) return [own];
  const other = judgeFromFlags({ ...flags, prompt: againstPrompt });
  return [
    { ...own, name: own.evaluator && (prompt ? basename(prompt) : 'the built-in prompt') },
    { ...other, name: basename(againstPrompt) },
  ];
}

async function gradeAll(
  host: Host,
  given: string,
  contenders: Contender[],
  query: GradeQuery,
  flags: Flags,
): Promise<void> {
  const { analysis, reports, defaultModel } = host;
  const { batch } = await openBatch(given, host, flags);
  const { problems, probe, fresh, scoresMap: map } = flags;
  const requestFor = (
    { evaluator, scoring, concurrency, name }: Contender,
    budget?: Caps,
  ): object => ({
    ...{ batch, evaluator, scoring, budget, concurrency, name, problems, probe, fresh },
    ...{ truth: query.truth, source: query.source },
  });

  const planFor = (it: Contender, budget?: Caps): Promise<ComputedReport<'gradingPlan'>> =>
    withProgress((work) =>
      reports.read('gradingPlan', { given: requestFor(it, budget), defaultModel }, work),
    );

  // Whatever is wrong with either judge is found before the first is paid for.
  const estimates: Estimate[] = [];
  for (const it of contenders.filter(({ evaluator }) => evaluator)) {
    estimates.push((await planFor(it, it.budget)).estimate);
  }
  if (flags.dryRun) {
    return flags.json ? printJson({ batch, estimates }) : print(estimates.map(inWords).join('\n'));
  }
  for (const estimate of estimates) tell(inWords(estimate));
  const gradings: (Grading | undefined)[] = [];
  for (const [index, { scores, scoring }] of contenders.entries()) {
    if (scores === undefined) continue;
    const file = { bytes: readInputFile(scores), name: basename(scores), map, scoring };
    gradings[index] = await withProgress((work) => addScores(host, batch, file, work));
  }
  let { budget } = contenders[0];
  for (const [index, it] of contenders.entries()) {
    if (!it.evaluator) continue;
    const { id, estimate } = analysis.gradings.begin(await planFor(it, budget));
    const total = estimate?.thoughts ?? 0;
    const grading = await followJob(analysis.gradings, id, ({ done }) => ({
      title: 'Scoring',
      done,
      total,
    }));
    if (!grading.result) throw paused(grading);
    gradings[index] = grading;
    if (contenders[index + 1]?.evaluator) budget = leftOf(analysis.gradings.capsLeft(id));
  }

  const [judge, named] = contenders.map((_, index) => gradings[index]?.id ?? RECORDED);
  const recorded =
    judge !== RECORDED &&
    (await withProgress((work) => reports.read('hasRecordedScores', { batch }, work)))
      ? RECORDED
      : undefined;
  const scoring = judge === RECORDED ? contenders[0].scoring : undefined;
  const asked = { ...query, ...scoring, judge, against: named ?? recorded };
  const report = await withProgress((work) => reports.read('grade', { batch, query: asked }, work));
  if (report.cases === 0) throw nothingToGrade(report);
  const paid = gradings.flatMap((it) => (it?.judge ? it : []));
  const usage = sumUsage(paid.map((it) => it.usage));
  const cost = paid.reduce<number | null>(
    (sum, it) => (sum === null || it.cost === null ? null : sum + it.cost),
    0,
  );
  if (flags.json) return printJson({ ...report, batch, usage, cost });
  await print(describeGrade(report) + (paid.length > 0 ? `\n\n${describeUsage(usage, cost)}` : ''));
  tell(`\nTo see the cases behind it: thoughtscope serve, then open /batches/${batch}?tab=grade`);
}

function inWords({ thoughts, runs, calls, inputTokens, outputTokens, cost }: Estimate): string {
  const usage = describeUsage({ calls, inputTokens, outputTokens }, cost);
  return `To score ${counted(thoughts, 'step')} in ${counted(runs, 'run')}: about ${usage}`;
}

/** Two judges share the command's caps. */
function leftOf(caps: Caps): Caps {
  if (Object.values(caps).every((left) => left > 0)) return caps;
  throw new PlainError({
    en: 'The first judge used up the budget. Run the command again to go on: no reply is paid for twice.',
  });
}

function paused({ notice, done, estimate }: Grading): PlainError {
  return new PlainError({
    en: `Paused after ${done} of ${estimate?.thoughts} steps. ${notice?.en ?? ''}\nRun the command again to go on: no reply is paid for twice.`,
  });
}

function nothingToGrade(report: GradeReport): InputError {
  if (report.gradable[report.truth] === 0 || report.source) return nothingKnown(report);
  return new InputError({
    en:
      report.judge === RECORDED
        ? 'No case with a known truth has a recorded score. Name a judge with --model, or give --scores FILE.'
        : 'None of the scored cases has a known truth.',
  });
}
