import type { Command } from 'commander';
import { counted, InputError } from '@/lib/core';
import { Workspace } from '@/lib/engine';
import { command, withHost, type DataFlags } from '../command';
import { SIMULATOR_NOTE } from '../describe';
import { openBatch } from '../file-or-batch';
import { print, printJson } from '../output';
import { repeatedFlag, specFromFlags, type SpecFlags } from '../spec-flags';

type Flags = DataFlags & Pick<SpecFlags, 'strategy' | 'evaluator' | 'set'> & { json?: boolean };

export function replayCommand(): Command {
  return command('replay', 'Search again on recorded answers alone, calling no model')
    .argument('<file-or-batch>', 'a search log, or the id of a batch')
    .option('--strategy <id>', 'the strategy (default: the recorded one)')
    .option('--evaluator <kind>', 'none, rule or oracle (default: the recorded scores)')
    .option(
      '--set <key=value>',
      'a strategy option, such as width=3 or finish=rule; may be repeated',
      repeatedFlag,
    )
    .option('--json', 'print the results as JSON')
    .action((given: string, flags: Flags) => {
      const { options, ...others } = specFromFlags({ set: flags.set });
      const [other] = Object.keys(others);
      if (other) throw new InputError({ en: `--set: a replay cannot change the ${other}.` });
      const settings = { strategy: flags.strategy, evaluator: flags.evaluator, options };

      return withHost(flags, async (host) => {
        // A file is only read: what is stored is the replay.
        const { workspace, batch } = await openBatch(given, host, {
          into: new Workspace(),
        });
        const results = await host.analysis.replay(batch, settings, workspace);
        if (flags.json) return printJson(results);
        const { solved, runs, usage, unrecorded, simulated } = results;
        const lines = [
          `Batch ${results.batch}: solved ${solved} of ${runs} in ${counted(usage.calls ?? 0, 'request')}`,
          `Requests with no recorded answer, each taken as a dead end: ${unrecorded}`,
          'No model was called. This is evidence about recorded answers, not a live result.',
        ];
        return print([...lines, ...(simulated ? [SIMULATOR_NOTE] : [])].join('\n'));
      });
    });
}
