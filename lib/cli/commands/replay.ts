import { basename } from 'node:path';
import type { Command } from 'commander';
import { counted, InputError } from '@/lib/core';
import type { ReplayResults } from '@/lib/diagnosis';
import type { Host } from '@/lib/server';
import { command, withHost, type DataFlags } from '../command';
import { SIMULATOR_NOTE } from '../describe';
import { namesBatch, tellOfImport } from '../file-or-batch';
import { withInputFile } from '../open-input';
import { print, printJson } from '../output';
import { withProgress } from '../progress';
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

      return withHost(
        flags,
        async (host) => {
          const results = await replay(host, given, settings);
          if (flags.json) return printJson(results);
          const { solved, runs, usage, unrecorded, simulated } = results;
          const lines = [
            `Batch ${results.batch}: solved ${solved} of ${runs} in ${counted(usage.calls ?? 0, 'request')}`,
            `Requests with no recorded answer, each taken as a dead end: ${unrecorded}`,
            'No model was called. This is evidence about recorded answers, not a live result.',
          ];
          return print([...lines, ...(simulated ? [SIMULATOR_NOTE] : [])].join('\n'));
        },
        'Stopped. No replay was stored.',
      );
    });
}

async function replay(host: Host, given: string, settings: unknown): Promise<ReplayResults> {
  const { workers, config } = host;
  if (namesBatch(given, host)) {
    return withProgress((work) => workers.run('replay', { batch: given, settings }, work));
  }
  const { imported, results } = await withInputFile(given, (content) => {
    const file = { content, name: basename(given), prices: config.prices };
    return withProgress((work) => workers.run('replayFile', { file, settings }, work));
  });
  tellOfImport(imported);
  return results;
}
