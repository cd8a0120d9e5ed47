import type { Command } from 'commander';
import { command, withHost, type DataFlags } from '../command';
import { describeDiagnosis } from '../describe-diagnosis';
import { mapOption, openBatch, type MapFlags } from '../file-or-batch';
import { print, printJson, tell } from '../output';
import { withProgress } from '../progress';

export function diagnoseCommand(): Command {
  return command('diagnose', 'Say where and why the runs of a log or a batch were lost')
    .argument('<file-or-batch>', 'a search log, which is then stored, or the id of a batch')
    .addOption(mapOption())
    .option('--json', 'print the whole report as JSON')
    .action((given: string, flags: DataFlags & MapFlags & { json?: boolean }) =>
      withHost(
        flags,
        async (host) => {
          const { batch } = await openBatch(given, host, flags);
          const report = await withProgress((work) =>
            host.reports.read('diagnosis', { batch }, work),
          );
          if (flags.json) return printJson(report);
          await print(describeDiagnosis(report));
          if (report.labelled) tell(`\nTo grade a judge on them: thoughtscope grade ${batch}`);
          tell(`\nTo see the thoughts behind it: thoughtscope serve, then open /batches/${batch}`);
        },
        'Stopped.',
      ),
    );
}
