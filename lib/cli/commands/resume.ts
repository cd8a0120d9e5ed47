import type { Command } from 'commander';
import { MEASURES, type Measure } from '@/lib/core';
import { reportBatch } from '../batch-progress';
import { command, numberFlag, withHost, type DataFlags } from '../command';
import { reportRun } from '../run-progress';

type Flags = DataFlags & { json?: boolean } & Partial<Record<Measure, number | 'none'>>;

function limitFlag(text: string): number | 'none' {
  return text === 'none' ? text : numberFlag(text);
}

export function resumeCommand(): Command {
  return command('resume', 'Go on with a paused run or batch; stored replies are not paid again')
    .argument('<id>', 'a run or a batch')
    .option('--cost <amount>', 'a new spending cap, or "none"', limitFlag)
    .option('--calls <n>', 'a new limit on calls, or "none"', limitFlag)
    .option('--tokens <n>', 'a new limit on tokens, or "none"', limitFlag)
    .option('--json', 'print the result as JSON')
    .action((id: string, flags: Flags) =>
      withHost(flags, ({ workspace, batches }) => {
        const given = MEASURES.filter((it) => flags[it] !== undefined);
        const limits = Object.fromEntries(
          given.map((it) => [it, flags[it] === 'none' ? null : flags[it]]),
        );
        if (workspace.store.getBatch(id)) {
          batches.command(id, { type: 'resume', ...limits });
          return reportBatch(batches, id, flags);
        }
        const budget = given.length > 0 ? limits : undefined;
        workspace.command(id, { type: 'resume', budget });
        return reportRun(workspace, id, flags);
      }),
    );
}
