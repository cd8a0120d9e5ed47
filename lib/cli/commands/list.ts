import type { Command } from 'commander';
import { clip, counted } from '@/lib/core';
import { command, withHost, type DataFlags } from '../command';
import { print, printJson } from '../output';

export function listCommand(): Command {
  return command('list', 'List the stored runs and batches, or the runs of one batch')
    .argument('[batch]')
    .option('--json', 'print {runs, batches} as JSON')
    .action((batch: string | undefined, flags: DataFlags & { json?: boolean }) =>
      withHost(flags, (host) => {
        const batches = batch === undefined ? host.batches.list() : [];
        const runs =
          batch === undefined
            ? host.workspace.find({ batch: null })
            : host.workspace.list(host.batches.stored(batch).id);
        if (flags.json) return printJson({ runs, batches });
        const lines = [
          ...runs.map((run) => line(run, 'run', run.outcome ?? run.status, run.model)),
          ...batches.map((it) => line(it, 'batch', it.status, counted(it.runs, 'run'))),
        ];
        return print(lines.join('\n') || `Nothing is stored in ${host.dataDir}.`);
      }),
    );
}

function line(
  { id, name, simulated }: { id: string; name: string; simulated: boolean },
  kind: string,
  state: string,
  detail: string,
): string {
  const label = simulated ? `${detail}, simulator` : detail;
  return `${id}  ${kind.padEnd(5)}  ${state.padEnd(9)}  ${clip(name, 50)} (${label})`;
}
