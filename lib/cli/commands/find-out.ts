import type { Command } from 'commander';
import { clip, counted, joinPhrases, PRACTICE_MODEL } from '@/lib/core';
import { formatPercent } from '@/lib/diagnosis/figures';
import {
  describeEstimate,
  ROLLOUTS_EACH,
  type RolloutEstimate,
  type RolloutJob,
  type RolloutResult,
} from '@/lib/diagnosis/rollouts';
import { chancesAlong } from '@/lib/diagnosis/rollouts/along';
import type { Host } from '@/lib/server';
import { traceOf } from '@/lib/thinking';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { confirm } from '../confirm';
import { describeUsage, SIMULATOR_NOTE } from '../describe';
import { mapOption, openBatch, type MapFlags } from '../file-or-batch';
import { followJob, withProgress } from '../progress';
import { print, printJson, tell } from '../output';
import { table } from '../table';

type Figure =
  'node' | 'through' | 'samples' | 'maxTokens' | 'concurrency' | 'cost' | 'calls' | 'tokens';
type Flags = DataFlags &
  MapFlags & { model?: string } & Partial<Record<Figure, number>> &
  Partial<Record<'yes' | 'dryRun' | 'json', boolean>>;

const TO_GO_ON = 'The same command goes on from here, under the caps that it is given.';

export function findOutCommand(): Command {
  return command('find-out', 'Continue thoughts and check the answers, to learn why runs failed')
    .argument('<run-or-batch>', 'the id of a run or of a batch, or a file, which is then stored')
    .option('--node <id>', 'only this thought of the run', numberFlag)
    .option(
      '--through <id>',
      'of an edited trace, the text that has this thought (default: the newest)',
      numberFlag,
    )
    .option('--model <name>', "PROVIDER/NAME (default: each run's proposer; an import needs one)")
    .option(
      '--samples <n>',
      `rollouts of each thought (default: ${ROLLOUTS_EACH.usual})`,
      numberFlag,
    )
    .option('--max-tokens <n>', 'the longest reply', numberFlag)
    .option('--concurrency <n>', 'the most requests in flight at once', numberFlag)
    .option('--cost <amount>', 'a spending cap', numberFlag)
    .option('--calls <n>', 'a limit on calls', numberFlag)
    .option('--tokens <n>', 'a limit on tokens', numberFlag)
    .addOption(mapOption())
    .option('--dry-run', 'say what it would cost, and ask no model')
    .option('--yes', 'go ahead without asking')
    .option('--json', 'print the result as JSON')
    .action((given: string, flags: Flags) =>
      withHost(flags, (host) => findOut(host, given, flags), `Stopped. ${TO_GO_ON}`),
    );
}

async function findOut(host: Host, given: string, flags: Flags): Promise<void> {
  const { workspace, analysis } = host;
  const { node, through, model, samples, maxTokens, concurrency, cost, calls, tokens } = flags;
  const subject = workspace.store.getRun(given)
    ? { run: given }
    : { batch: (await openBatch(given, host, flags)).batch };
  if (subject.batch && subject.batch !== given) {
    tell(`Stored as batch ${subject.batch}. Give that id from now on, in place of the file.`);
  }
  const budget = { cost, calls, tokens };
  const request = { ...subject, node, through, model, samples, maxTokens, concurrency, budget };
  const asking = { given: request, defaultModel: host.defaultModel };
  const plan = await withProgress((work) => host.reports.read('rolloutsPlan', asking, work));
  const { estimate } = plan;
  if (flags.dryRun) return flags.json ? printJson(estimate) : print(describePrice(estimate));
  tell(describePrice(estimate));
  if (!flags.yes && estimate.cost !== 0) await confirm('No model was asked.');

  const { id } = analysis.rollouts.begin(plan);
  const job = await followJob(analysis.rollouts, id, ({ done }) => ({
    title: 'Runs',
    done,
    total: estimate.runs,
  }));
  if (flags.json) await printJson(job);
  else if (job.result) await print(describeResult(job, job.result, host));
  if (job.notice) tell(job.notice.en);
  if (job.result) return;
  tell(`Paused after ${job.done} of ${counted(estimate.runs, 'run')}. ${TO_GO_ON}`);
  process.exitCode = 1;
}

function describePrice(estimate: RolloutEstimate): string {
  const { models, skipped, caution } = estimate;
  const price = describeEstimate(estimate, (cost) => `$${Number(cost.toPrecision(2))}`);
  return [
    `${models.join(', ')}: ${joinPhrases(...price).en}`,
    ...skipped.map(({ runs, why }) => `Left out: ${counted(runs, 'run')}. ${why.en}`),
    ...(caution ? [caution.en] : []),
  ].join('\n');
}

function describeResult(job: RolloutJob, result: RolloutResult, host: Host): string {
  const { workspace } = host;
  const rows = result.runs.map(({ run, cause, why, turn }) => {
    const { label, name } = workspace.get(run);
    return [run, clip(label ?? name, 30), cause ?? turn?.way ?? 'cannot tell', clip(why.en, 160)];
  });
  return [
    ...(job.run ? [] : [table([['Run', 'Problem', 'Cause', 'Why'], ...rows], true), '']),
    ...(job.run && job.estimate.traces && job.node === undefined
      ? curveOf(job.run, job, host)
      : []),
    result.headline.en,
    describeUsage(job.usage, job.cost),
    ...(job.estimate.models.includes(PRACTICE_MODEL) ? [SIMULATOR_NOTE] : []),
  ].join('\n');
}

function curveOf(run: string, { through }: RolloutJob, { workspace, analysis }: Host): string[] {
  const tree = workspace.tree(run);
  const { counts } = analysis.rollouts.of(run, undefined, false);
  const chance = chancesAlong(tree, traceOf(tree, through), counts).find(({ model }) => model);
  if (!chance) return [];
  const rows = chance.points.map(({ place, node, chance: share, count }) => [
    place === 0 ? 'start' : String(place),
    `${count?.right} of ${count?.total}`,
    formatPercent(share),
    place === 0 ? '' : clip(tree.thoughts[node].text.replace(/\s+/g, ' '), 70),
  ]);
  return [table([['After', 'Right', 'Chance', 'Sentence'], ...rows], true), ''];
}
